#include "engine/model/Statuses.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::engine {

using api::Action;

namespace {

/// CL_PROFILING_INFO_NOT_AVAILABLE. A program that looks for it asks early on purpose.
constexpr int64_t NoTimestampYet = -7;

/// The CL_INVALID_ errors, and CL_PROFILING_INFO_NOT_AVAILABLE.
bool blamesCaller(int64_t Error) {
  return (Error <= -30 && Error > -1000) || Error == NoTimestampYet;
}

} // namespace

bool cleansUp(Action Does) {
  return llvm::is_contained({Action::Query, Action::Retain, Action::Release, Action::Flush,
                             Action::Finish, Action::Wait, Action::Unmap, Action::SvmUnmap,
                             Action::SvmFree, Action::SignalEvent},
                            Does);
}

Statuses::Statuses(Machine &M, std::deque<CallRecord> &Calls, const unsigned &Muted)
    : M(M), V(M.V), Calls(Calls), Muted(Muted),
      Error(V.of(V.addSymbol({.Is = Symbol::Input, .Bounds = {INT32_MIN, -1}}))) {
  Calls[NoCall].Tested = true;
}

/// True if `Inner` is in the same run of a function as `Outer`, or in a call made from there.
bool Statuses::isInside(SiteId Inner, SiteId Outer) const {
  return M.site(liftTo(Inner, Outer)).Caller == M.site(Outer).Caller;
}

void Statuses::suspect(StatusFault::Kind Is, Place At, CallId Call, CallId Earlier) {
  if (!Muted && Calls[Call].Code && !M.site(At()).In->IsLibrary)
    Suspects.push_back({Is, At(), Call, Earlier});
}

void Statuses::suspectTest(CallId Earlier, Place At) {
  const CallId Latest = M.Now.Latest;
  if (Latest > Earlier && Calls[Latest].Code->HasStatus && isInside(At(), Calls[Latest].Where))
    suspect(StatusFault::StaleTest, At, Latest, Earlier);
}

/// The call in `Inner`'s stack that the function of `Outer` makes, or `Inner` itself.
SiteId Statuses::liftTo(SiteId Inner, SiteId Outer) const {
  for (SiteId At = Inner; At; At = M.site(At).Caller)
    if (M.site(At).Caller == M.site(Outer).Caller)
      return At;
  return Inner;
}

void Statuses::compute(const ir::Instruction &I, Value Left, Value Right, Value Result, Place At,
                       llvm::function_ref<bool()> Demands) {
  for (const Value Side : {Left, Right}) {
    V.forEachOutcome(Side, [&](const Values::Outcome &O) {
      bool Kept = false;
      V.forEachOutcome(Result, [&](const Values::Outcome &In) { Kept |= In.Call == O.Call; });
      const bool Compares = I.Op >= ir::Operator::Equal && I.Op != ir::Operator::Opaque;
      // A handle is tested again for other reasons than to find a failure.
      if (!isStatus(O))
        M.Now.Latest = 0;
      const std::optional<int64_t> Other = V.asConstant(Side == Left ? Right : Left);
      if (Compares && O.IfFailed == Error && Other && blamesCaller(*Other) &&
          I.Op <= ir::Operator::NotEqual && isInside(Calls[O.Call].Where, At()) &&
          (*Other == NoTimestampYet || Demands()))
        Calls[O.Call].ExpectsError = true;
      if (Kept)
        return;
      // In an unsigned variable, errors are large and not negative.
      if (Compares && O.IfFailed == Error && Other && V.asOutcome(Side) &&
          I.Ty.Is == ir::Type::Signed)
        suspect(StatusFault::BlindTest, At, O.Call);
      Calls[O.Call].HandedOn |= isStatus(O);
    });
  }
}

/// Error handlers pick out errors with `==`; a test demands one with `!=`.
void Statuses::computeAfterFailure(const ir::Instruction &I, Value Left, Value Right, Place At) {
  const std::optional<Values::Outcome> O = V.asOutcome(Left);
  if (I.Op == ir::Operator::NotEqual && O && O->IfFailed == Error &&
      blamesCaller(V.asConstant(Right).value_or(0)) && isInside(Calls[O->Call].Where, At()))
    Calls[O->Call].ExpectsError = true;
}

void Statuses::store(const ir::Instruction &I, Value New, ir::TextId Variable, bool Lasts,
                     Place At) {
  V.forEachOutcome(New, [&](const Values::Outcome &O) {
    CallRecord &Call = Calls[O.Call];
    Call.HandedOn |= Lasts && (isStatus(O) || Call.Dropped);
    if (O.IfFailed == Error && Variable && I.HasStatus && !Call.Variable && O.Call != NoCall)
      Call.Variable = Variable;
    if (I.HasStatus)
      suspectComparison(StatusFault::Compared, O, At);
  });
}

void Statuses::suspectComparison(StatusFault::Kind Is, const Values::Outcome &O, Place At) {
  const CallRecord &Call = Calls[O.Call];
  if (O.Call == M.Now.Latest && V.asConstant(O.IfSucceeded) == 0 && V.asConstant(O.IfFailed) == 1 &&
      !Call.Variable && !Call.Code->find(api::Role::StatusOut))
    suspect(Is, At, O.Call);
}

