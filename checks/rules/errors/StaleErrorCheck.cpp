#include "rules/Rule.h"

#include "assumptions/ErrorHandling.h"

namespace cllint::rules {
namespace {

/// The program means to handle a failure, but looks at something other than the call's status.
/// Later code may still handle it, so each suspicious use is judged when the root ends.
class StaleErrorCheck final : public Check {
  struct Suspect {
    StatusUse::Kind How;
    SiteId Where;
    /// The call whose failure is missed, and the one whose status is used in place of its own.
    CallId Missed, Earlier;
  };

  static bool cleansUp(const CallRecord &Made) {
    return Made.action() && assumptions::cleansUp(*Made.action());
  }

  /// The call whose failure the use may be meant for, and would miss.
  static CallId missedBy(const StatusUse &U, const State &S) {
    const CallRecord &Latest = S.Calls.latest(), &Failed = S.Calls.failed();
    switch (U.How) {
    case StatusUse::ComparedInVain:
    case StatusUse::ComparedForNothing:
    case StatusUse::UnsetTested:
      return U.Of;
    case StatusUse::TruthStored:
    case StatusUse::TruthPassed:
      // As in `err = clFinish(q) != CL_SUCCESS`, where the status itself is kept nowhere.
      return U.Of == Latest.Id && !S.Statuses.of(U.Of).Variable &&
                     !Latest.Code->find(Role::StatusOut)
                 ? U.Of
                 : NoCall;
    case StatusUse::TestedAgain:
      return Latest.Id > U.Of && Latest.Code->HasStatus && S.Stack.isInside(U.Where(), Latest.Where)
                 ? Latest.Id
                 : NoCall;
    case StatusUse::Returned:
      return Failed.Id > U.Of && !cleansUp(Failed) && S.Stack.isInside(Failed.Where, U.Where())
                 ? Failed.Id
                 : NoCall;
    }
    return NoCall;
  }

  void onStatusUse(const StatusUse &U, const State &S, Reporter &) override {
    if (const CallId Missed = missedBy(U, S);
        S.Calls[Missed].Code && !S.Stack.functionAt(U.Where()).IsLibrary)
      Suspects.push_back({U.How, U.Where(), Missed, U.Of});
  }

  void onResult(int64_t Result, llvm::function_ref<SiteId()> Where, const State &S,
                Reporter &) override {
    const CallRecord &Failed = S.Calls.failed();
    if (S.mode().isNormal() ||
        (Failed.Code && !cleansUp(Failed) && S.Stack.shareFrame(Failed.Where, Where())))
      Results[Where()].insert({Failed.Id, Result});
  }

  /// A function's own result tells of one failure, and not of another.
  static void judgeResults(SiteId Return, const std::set<std::pair<CallId, int64_t>> &Seen,
                           const State &S, Reporter &Report) {
    const auto IsSuccess = [&](const auto &Each) { return Seen.contains({NoCall, Each.second}); };
    if (llvm::all_of(Seen, IsSuccess) || llvm::count(llvm::make_first_range(Seen), NoCall) != 1)
      return;
    for (const auto &Each : Seen) {
      const CallRecord &Failed = S.Calls[Each.first];
      if (Failed.Code && IsSuccess(Each) &&
          S.Statuses.of(Failed.Id).Reactions.has(Status::Complains) &&
          !S.Statuses.of(Failed.Id).Reactions.hasAny({Status::Unfollowed, Status::Recovers}) &&
          !skipsNothing({StatusUse::Returned, Return, Failed.Id, NoCall}, S))
        Report(Return,
               "after {0} has failed, this returns {1}, as it does after a success; set the result "
               "on that path",
               nameOf(Failed, S), Each.second)
            .note(Failed.Where, "the call that fails");
    }
  }

  static bool isLookedAt(CallId Id, const State &S) {
    return S.Statuses.of(Id).Uses.hasAny({Status::Tested, Status::Shown});
  }

