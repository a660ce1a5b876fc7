// Follows what a program does with the statuses of its calls.
#pragma once

#include "engine/model/Events.h"

namespace cllint::engine {

/// True for the calls that a program may still make after a failure.
bool cleansUp(api::Action Does);

class Statuses {
public:
  /// The call that a status of CL_SUCCESS stands for.
  static constexpr CallId NoCall = 1;

  Statuses(Machine &M, std::deque<CallRecord> &Calls, const unsigned &Muted);

  /// The status of a call: 0, or some error.
  Value of(CallId Call) { return V.outcome(Call, V.constant(0), Error); }

  // Each of these is told of a use of some value, which may hold no status at all.
  using Place = llvm::function_ref<SiteId()>;
  /// `Demands` tells if a comparison with one error treats any other result as wrong.
  void compute(const ir::Instruction &I, Value Left, Value Right, Value Result, Place At,
               llvm::function_ref<bool()> Demands);
  /// Likewise, on the paths where a call has failed.
  void computeAfterFailure(const ir::Instruction &I, Value Left, Value Right, Place At);
  /// The branch for its success does nothing but report a failure.
  void expectFailure(CallId Call) { Calls[Call].ExpectsError = true; }
  /// `Variable` is the name of a local that gets the whole value; `Lasts`, that it is no local.
  void store(const ir::Instruction &I, Value New, ir::TextId Variable, bool Lasts, Place At);
  void branch(Value Condition, bool Asserts, Place At);
  /// A parameter of type `cl_int` is given it.
  void pass(Value Argument, Place At);
  /// Code that is not followed is given it, and may be a test.
  void show(Value Argument, bool MayTest, Place At);
  void handOn(Value Given);
  void giveBack(Value Result, Place At);

  /// The result of a helper that returns a status goes nowhere.
  void drop(const ir::Instruction &Helper, Value Result, SiteId At);
  /// The current paths come to a call, a test or a return; those of a failure are given up.
  void carryOn(SiteId At) { CarriedOn.insert({M.Now.Failed, At}); }
  /// They call a library, as a rule to print the error.
  void complain() { Calls[M.Now.Failed].Complained = true; }
  void fade() { Calls[M.Now.Failed].Faded = true; }

  /// The root is a part of a function, so a status that is stored may be tested in another part.
  void excuseStored();

  /// What stands now that all paths are known.
  std::vector<StatusFault> finish();

private:
  struct Suspect {
    StatusFault::Kind Is;
    SiteId Where;
    CallId Call, Earlier;
  };

  bool isStatus(const Values::Outcome &O) const { return V.asConstant(O.IfSucceeded).has_value(); }
  SiteId liftTo(SiteId Inner, SiteId Outer) const;
  bool isInside(SiteId Inner, SiteId Outer) const;
  void suspect(StatusFault::Kind Is, Place At, CallId Call, CallId Earlier = 0);
  void suspectComparison(StatusFault::Kind Is, const Values::Outcome &O, Place At);
  void suspectTest(CallId Earlier, Place At);
  bool stands(const Suspect &S) const;

  Machine &M;
  Values &V;
  std::deque<CallRecord> &Calls;
  const unsigned &Muted;
  /// The status of the call that failed.
  const Value Error;
  std::vector<Suspect> Suspects;
  llvm::DenseSet<std::pair<CallId, SiteId>> CarriedOn;
};

} // namespace cllint::engine
