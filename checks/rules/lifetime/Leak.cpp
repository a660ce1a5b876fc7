#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// The program loses the last copy of a handle that it still has to release.
class Leak final : public Check {
public:
  explicit Leak(const Options &Given) : Strict(Given.Strict) {}

private:
  bool spansCalls() const override { return true; }

  /// True if the program may ask one of its kernels or buffers for it, and release it then.
  static bool mayComeBack(const Object &Lost, const State &S) {
    return S.Program.Uses.ReleasedThroughQueries.has(Lost.Kind) &&
           llvm::any_of(S.Objects.all(), [&](const Object &Each) {
             bool IsItsOwn = false;
             for (const Value Answer : {Each.Source, Each.Context})
               S.forEachBase(Answer, [&](Sym Id) { IsItsOwn |= Id == Lost.Id; });
             return IsItsOwn && (Each.Escaped || S.Losses.of(Each).Kept != Never);
           });
  }

  void onLoss(const Loss &L, const State &S, Reporter &Report) override {
    const Object *O = L.Reference;
    const bool AtExit = L.Record.How == LossRecord::AtExit;
    if (!O || !S.References.of(*O).IsRaw || mayComeBack(*O, S) ||
        (!Strict && (L.IsAfterError || AtExit || L.DependsOnCall)))
      return;
    const Command *Signals = O->event().Signals;
    const Ownership Owner = S.References.of(*O);
    Draft &D =
        Report(L.Home, "{0} is not released{1}; call {2}{3}",
               L.Name.empty() ? "the " + O->Noun.str() + " made here"
                              : O->Noun.str() + " " + quoted(L.Name, ""),
               L.Record.Mode.failedCall()         ? " when a call fails"
               : L.Record.Mode.thrownAt()         ? " when an exception is thrown"
               : S.Losses.of(*O).Settled != Never ? " on every path"
               : Owner.Released == Never          ? ""
               : Owner.IsRetained                 ? " as often as it is retained"
                                                  : " on every path",
               O->releaser(),
               Signals && !Signals->IsUserEvent ? ", or pass NULL for the event" : "")
            .note(L.Home == O->MadeAt ? NoSite : O->MadeAt, "created here")
            .note(L.Record.Mode.thrownAt(), "thrown here")
            .note(L.Record.At, AtExit ? "the program ends here" : "its last handle is lost here")
            .causedBy(O->MadeAt);
    if (L.isWithinOneFunction(S.Stack) && L.Home == O->MadeAt)
      D.mendedAt(L.Home);
  }

  /// Also reports what is lost at exit, and on the way out after any failure.
  const bool Strict;
};

const Register<Leak> LeakRule({"opencl-leak", Category::Resource,
                               "A reference to an OpenCL object is never released",
                               Rule::StrictSeeksLossesAfterFailure});

} // namespace
} // namespace cllint::rules