void Statuses::pass(Value Argument, Place At) {
  V.forEachOutcome(Argument, [&](const Values::Outcome &O) {
    suspectComparison(StatusFault::ComparedArgument, O, At);
  });
}

void Statuses::branch(Value Condition, bool Asserts, Place At) {
  if (M.Now.Failed)
    carryOn(At());
  bool Live = false;
  CallId Earlier = 0;
  V.forEachOutcome(Condition, [&](const Values::Outcome &O) {
    CallRecord &Call = Calls[O.Call];
    Live |= M.G.meet(M.Now.Condition, Call.Untested) || !isStatus(O);
    Earlier = std::max(Earlier, O.Call);
    Call.Tested = true;
    Call.Heeded |= !Asserts;
  });
  if (Earlier && !Live)
    suspectTest(Earlier, At);
  M.Now.Latest = 0;
}

void Statuses::show(Value Argument, bool MayTest, Place At) {
  V.forEachOutcome(Argument, [&](const Values::Outcome &O) {
    CallRecord &Call = Calls[O.Call];
    if (MayTest && O.IfFailed == Error && Call.Shown)
      suspectTest(O.Call, At);
    Call.Shown |= MayTest && isStatus(O);
    Call.HandedOn |= isStatus(O);
  });
}

void Statuses::handOn(Value Given) {
  V.forEachOutcome(Given, [&](const Values::Outcome &O) {
    Calls[O.Call].HandedOn |= isStatus(O) || Calls[O.Call].Dropped;
  });
}

void Statuses::giveBack(Value Result, Place At) {
  const CallId Failed = M.Now.Failed;
  if (!Failed)
    carryOn(At());
  const std::optional<Values::Outcome> O = V.asOutcome(Result);
  if (Failed && O && O->IfFailed == Error && O->Call < Failed &&
      !cleansUp(Calls[Failed].Code->api().Does) && isInside(Calls[Failed].Where, At()))
    suspect(StatusFault::StaleReturn, At, Failed, O->Call);
}

void Statuses::drop(const ir::Instruction &Helper, Value Result, SiteId At) {
  V.forEachOutcome(Result, [&](const Values::Outcome &O) { Calls[O.Call].DroppedAt = At; });
  M.Now.Latest = Calls.size();
  Calls.push_back({.Where = At, .Code = &Helper, .Dropped = true});
  carryOn(At);
}

void Statuses::excuseStored() {
  for (CallRecord &Each : Calls)
    Each.HandedOn |= !Each.Dropped && !Each.DroppedAt;
}

bool Statuses::stands(const Suspect &S) const {
  const CallRecord &Call = Calls[S.Call], &Earlier = Calls[S.Earlier];
  switch (S.Is) {
  case StatusFault::StaleTest: {
    // If the earlier failure can get this far, the test is for that.
    const bool CleansUp = Call.Code->Does == ir::Opcode::Api && cleansUp(Call.Code->api().Does);
    const bool Untold = Earlier.Faded || M.Exceeded[static_cast<size_t>(Budget::FailurePaths)];
    return !Call.Tested && !Call.Shown && (Call.Dropped || !Call.HandedOn) &&
           !CarriedOn.contains({S.Earlier, Call.Where}) &&
           !CarriedOn.contains({S.Earlier, S.Where}) && !(CleansUp && Untold);
  }
  case StatusFault::BlindTest:
    return !Call.Tested && !Call.Shown;
  case StatusFault::StaleReturn:
    // A failure that takes the usual way out, and skips no work, may be one that it can do without.
    return !CarriedOn.contains({0, S.Where}) ||
           llvm::any_of(llvm::drop_begin(Calls, S.Call + 1), [&](const CallRecord &Later) {
             if (Later.Code->Does != ir::Opcode::Api || Later.Where == Call.Where ||
                 !isInside(Later.Where, S.Where))
               return false;
             const Action Does = Later.Code->api().Does;
             return !cleansUp(Does) || ((Does == Action::Finish || Does == Action::Wait) &&
                                        !CarriedOn.contains({S.Call, Later.Where}));
           });
  default:
    return true;
  }
}

std::vector<StatusFault> Statuses::finish() {
  for (const CallId Each : V.Untied)
    Calls[Each].HandedOn = true;
  std::vector<StatusFault> Found;
  // A call that is heeded on one of its runs is heeded; one fault is not told twice.
  llvm::DenseSet<SiteId> Told;
  for (const Suspect &S : Suspects) {
    if (!stands(S))
      continue;
    Found.push_back(
        {S.Is, S.Is == StatusFault::StaleTest ? liftTo(S.Where, Calls[S.Call].Where) : S.Where,
         Calls[S.Call], S.Earlier ? &Calls[S.Earlier] : nullptr});
    Told.insert(Calls[S.Call].Where);
  }
  for (const CallRecord &Each : Calls)
    if (Each.Heeded || Each.Shown || Each.HandedOn)
      Told.insert(Each.Where);
  for (const CallRecord &Each : Calls)
    if (Each.Code && Each.Code->Does == ir::Opcode::Api && Each.Code->HasStatus &&
        !Each.AfterFailure && Told.insert(Each.Where).second)
      Found.push_back({Each.Tested ? StatusFault::Asserted : StatusFault::Unchecked,
                       Each.DroppedAt ? Each.DroppedAt : Each.Where, Each});
  return Found;
}

} // namespace cllint::engine
