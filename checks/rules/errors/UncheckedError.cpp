#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// A policy: every status is tested, passed on, or cast to void.
class UncheckedError final : public Check {
  void onStatus(const StatusFault &F, const State &S, Reporter &Report) const override {
    if (F.Is != StatusFault::Unchecked && F.Is != StatusFault::Asserted)
      return;
    const api::Action Does = F.Call.Code->api().Does;
    if (!Strict && (Does == api::Action::Retain || Does == api::Action::Release))
      return;
    if (F.Is == StatusFault::Asserted)
      return void(Report(F.Where,
                         "the status of {0} is tested only by assert, which NDEBUG removes; test "
                         "it in every build",
                         S.text(F.Call.Code->Spelling)));
    Report(F.Where, "the status of {0} is {1}; test it{2}", S.text(F.Call.Code->Spelling),
           F.Call.Dropped || F.Call.DroppedAt ? "dropped" : "stored, but never looked at",
           F.Call.Dropped && F.Call.Code->api().returnsStatus() ? ", or cast the call to void"
                                                                : "");
  }
};

const Register<UncheckedError> Entry({"opencl-unchecked-error", Category::Correctness,
                                      "Nothing looks at the status of a call", /*HasStrict=*/true,
                                      /*OnByDefault=*/false});

} // namespace
} // namespace cllint::rules
