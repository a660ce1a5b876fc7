#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// A kernel does not retain its arguments.
class StaleKernelArg final : public Check {
  void onCall(const Call &C, const State &S, Reporter &Report) const override {
    const Object *Kernel =
        C.Function.Does == api::Action::Launch ? S.object(C[Role::Kernel]) : nullptr;
    if (!Kernel || Kernel->HasLooseArguments)
      return;
    S.forEachArgument(*Kernel, [&](int64_t Index, Value Bound, SiteId SetAt) {
      const Object *O = S.svmAt(Bound) ? S.svmAt(Bound) : S.object(Bound);
      const CallId By = O ? S.releasedBy(*O) : 0;
      if (!By || (!Kernel->MadeAt && S.hasUnseenCodeRunSince(By)))
        return;
      const CallRecord &Release = S.record(By);
      Report(C.Where,
             "argument {0} of {1} is still {2}, which has been {3}; set the argument again, or "
             "keep the object until the launch",
             Index, quoted(C.spelling(Role::Kernel), "the kernel"),
             S.nameOf(*O).empty() ? "an earlier object" : "the old " + quoted(S.nameOf(*O), ""),
             O->IsSvm ? "freed" : "released")
          .note(SetAt, "set here")
          .note(Release.Where, O->IsSvm ? "freed here"
                               : Release.Code->From == ir::Origin::Implicit
                                   ? "its owner releases it here"
                                   : "released here")
          .causedBy(Release.Where);
    });
  }

  void onReplacement(const Replacement &R, const State &S, Reporter &Report) const override {
    Report(R.Where,
           "{0} is replaced, but argument {1} of {2} keeps the released buffer; set the argument "
           "again",
           quoted(S.text(R.Setter.find(Role::ArgumentValue)->Spelling), "a buffer"), R.Index,
           quoted(S.text(R.Setter.find(Role::Kernel)->Spelling), "the kernel"))
        .note(R.SetAt, "the argument is set only here");
  }
};

const Register<StaleKernelArg>
    Entry({"opencl-stale-kernel-arg", Category::Correctness,
           "A kernel is launched with an argument that has been released"});

} // namespace
} // namespace cllint::rules
