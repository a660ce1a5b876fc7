// Follows what a program does with the statuses of its calls.
#pragma once

#include "opencl/Domain.h"

namespace cllint::opencl {

/// What became of one call's status, on any path.
struct Status {
  enum Use : uint8_t {
    /// It goes nowhere.
    Dropped,
    Tested,
    /// Some test of it is no `assert`.
    Heeded,
    /// Code that is not followed, and may be a test, is given it.
    Shown,
    /// It goes where the analysis does not follow it.
    HandedOn,
    /// The program demands an error that only a wrong call gives, or only names the function.
    ExpectedToFail,
  };
  /// What the program does once it has seen the call fail.
  enum Reaction : uint8_t {
    /// It calls a library, as a rule to print the error.
    Complains,
    /// It tries something else without a word.
    Retries,
    /// It calls unseen code that does more than report, and may do the work in another way.
    Recovers,
    /// It goes on as after a success.
    Ignores,
    /// Not known: the path was abandoned, though the program may have carried on.
    Unfollowed,
  };
  EnumSet<Use> Uses;
  EnumSet<Reaction> Reactions;
  /// The paths on which the call ran and its status has not been tested.
  Guard Untested = Never;
  /// The variable that it went into.
  ir::TextId Variable = 0;
  /// The call of a helper that returned it, and whose result went nowhere.
  SiteId DroppedAt = NoSite;
};

class StatusFlow : Domain {
public:
  using Place = llvm::function_ref<SiteId()>;

  explicit StatusFlow(Model &OpenCL);

  const Status &of(CallId Call) const { return Entries[Call]; }
  /// True on the paths of a failure that the program prints and then passes over.
  bool isIgnoringFailure() const { return of(mode().failedCall()).Reactions.has(Status::Ignores); }
  /// True if the paths on which that call has failed come to the call or the test at the site. For
  /// `NoCall`, if the normal paths come to the return there.
  bool reaches(CallId Failed, SiteId At) const { return Reached.contains({Failed, At}); }
  /// True if the root had more paths of failure than it could follow.
  bool areFailuresCutShort() const { return M.Exceeded.has(Budget::FailurePaths); }

  /// The status of a call: 0, or some error.
  Value value(CallId Call) { return V.outcome(Call, V.constant(0), Error); }
  void begin(const Call &C);
  /// Stores the status through the call's argument for it.
  void end(const Call &C);

  // Each of these is told of a use of some value, which may hold no status at all.
  /// `Demands` tells if a comparison with one error treats any other result as wrong.
  void compute(const ir::Instruction &I, Value Left, Value Right, Value Result, Place At,
               llvm::function_ref<bool()> Demands);
  /// `Variable` is the name of a local that gets the whole value; `Lasts`, that it is no local.
  void store(const ir::Instruction &I, Value New, ir::TextId Variable, bool Lasts, Place At);
  void branch(Value Condition, bool Asserts, Place At);
  /// A parameter of type `cl_int` is given it.
  void pass(Value Argument, Place At);
  /// Code that is not followed is given it, and may be a test.
  void show(Value Argument, bool MayTest, Place At);
  /// The result of a comparison with it goes nowhere.
  void waste(Value Compared, Place At);
  void handOn(Value Given);
  void giveBack(Value Result, Place At);
  /// The result of a helper that returns a status goes nowhere.
  void drop(const ir::Instruction &Helper, Value Result, SiteId At);

  /// The call has been tested on these paths, and can no longer turn out to have failed there.
  void markTested(CallId Call, Guard Here);
  void expectFailure(CallId Call) { Entries[Call].Uses.add(Status::ExpectedToFail); }
  void react(CallId Failed, Status::Reaction How) { Entries[Failed].Reactions.add(How); }
  /// The root has ended.
  void finish();

private:
  bool isStatus(const Values::Outcome &O) const { return V.asConstant(O.IfSucceeded).has_value(); }
  bool isTruth(const Values::Outcome &O) const;
  void reach(SiteId At) {
    if (!mode().thrownAt())
      Reached.insert({mode().failedCall(), At});
  }
  void computeAfterFailure(const ir::Instruction &I, Value Left, Value Right, Place At);
  void testUnset(Value Tested, Place At);
  void raise(StatusUse::Kind How, CallId Of, Place At);

  /// The status of the call that failed.
  const Value Error;
  /// By call.
  std::deque<Status> Entries{2};
  llvm::DenseSet<std::pair<CallId, SiteId>> Reached;
};

} // namespace cllint::opencl
