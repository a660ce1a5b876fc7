#include "checker/SvmBlock.h"

#include <set>

namespace run::checker {
namespace {

/// Each launch opens all that are guarded, and each wait closes them.
constexpr size_t MostGuarded = 64;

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

void SvmBlock::map(const void *Pointer, bool IsWritable, const CommandRef &By) {
  // A program that never unmaps must not fill the memory.
  if (Mappings.size() < 1024)
    Mappings.push_back({Pointer, IsWritable, By});
  update();
}

void SvmBlock::unmap(const void *Pointer) {
  if (const auto Own = std::ranges::find(Mappings, Pointer, &Open::Pointer); Own != Mappings.end())
    Mappings.erase(Own);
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
