#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// A policy: every status is tested, passed on, or cast to void.
class UncheckedError final : public Check {
public:
  explicit UncheckedError(const Options &Given) : Strict(Given.Strict) {}

private:
  static Draft &report(const CallRecord &Made, const State &S, Reporter &Report) {
    const Status &Own = S.Statuses.of(Made.Id);
    const SiteId Where = Own.DroppedAt ? Own.DroppedAt : Made.Where;
    const llvm::StringRef Name = S.text(Made.Code->Spelling);
    if (Own.Uses.has(Status::Tested))
      return Report(Where,
                    "the status of {0} is tested only by assert, which NDEBUG removes; test it in "
                    "every build",
                    Name);
    const bool IsDropped = Own.Uses.has(Status::Dropped);
    return Report(Where, "the status of {0} is {1}; test it{2}", Name,
                  IsDropped || Own.DroppedAt ? "dropped" : "stored, but never looked at",
                  IsDropped && Made.Code->api().returnsStatus() ? ", or cast the call to void"
                                                                : "");
  }

  void onRootEnd(const State &S, Reporter &Report) override {
    // A call counts as checked if its status is tested on any one of its runs.
    llvm::DenseSet<SiteId> Done;
    for (const CallRecord &Each : S.Calls.all())
      if (S.Statuses.of(Each.Id).Uses.hasAny({Status::Heeded, Status::Shown, Status::HandedOn}))
        Done.insert(Each.Where);
    for (const CallRecord &Each : S.Calls.all()) {
      const bool Counts =
          Each.action() == api::Action::Retain || Each.action() == api::Action::Release;
      if (Each.action() && Each.Code->HasStatus && Each.Mode.isNormal() && (Strict || !Counts) &&
          Done.insert(Each.Where).second)
        report(Each, S, Report).unlessExplained(Each.Where);
    }
  }

  /// Also reports retains and releases.
  const bool Strict;
};

const Register<UncheckedError> UncheckedErrorRule({"opencl-unchecked-error", Category::Correctness,
                                                   "Nothing looks at the status of a call",
                                                   Rule::OffByDefault});

} // namespace
} // namespace cllint::rules
