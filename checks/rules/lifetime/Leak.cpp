#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// The program loses the last copy of a handle that it still has to release.
class Leak final : public Check {
public:
  explicit Leak(const Options &Given) : Strict(Given.Strict) {}

private:
  void onLoss(const Loss &L, const State &S, Reporter &Report) override {
    const Object *O = L.Reference;
    const bool AfterFailure = !L.Record.Mode.isNormal(),
               AtExit = L.Record.How == LossRecord::AtExit;
    if (!O || !S.References.of(*O).IsRaw ||
        (!Strict && (AfterFailure || AtExit || L.DependsOnCall)))
      return;
    const Command *Signals = O->event().Signals;
    Report(L.Home, "{0} is not released{1}; call {2}{3}",
           L.Name.empty() ? "the " + O->Noun.str() + " made here"
                          : O->Noun.str() + " " + quoted(L.Name, ""),
           AfterFailure                            ? " when a call fails"
           : S.Losses.of(*O).Settled != Never      ? " on every path"
           : S.References.of(*O).Released != Never ? " as often as it is retained"
                                                   : "",
           O->releaser(), Signals && !Signals->IsUserEvent ? ", or pass NULL for the event" : "")
        .note(L.Home == O->MadeAt ? NoSite : O->MadeAt, "created here")
        .note(L.Record.At, AtExit ? "the program ends here" : "its last handle is lost here")
        .causedBy(O->MadeAt);
  }

  /// Also reports what is lost at exit, and on the way out after any failure.
  const bool Strict;
};

const Register<Leak> LeakRule({"opencl-leak", Category::Resource,
                               "A reference to an OpenCL object is never released",
                               Rule::StrictSeeksLossesAfterFailure});

} // namespace
} // namespace cllint::rules
