#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// The program loses the last copy of a handle that it still has to release.
class Leak final : public Check {
  void onLoss(const Loss &L, const State &, Reporter &Report) const override {
    const Object *O = L.Reference;
    if (!O || !O->Raw || (!Strict && (L.How.AfterFailure || L.How.AtExit || L.DependsOnCall)))
      return;
    Report(L.Home, "{0} is not released{1}; call {2}{3}",
           L.Name.empty() ? "the " + O->Noun.str() + " made here"
                          : O->Noun.str() + " " + quoted(L.Name, ""),
           L.How.AfterFailure     ? " when a call fails"
           : O->Settled != Never  ? " on every path"
           : O->Released != Never ? " as often as it is retained"
                                  : "",
           O->releaser(),
           O->Signals && !O->Signals->IsUserEvent ? ", or pass NULL for the event" : "")
        .note(L.Home == O->MadeAt ? 0 : O->MadeAt, "created here")
        .note(L.How.At, L.How.AtExit ? "the program ends here" : "its last handle is lost here")
        .causedBy(O->MadeAt);
  }
};

const Register<Leak> Entry({"opencl-leak", Category::Resource,
                            "A reference to an OpenCL object is never released",
                            /*HasStrict=*/true});

} // namespace
} // namespace cllint::rules
