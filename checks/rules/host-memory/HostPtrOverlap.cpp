#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Each object may have a copy of its own on the device, and nothing keeps the two in step.
class HostPtrOverlap final : public Check {
  void onUse(const Use &U, const State &S, Reporter &Report) override {
    const Object &One = U.Memory->whole();
    if (!One.memory().Storage || One.isSvm())
      return;
    for (const Object *Other : S.Contents.lentTo(One.memory().Storage)) {
      // The other was used after this one was made, so both are in use at one time.
      if (Other == &One || Other->isSvm() || S.Commands.lastUse(*Other) < One.MadeBy ||
          (One.memory().Flags.has(api::mem::ReadOnly) &&
           Other->memory().Flags.has(api::mem::ReadOnly) && !U.Writes) ||
          !S.overlap(S.offsetOf(One.memory().Storage), One.memory().Size,
                     S.offsetOf(Other->memory().Storage), Other->memory().Size))
        continue;
      const auto [First, Second] = std::minmax(
          &One, Other, [](const Object *A, const Object *B) { return A->MadeBy < B->MadeBy; });
      Report(Second->MadeAt,
             "{0} is made over host memory that another USE_HOST_PTR object has, and "
             "commands use both; share one buffer, or use sub-buffers",
             quoted(S.Objects.nameOf(*Second), "this buffer"))
          .note(First->MadeAt == Second->MadeAt ? NoSite : First->MadeAt,
                "the other is created here")
          .note(S.Calls[S.Commands.lastUse(*Other)].Where, "one is used here")
          .note(U.By->Where, "and the other here");
    }
  }
};

const Register<HostPtrOverlap>
    HostPtrOverlapRule({"opencl-host-ptr-overlap", Category::Correctness,
                        "Commands use two USE_HOST_PTR objects over the same memory"});

} // namespace
} // namespace cllint::rules
