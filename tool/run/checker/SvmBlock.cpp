#include "checker/SvmBlock.h"
#include "process/Areas.h"

#include <set>

namespace run::checker {
namespace {

/// Each launch opens all that are guarded, and each wait closes them.
constexpr size_t MostGuarded = 64;
constexpr size_t LargestSample = 1 << 20;

struct Guarded : std::set<SvmBlock *> {};

} // namespace

SvmBlock::SvmBlock(Span Bytes, bool IsCoarse, bool IsPadded)
    : SharedMemory(
          Bytes,
          Span{Bytes.Begin, IsPadded ? roundUp(Bytes.End, pageSize()) : Bytes.End}.wholePages()),
      Created(Call::current().where()), IsCoarse(IsCoarse) {
  if (!IsCoarse || isBlind() || !isEnabled(Check::SvmUnmappedAccess))
    return;
  if (isWhole() && the<Guarded>().size() < MostGuarded)
    the<Guarded>().insert(this);
  else
    reportGap("accesses to some blocks of shared memory; at most " + std::to_string(MostGuarded) +
              " are watched");
  update();
}

SvmBlock::~SvmBlock() { the<Guarded>().erase(this); }

std::shared_ptr<SvmBlock> SvmBlock::around(const void *Pointer) {
  for (SvmBlock *Each : allOn<SvmBlock>(spanOf(Pointer, 1)))
    if (!Each->IsFreed)
      return std::static_pointer_cast<SvmBlock>(Each->shared_from_this());
  return nullptr;
}

void SvmBlock::openAll(const CommandRef &Launch) {
  for (SvmBlock *Each : the<Guarded>())
    Each->occupy(Launch);
}

void SvmBlock::update() {
  if (!the<Guarded>().contains(this) || std::ranges::any_of(Mappings, &Open::IsWritable))
    forbid(Forbid::Nothing);
  else
    forbid(Mappings.empty() ? Forbid::Everything : Forbid::Writes);
}

void SvmBlock::stopGuarding() {
  the<Guarded>().erase(this);
  update();
}

void SvmBlock::touched(const Access &Made) {
  if (Made.By || isBlind() || user())
    return;
  if (!Mappings.empty())
    return report(Finding(Check::MapAccessMode, Made.Where,
                          "shared memory that is mapped only for reading is written; map it with "
                          "CL_MAP_WRITE too")
                      .note(Mappings.back().By->Where, "mapped here"));
  Finding Found(LastUnmap ? Check::UseAfterUnmap : Check::SvmUnmappedAccess, Made.Where,
                std::string("coarse-grain shared memory is ") + Made.verb() +
                    (LastUnmap ? " after it was unmapped" : " while it is not mapped") +
                    "; call clEnqueueSVMMap first");
  Found.note(Created, "allocated here");
  report(LastUnmap ? Found.note(*LastUnmap, "unmapped here") : Found);
}

void SvmBlock::use(const CommandRef &By) {
  std::erase_if(
      Named, [&](const CommandRef &Each) { return Each->Lane == By->Lane || Each->isFinished(); });
  Named.push_back(By);
  occupy(By);
}

void SvmBlock::useInKernel(const CommandRef &Launch) {
  use(Launch);
  const auto Writable = std::ranges::find_if(Mappings, &Open::IsWritable);
  if (IsCoarse && !Launch->IsHeld && Writable != Mappings.end() &&
      Writable->By->startsBefore(*Launch))
    report(fault(Check::UseWhileMapped,
                 "the kernel uses shared memory that is mapped for writing; unmap it first")
               .note(Writable->By->Where, "mapped here"));
}

std::vector<std::byte> SvmBlock::sample() const {
  if (!IsCoarse || Mappings.empty() || !Mappings[0].By->isFinished() ||
      std::ranges::any_of(Mappings, &Open::IsWritable))
    return {};
  const Span Region = Mappings[0].Region;
  std::vector<std::byte> Copy(std::min(Region.size(), LargestSample));
  return peek({Region.Begin, Region.Begin + Copy.size()}, Copy.data()) ? Copy
                                                                       : std::vector<std::byte>();
}

void SvmBlock::compare(const std::vector<std::byte> &Before) const {
  if (const std::vector<std::byte> After = sample();
      After.size() == Before.size() && After != Before)
    report(fault(Check::UseWhileMapped,
                 "the kernel writes shared memory that is mapped for reading; unmap it first")
               .note(Mappings[0].By->Where, "mapped here"));
}

void SvmBlock::map(Span Region, bool IsWritable, const CommandRef &By) {
  const auto Clashes = [&](const Open &Each) {
    return Each.IsWritable && Each.Region.overlaps(Region) && Each.By->startsBefore(*By);
  };
  if (const auto Other = std::ranges::find_if(Mappings, Clashes);
      IsCoarse && IsWritable && !By->IsHeld && Other != Mappings.end())
    report(fault(Check::OverlappingMap,
                 "shared memory is mapped for writing where it already is; unmap it first")
               .note(Other->By->Where, "mapped here"));
  // A program that never unmaps must not fill the memory.
  if (Mappings.size() < 1024)
    Mappings.push_back({Region, IsWritable, By});
  update();
}

void SvmBlock::unmap(const void *Pointer) {
  // Of several at one address, the last is the likeliest to end first.
  const auto Own = std::find_if(Mappings.rbegin(), Mappings.rend(), [&](const Open &Each) {
    return Each.Region.Begin == addressOf(Pointer);
  });
  if (Own != Mappings.rend())
    Mappings.erase(std::next(Own).base());
  else if (IsCoarse && !isBlind())
    report(fault(Mappings.empty() && LastUnmap ? Check::DoubleUnmap : Check::UnmapPointerMismatch,
                 "no open map of shared memory starts at this pointer; unmap once for each map, "
                 "with its pointer"));
  LastUnmap = Call::current().where();
  update();
}

void SvmBlock::checkFree(const Command *By) {
  for (const CommandRef &Each : Named)
    if (!Each->isFinished() && !(By && (By->IsHeld || By->follows(*Each))))
      report(fault(Check::SvmFreeInUse, "shared memory is freed while " + Each->name() +
                                            " may still be using it; wait for that first")
                 .note(Each->Where, "enqueued here, and nothing has waited for it since"));
  if (IsCoarse && !Mappings.empty())
    report(Finding(Check::MissingUnmap, Mappings.back().By->Where,
                   "this mapping is never unmapped; call clEnqueueSVMUnmap")
               .note(Call::current().where(), "its memory is freed here"));
  IsFreed = true;
  stopGuarding();
}

} // namespace run::checker
