#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// A kernel does not retain its arguments.
class StaleKernelArg final : public TrackingCheck {
  bool spansCalls() const override { return true; }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    if (C.Function.Does == api::Action::SetArgument) {
      const std::optional<int64_t> Index = S.constant(C[Role::ArgumentIndex]);
      IndexesSet.insert(Index >= 0 && Index < INT32_MAX ? *Index : AnyIndex);
    } else if (C.Function.launches() && !Report.isMuted()) {
      judgeLaunch(C, S, Report);
    }
  }

  static void judgeLaunch(const Call &C, const State &S, Reporter &Report) {
    const Object *Kernel = S.Objects.of(C[Role::Kernel]);
    if (!Kernel || Kernel->kernel().HasLooseArguments)
      return;
    S.Arguments.forEach(*Kernel, [&](int64_t Index, Value Bound, SiteId SetAt) {
      const Object *O = S.Svm.at(Bound) ? S.Svm.at(Bound) : S.Objects.of(Bound);
      const CallId By = O ? S.References.releasedBy(*O) : NoCall;
      if (!By || (!Kernel->MadeAt && S.Calls.hasUnseenCodeRunSince(By)))
        return;
      const CallRecord &Release = S.Calls[By];
      Report(C.Where,
             "argument {0} of {1} is still {2}, which has been {3}; set the argument again, or "
             "keep the object until the launch",
             Index, quoted(C.spelling(Role::Kernel), "the kernel"),
             S.Objects.nameOf(*O).empty() ? "an earlier object"
                                          : "the old " + quoted(S.Objects.nameOf(*O), ""),
             O->isSvm() ? "freed" : "released")
          .note(SetAt, "set here")
          .note(Release.Where, O->isSvm() ? "freed here"
                               : Release.Code->From == ir::Origin::Implicit
                                   ? "its owner releases it here"
                                   : "released here")
          .causedBy(Release.Where);
    });
  }

  void onFieldStore(ir::TextId Field, SiteId Where, const State &, Reporter &) override {
    Replaced.try_emplace(Field, Where);
  }

  static bool isReleased(ir::TextId Field, const State &S) {
    return llvm::any_of(S.Objects.all(), [&](const Object &O) {
      return O.Field == Field && S.References.of(O).Released != Never;
    });
  }

  /// The root releases the buffer in a field and stores a new one, but leaves alone an argument
  /// that the whole program sets only where that field is first filled.
  void onRootEnd(const State &S, Reporter &Report) override {
    if (S.Stack.From == Start::Anywhere || IndexesSet.contains(AnyIndex))
      return;
    for (const program::FixedArgument &Each : S.Program.Arguments.Fixed) {
      const SiteId At = Replaced.lookup(Each.Buffer);
      if (!At || Replaced.contains(Each.Kernel) || IndexesSet.contains(Each.Index) ||
          !isReleased(Each.Buffer, S) || isReleased(Each.Kernel, S))
        continue;
      Report(At,
             "{0} is replaced, but argument {1} of {2} keeps the released buffer; set the argument "
             "again",
             quoted(S.text(Each.Call->find(Role::ArgumentValue)->Spelling), "a buffer"), Each.Index,
             quoted(S.text(Each.Call->find(Role::Kernel)->Spelling), "the kernel"))
          .note(S.siteOf(*Each.Call, *Each.In), "the argument is set only here");
    }
  }

  static constexpr int64_t AnyIndex = -1;
  /// The indexes at which the root has set an argument of any kernel.
  llvm::DenseSet<int64_t> IndexesSet;
  /// By field, where the root first stored a new object in it.
  llvm::DenseMap<ir::TextId, SiteId> Replaced;
};

const Register<StaleKernelArg>
    StaleKernelArgRule({"opencl-stale-kernel-arg", Category::Correctness,
                        "A kernel is launched with an argument that has been released"});

} // namespace
} // namespace cllint::rules