  static void judgeTest(const Suspect &Test, const State &S, Reporter &Report) {
    const CallRecord &Missed = S.Calls[Test.Missed], &Earlier = S.Calls[Test.Earlier];
    const Status &Own = S.Statuses.of(Missed.Id), &Tested = S.Statuses.of(Earlier.Id);
    const bool IsDropped = Own.Uses.has(Status::Dropped);
    if (isLookedAt(Missed.Id, S) || (!IsDropped && Own.Uses.has(Status::HandedOn)))
      return;
    // If the earlier failure can get this far, the test is for that.
    if (S.Statuses.reaches(Earlier.Id, Missed.Where) ||
        S.Statuses.reaches(Earlier.Id, Test.Where) ||
        (cleansUp(Missed) &&
         (Tested.Reactions.has(Status::Unfollowed) || S.Statuses.areFailuresCutShort())))
      return;
    Draft &D =
        Report(S.Stack.liftTo(Test.Where, Missed.Where),
               "this tests {0}, and not the status of the {1} before it; store that status",
               Earlier.Where ? "an earlier call's status again" : "a value that no call has set",
               nameOf(Missed, S));
    D.note(Missed.Where,
           IsDropped ? "its status is dropped here" : "its status goes elsewhere here")
        .note(Earlier.Where, "the tested status is set here")
        .causedBy(Missed.Where)
        .explains(Missed.Where);
    if (IsDropped && Tested.Variable && S.Stack.shareFrame(Missed.Where, Earlier.Where))
      D.fix(Missed, Rewrite::StoreStatus, Tested.Variable);
  }

  /// A failure that takes the usual way out, and skips no work, may be one that the program can do
  /// without.
  static bool skipsNothing(const Suspect &Return, const State &S) {
    const auto IsSkippedWork = [&](const CallRecord &Later) {
      if (!Later.action() || Later.Where == S.Calls[Return.Missed].Where ||
          !S.Stack.isInside(Later.Where, Return.Where))
        return false;
      const bool Waits =
          Later.action() == api::Action::Finish || Later.action() == api::Action::Wait;
      return !cleansUp(Later) || (Waits && !S.Statuses.reaches(Return.Missed, Later.Where));
    };
    return S.Statuses.reaches(NoCall, Return.Where) &&
           llvm::none_of(S.Calls.after(Return.Missed), IsSkippedWork);
  }

  static llvm::StringRef nameOf(const CallRecord &Made, const State &S) {
    return Made.Code->Spelling ? S.text(Made.Code->Spelling) : "call";
  }

  void onRootEnd(const State &S, Reporter &Report) override {
    for (const Suspect &Each : Suspects) {
      const CallRecord &Missed = S.Calls[Each.Missed];
      const bool IsStored = Each.How == StatusUse::TruthStored;
      if (Each.How == StatusUse::TestedAgain)
        judgeTest(Each, S, Report);
      else if (Each.How == StatusUse::ComparedInVain && !isLookedAt(Missed.Id, S))
        Report(Each.Where,
               "this comparison is the same whether {0} fails or not; compare with CL_SUCCESS, "
               "which is 0 while errors are negative",
               nameOf(Missed, S))
            .note(Missed.Where, "the status is set here")
            .explains(Missed.Where);
      else if (Each.How == StatusUse::ComparedForNothing)
        Report(
            Each.Where,
            "the status of {0} is compared, and the result goes nowhere; store it with '=' or '|='",
            nameOf(Missed, S))
            .explains(Missed.Where);
      else if (Each.How == StatusUse::UnsetTested)
        Report(S.Stack.liftTo(Each.Where, Missed.Where),
               "this tests a variable that has never been set, and not the status of the {0} "
               "before it; store that status",
               nameOf(Missed, S))
            .note(Missed.Where, "its status is dropped here")
            .causedBy(Missed.Where)
            .explains(Missed.Where);
      else if (IsStored || Each.How == StatusUse::TruthPassed)
        Report(Each.Where,
               "the status of {0} is compared before it is {1}, so 1 takes the place of the error "
               "code; {2}",
               nameOf(Missed, S), IsStored ? "stored" : "passed on",
               IsStored ? "store it first" : "pass the status itself")
            .explains(Missed.Where);
      else if (Each.How == StatusUse::Returned && !skipsNothing(Each, S))
        Report(Each.Where,
               "after {0} has failed, this returns an earlier success; set the status on that path",
               nameOf(Missed, S))
            .note(Missed.Where, "the call that fails")
            .note(S.Calls[Each.Earlier].Where, "the returned status is set here")
            .explains(Missed.Where);
    }
    for (const auto &[Return, Seen] : Results)
      judgeResults(Return, Seen, S, Report);
  }

  std::vector<Suspect> Suspects;
  /// By `return`: each call that has failed on the way there, or none, with the constant result.
  std::map<SiteId, std::set<std::pair<CallId, int64_t>>> Results;
};

const Register<StaleErrorCheck>
    StaleErrorCheckRule({"opencl-stale-error-check", Category::Correctness,
                         "An error test cannot see the failure that it is meant for"});

} // namespace
} // namespace cllint::rules
