#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Neither side has changed since the same bytes were last moved.
class RedundantTransfer final : public Check {
  void onNeedlessTransfer(const NeedlessTransfer &T, const State &,
                          Reporter &Report) const override {
    // A transfer that is timed, or repeated with nothing in between, is a benchmark.
    if (T.HasEvent || T.BackToBack)
      return;
    Report(T.Where, "{0} already holds the contents of {1}{2}", T.ToDevice ? T.Buffer : T.Host,
           T.ToDevice ? T.Host : T.Buffer,
           T.AfterFirst ? " after the first iteration; move the transfer out of the loop"
                        : "; remove this transfer")
        .note(T.Earlier == T.Where ? 0 : T.Earlier,
              T.EarlierIsCreation ? "CL_MEM_COPY_HOST_PTR copied them here"
                                  : "transferred here, and neither side has changed since");
  }
};

const Register<RedundantTransfer> Entry({"opencl-redundant-transfer", Category::Performance,
                                         "A transfer moves data that is already there"});

} // namespace
} // namespace cllint::rules
