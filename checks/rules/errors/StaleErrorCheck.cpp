#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// The program means to handle a failure, but looks at something other than the call's status.
class StaleErrorCheck final : public Check {
  static void reportTest(const StatusFault &F, llvm::StringRef Name, const State &S,
                         Reporter &Report) {
    Draft &D = Report(
        F.Where, "this tests {0}, and not the status of the {1} before it; store that status",
        F.Earlier->Where ? "an earlier call's status again" : "a value that no call has set", Name);
    D.note(F.Call.Where,
           F.Call.Dropped ? "its status is dropped here" : "its status goes elsewhere here")
        .note(F.Earlier->Where, "the tested status is set here")
        .causedBy(F.Call.Where);
    if (F.Call.Dropped && F.Earlier->Variable && S.shareFrame(F.Call.Where, F.Earlier->Where))
      D.fix(F.Call, Rewrite::StoreStatus, F.Earlier->Variable);
  }

  void onStatus(const StatusFault &F, const State &S, Reporter &Report) const override {
    const llvm::StringRef Name = F.Call.Code->Spelling ? S.text(F.Call.Code->Spelling) : "call";
    if (F.Is == StatusFault::StaleTest)
      reportTest(F, Name, S, Report);
    else if (F.Is == StatusFault::BlindTest)
      Report(F.Where,
             "this comparison is the same whether {0} fails or not; compare with CL_SUCCESS, which "
             "is 0 while errors are negative",
             Name)
          .note(F.Call.Where, "the status is set here");
    else if (F.Is == StatusFault::Compared || F.Is == StatusFault::ComparedArgument)
      Report(F.Where,
             "the status of {0} is compared before it is {1}, so 1 takes the place of the error "
             "code; {2}",
             Name, F.Is == StatusFault::Compared ? "stored" : "passed on",
             F.Is == StatusFault::Compared ? "store it first" : "pass the status itself");
    else if (F.Is == StatusFault::StaleReturn)
      Report(F.Where,
             "after {0} has failed, this returns an earlier success; set the status on that path",
             Name)
          .note(F.Call.Where, "the call that fails")
          .note(F.Earlier->Where, "the returned status is set here");
  }
};

const Register<StaleErrorCheck>
    Entry({"opencl-stale-error-check", Category::Correctness,
           "An error test cannot see the failure that it is meant for"});

} // namespace
} // namespace cllint::rules
