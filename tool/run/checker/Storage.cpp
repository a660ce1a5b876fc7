#include "checker/Storage.h"
#include "checker/Mapping.h"
#include "checker/SvmBlock.h"

namespace run::checker {

Storage::Storage(const Memory &Of, Span Bytes)
    : SharedMemory(Bytes), Shared(Of.Shared.get()), Created(Of.Created), IsOwned(Of.IsBuffer) {
  // Memory that is a mapping or shared virtual memory has rules of its own.
  const std::vector<SvmBlock *> Blocks = allOn<SvmBlock>(Bytes);
  for (SvmBlock *Each : Blocks)
    Each->stopGuarding();
  IsGuarded = IsOwned && Blocks.empty() && allOn<Mapping>(Bytes).empty() &&
              isEnabled(Check::HostPtrUnmappedAccess);
  if (IsGuarded && !isWhole())
    reportGap("accesses to CL_MEM_USE_HOST_PTR memory that shares a page with other data");
  for (Storage *Each : allOn<Storage>(Bytes))
    Each->Stale = {};
  update();
}

void Storage::update() {
  const auto IsWritable = [](const auto &Open) { return Open->isWritable(); };
  if (!IsGuarded || !Shared || isBlind() || std::ranges::any_of(Shared->Mappings, IsWritable))
    forbid(Forbid::Nothing);
  else
    forbid(Stale.empty() || !Shared->Mappings.empty() ? Forbid::Writes : Forbid::Everything);
}

void Storage::touched(const Access &Made) {
  if (isBlind() || user() || (Made.By && Made.By->IsHeld))
    return;
  if (!Made.Writes) {
    if (Made.Bytes.overlaps(Stale))
      report(Finding(Check::HostPtrUnmappedAccess, Made.Where,
                     "the host memory of a CL_MEM_USE_HOST_PTR buffer is read after the device has "
                     "written the buffer; map it first")
                 .note(Created, "created here")
                 .note(ChangedBy->Where, "written by this command"));
    return;
  }
  for (const std::shared_ptr<Mapping> &Open : Shared->Mappings)
    if (Open->bytes().overlaps(Made.Bytes))
      return Open->reportStore(Made);
  Stale = {};
  Unsent = {Made.Bytes, Made.Where};
}

Finding Storage::freedEarly(const Stack &Where, const char *When) const {
  return Finding(Check::HostPtrLifetime, Where,
                 std::string("the host memory of a CL_MEM_USE_HOST_PTR buffer is freed ") + When +
                     "; finish its commands and release it first")
      .note(Created, "created here");
}

void Storage::freed(const Stack &Where) {
  if (!std::exchange(IsOwned, false))
    return;
  if (const Command *By = user())
    report(freedEarly(Where, "while a command may still use it").note(By->Where, "enqueued here"));
  else
    FreedAt = Where;
}

void Storage::released() {
  if (FreedAt) {
    Finding Early = freedEarly(*FreedAt, "before the buffer is released");
    Early.IsPortability = true;
    report(Early.note(Call::current().where(), "released here"));
  }
  Shared = nullptr;
  update();
}

void Storage::expect(const CommandRef &By) {
  if (FreedAt)
    explain(freedEarly(*std::exchange(FreedAt, {}), "before a command uses the buffer")
                .note(By->Where, "enqueued here"));
  occupy(By);
}

void Storage::checkOverlap() {
  for (const Storage *Other : allOn<Storage>(bytes()))
    if (Other != this && IsOwned && Other->IsOwned && Other->Shared &&
        Other->LastUser > MadeAfter && (WasWritten || Other->WasWritten)) {
      const bool IsNewer =
          std::pair(MadeAfter, LastUser) > std::pair(Other->MadeAfter, Other->LastUser);
      report(Finding(Check::HostPtrOverlap, IsNewer ? Created : Other->Created,
                     "two CL_MEM_USE_HOST_PTR buffers lie over the same memory, and commands use "
                     "both; use sub-buffers of one")
                 .note(IsNewer ? Other->Created : Created, "the other is created here")
                 .note(Call::current().where(), "used here"));
    }
}

void Storage::used(const Memory &Object, const Use &How, Span Host) {
  const bool Syncs = How.isMapping() || Host.overlaps(bytes());
  const bool Reads = !How.By->IsHeld && Unsent &&
                     How.Reads.Bytes.shifted(bytes().Begin).overlaps(Unsent->Bytes) &&
                     !(How.isKernel() && (Object.Flags & CL_MEM_WRITE_ONLY)) &&
                     (!Syncs || How.As == Use::MapToRead);
  if (Reads)
    report(
        Finding(Check::HostPtrUnmappedAccess, Unsent->Where,
                "the host memory of a CL_MEM_USE_HOST_PTR buffer is written outside a map, so the "
                "device may not see it; map the buffer around the store")
            .note(Created, "created here")
            .note(How.By->Where, "the buffer is used here"));
  Unsent.reset();

  if (Syncs) {
    Stale = {};
  } else if (!How.Writes.Bytes.empty()) {
    Stale = Stale.hull(How.Writes.Bytes.shifted(bytes().Begin));
    ChangedBy = How.By;
  }
  WasWritten |= !How.Writes.Bytes.empty();
  LastUser = How.By->Serial;
  checkOverlap();
  update();
}

} // namespace run::checker
