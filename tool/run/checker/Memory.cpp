#include "checker/Memory.h"
#include "checker/Mapping.h"
#include "checker/Storage.h"

namespace run::checker {
namespace {

constexpr size_t MostUses = 64;

void checkMapped(const Memory &Object, const Use &New) {
  if (New.isMapping())
    return;
  for (const std::shared_ptr<Mapping> &Open : Object.Shared->Mappings)
    if (Open->By->startsBefore(*New.By) && Open->Part.overlaps(Object.Extent) &&
        (Open->isWritable() || !New.Writes.Bytes.empty()))
      return report(
          fault(Check::UseWhileMapped,
                callName() +
                    (Open->isWritable() ? " uses a memory object that is mapped for writing"
                                        : " writes a memory object that is mapped for reading") +
                    "; unmap it first")
              .note(Open->By->Where, "mapped here"));
}

void checkOrder(const Contents &Shared, const Use &New) {
  for (const Use &Old : Shared.Uses) {
    const bool WasWritten = Old.Writes.meets(New.Reads) || Old.Writes.meets(New.Writes);
    if (!Old.By->IsHeld && !New.By->isOrderedWith(*Old.By) &&
        (WasWritten || New.Writes.meets(Old.Reads)))
      return report(fault(Check::QueueOrdering,
                          callName() + (New.Writes.Bytes.empty() ? " reads" : " writes") +
                              " a memory object that " + Old.By->name() + " may still be " +
                              (WasWritten ? "writing" : "reading") +
                              "; order the two with an event")
                        .note(Old.By->Where, "enqueued here, and nothing orders the two"));
  }
}

void record(Contents &Shared, const Use &New) {
  std::erase_if(Shared.Uses, [&](const Use &Old) {
    return Old.By->Lane == New.By->Lane && Old.As == New.As && Old.Reads.Bytes == New.Reads.Bytes &&
           Old.Writes.Bytes == New.Writes.Bytes;
  });
  if (Shared.Uses.size() >= MostUses)
    Shared.Uses.erase(Shared.Uses.begin());
  Shared.Uses.push_back(New);
  Shared.LastUse = New.By->Serial;
  Shared.WasOnDevice |= !New.isMapping();
}

void checkRedundant(const Memory &Object, const Use &New, Span Host) {
  if (New.As == Use::Upload && !Object.Shared->LastUse &&
      Host.Begin == addressOf(Object.CopiedFrom) && New.Writes.IsExact &&
      New.Writes.Bytes == Object.Extent && hashOf(Host) == Object.CopiedHash)
    report(fault(Check::RedundantTransfer, "this write sends the data that CL_MEM_COPY_HOST_PTR "
                                           "has already copied; drop one of the two")
               .note(Object.Created, "created here"));
}

/// It is minor, since a kernel may not read its input, and a benchmark does not care.
void checkFilled(const Memory &Object, const Use &New) {
  Contents &Shared = *Object.Shared;
  Shared.IsFilled |=
      New.As == Use::Argument || New.As == Use::MapToWrite || !New.Writes.Bytes.empty();
  if (!Shared.IsFilled && !New.Reads.Bytes.empty() && !New.By->IsHeld)
    report(fault(Check::UninitializedBuffer,
                 callName() +
                     " is given a buffer to read that nothing has written; write or fill it first")
               .note(Object.Created, "created here, with no contents")
               .minorIf(true));
}

Finding neverUnmapped(const Mapping &Open) {
  return {Check::MissingUnmap, Open.By->Where,
          "this mapping is never unmapped; call clEnqueueUnmapMemObject"};
}

} // namespace

size_t hashOf(Span Host) {
  return std::hash<std::string_view>()({reinterpret_cast<const char *>(pointerTo(Host.Begin)),
                                        std::min<size_t>(Host.size(), 1 << 20)});
}

void Memory::released() {
  // A staging buffer is mapped once for its pinned memory, and never given to the device.
  const bool IsStaging =
      !Shared->WasOnDevice && Shared->Mappings.size() == 1 && Shared->Mappings[0]->Count == 1;
  std::erase_if(Shared->Mappings, [&](const std::shared_ptr<Mapping> &Open) {
    if (Open->Object != Handle)
      return false;
    report(neverUnmapped(*Open)
               .note(*Released, "its memory object is released here")
               .minorIf(IsStaging),
           Open->Count);
    Mapping::retire(Open, Mapping::Released);
    return true;
  });
  Shared->Holders -= Shared->Holders > 0;
  if (!Shared->Holders) {
    if (const std::shared_ptr<Storage> Host = std::exchange(Shared->Host, nullptr))
      Host->released();
    std::erase_if(Shared->Uses, [](const Use &Old) { return Old.By->isFinished(); });
  }
}

void Memory::left(bool HasFailed) const {
  for (const std::shared_ptr<Mapping> &Open : Shared->Mappings)
    if (Open->Object == Handle)
      report(neverUnmapped(*Open).minorIf(HasFailed || Shared->Mappings.size() <= LargestFixedSet),
             Open->Count);
}

void noteUses(const std::vector<MemoryUse> &All, Span Host) {
  for (const auto &[Object, How] : All) {
    std::erase_if(Object->Shared->Uses, [](const Use &Old) { return Old.By->isFinished(); });
    // Another thread may have waited for it already.
    if (!How.By->IsHeld && !How.By->isFinished()) {
      checkMapped(*Object, How);
      checkOrder(*Object->Shared, How);
    }
    checkRedundant(*Object, How, Host);
    checkFilled(*Object, How);
    if (Object->Shared->Host)
      Object->Shared->Host->used(*Object, How, Host);
  }

  for (const auto &[Object, How] : All)
    record(*Object->Shared, How);
}

} // namespace run::checker
