#include "opencl/Statuses.h"

#include "assumptions/ErrorHandling.h"
#include "assumptions/Intent.h"
#include "opencl/Model.h"

namespace cllint::opencl {
namespace {

constexpr ir::Type StatusType{.Is = ir::Type::Signed, .Size = 4};

} // namespace

StatusFlow::StatusFlow(Model &OpenCL)
    : Domain(OpenCL), Error(V.of(V.addSymbol({.Is = Symbol::Input, .Bounds = {INT32_MIN, -1}}))) {
  Entries[CallLog::WrittenSuccess].Uses.add(Status::Tested);
}

void StatusFlow::raise(StatusUse::Kind How, CallId Of, Place At) {
  OpenCL.Checks.raise<&Check::onStatusUse>(StatusUse{How, Of, At});
}

/// True for the value of `status != CL_SUCCESS`.
bool StatusFlow::isTruth(const Values::Outcome &O) const {
  return V.asConstant(O.IfSucceeded) == 0 && V.asConstant(O.IfFailed) == 1;
}

void StatusFlow::begin(const Call &C) {
  CL_LINT_ASSERT(C.Id == Entries.size(), "each call has a status");
  Status &New = Entries.emplace_back();
  const ir::Argument *Out = C.find(Role::StatusOut);
  New.Uses.addIf(Out ? V.asConstant(C[Role::StatusOut]) == 0 : C.Code.Result == ir::NoIndex,
                 Status::Dropped);
  New.Uses.addIf(assumptions::onlyNamesFunction(C.Code), Status::ExpectedToFail);
  if (Out && Out->Form == ir::Argument::AddressOf)
    New.Variable = Out->Spelling;
  if (C.Code.From != ir::Origin::Implicit)
    M.Now.Latest = C.Id;
  if (mode().isNormal())
    New.Untested = M.Now.Condition;
  else
    reach(C.Where);
}

void StatusFlow::end(const Call &C) {
  storeThrough(C, Role::StatusOut, value(C.Id), StatusType);
  storeThrough(C, Role::BinaryStatus, value(C.Id), StatusType);
  EnumSet<Status::Use> &Uses = Entries[C.Id].Uses;
  const Value Out = C[Role::StatusOut];
  Uses.addIf(C.has(Role::StatusOut) && !Uses.has(Status::Dropped) && !V.isChoice(Out) &&
                 !V.baseOf(Out),
             Status::HandedOn);
  forEachBase(Out,
              [&](Sym Base) { Uses.addIf(symbol(Base).Is != Symbol::Local, Status::HandedOn); });
}

void StatusFlow::testUnset(Value Tested, Place At) {
  if (M.Now.Latest && mode().isNormal() && V.isTerm(Tested) &&
      Entries[M.Now.Latest].Uses.has(Status::Dropped) && isUninitialized(Tested))
    raise(StatusUse::UnsetTested, M.Now.Latest, At);
}

void StatusFlow::waste(Value Compared, Place At) {
  if (const std::optional<Values::Outcome> O = V.asOutcome(Compared);
      O && O->IfFailed == Error && O->Call == M.Now.Latest)
    raise(StatusUse::ComparedForNothing, O->Call, At);
}

void StatusFlow::compute(const ir::Instruction &I, Value Left, Value Right, Value Result, Place At,
                         llvm::function_ref<bool()> Demands) {
  if (!mode().isNormal())
    return computeAfterFailure(I, Left, Right, At);
  const bool Compares = I.Op >= ir::Operator::Equal && I.Op != ir::Operator::Opaque;
  if (Compares && I.Ty == StatusType && V.asConstant(V.succeeded(Right)) == 0)
    testUnset(Left, At);
  for (const Value Side : {Left, Right}) {
    V.forEachOutcome(Side, [&](const Values::Outcome &O) {
      bool Kept = false;
      V.forEachOutcome(Result, [&](const Values::Outcome &In) { Kept |= In.Call == O.Call; });
      // A handle is tested again for other reasons than to find a failure.
      if (!isStatus(O))
        M.Now.Latest = NoCall;
      const std::optional<int64_t> Other = V.asConstant(Side == Left ? Right : Left);
      const bool WithConstant = Compares && O.IfFailed == Error && Other;
      if (WithConstant && assumptions::blamesCaller(*Other) && I.Op <= ir::Operator::NotEqual &&
          Stack.isInside(OpenCL.Calls[O.Call].Where, At()) &&
          (*Other == assumptions::NoTimestampYet || Demands()))
        expectFailure(O.Call);
      if (Kept)
        return;
      // In an unsigned variable, errors are large and not negative.
      if (WithConstant && V.asOutcome(Side) && I.Ty.Is == ir::Type::Signed)
        raise(StatusUse::ComparedInVain, O.Call, At);
      Entries[O.Call].Uses.addIf(isStatus(O), Status::HandedOn);
    });
  }
}

/// Error handlers pick out errors with `==`; a test demands one with `!=`.
void StatusFlow::computeAfterFailure(const ir::Instruction &I, Value Left, Value Right, Place At) {
  const std::optional<Values::Outcome> O = V.asOutcome(Left);
  if (I.Op == ir::Operator::NotEqual && O && O->IfFailed == Error &&
      assumptions::blamesCaller(V.asConstant(Right).value_or(0)) &&
      Stack.isInside(OpenCL.Calls[O->Call].Where, At()))
    expectFailure(O->Call);
}

void StatusFlow::store(const ir::Instruction &I, Value New, ir::TextId Variable, bool Lasts,
                       Place At) {
  V.forEachOutcome(New, [&](const Values::Outcome &O) {
    Status &Stored = Entries[O.Call];
    Stored.Uses.addIf(Lasts && (isStatus(O) || Stored.Uses.has(Status::Dropped)), Status::HandedOn);
    if (O.IfFailed == Error && Variable && I.HasStatus && !Stored.Variable &&
        O.Call != CallLog::WrittenSuccess)
      Stored.Variable = Variable;
    if (I.HasStatus && isTruth(O))
      raise(StatusUse::TruthStored, O.Call, At);
  });
}

void StatusFlow::pass(Value Argument, Place At) {
  testUnset(Argument, At);
  V.forEachOutcome(Argument, [&](const Values::Outcome &O) {
    if (isTruth(O))
      raise(StatusUse::TruthPassed, O.Call, At);
  });
}

void StatusFlow::branch(Value Condition, bool Asserts, Place At) {
  if (!mode().isNormal())
    reach(At());
  testUnset(Condition, At);
  bool IsFirstTest = false;
  CallId Newest = NoCall;
  V.forEachOutcome(Condition, [&](const Values::Outcome &O) {
    Status &Tested = Entries[O.Call];
    IsFirstTest |= M.G.meet(M.Now.Condition, Tested.Untested) || !isStatus(O);
    Newest = std::max(Newest, O.Call);
    Tested.Uses.add(Status::Tested);
    Tested.Uses.addIf(!Asserts, Status::Heeded);
  });
  if (Newest && !IsFirstTest)
    raise(StatusUse::TestedAgain, Newest, At);
  M.Now.Latest = NoCall;
}

void StatusFlow::show(Value Argument, bool MayTest, Place At) {
  V.forEachOutcome(Argument, [&](const Values::Outcome &O) {
    EnumSet<Status::Use> &Uses = Entries[O.Call].Uses;
    if (MayTest && O.IfFailed == Error && Uses.has(Status::Shown))
      raise(StatusUse::TestedAgain, O.Call, At);
    Uses.addIf(MayTest && isStatus(O), Status::Shown);
    Uses.addIf(isStatus(O), Status::HandedOn);
  });
}

void StatusFlow::handOn(Value Given) {
  V.forEachOutcome(Given, [&](const Values::Outcome &O) {
    EnumSet<Status::Use> &Uses = Entries[O.Call].Uses;
    Uses.addIf(isStatus(O) || Uses.has(Status::Dropped), Status::HandedOn);
  });
}

void StatusFlow::giveBack(Value Result, Place At) {
  if (mode().isNormal())
    reach(At());
  if (const std::optional<Values::Outcome> O = V.asOutcome(Result); O && O->IfFailed == Error)
    raise(StatusUse::Returned, O->Call, At);
}

void StatusFlow::drop(const ir::Instruction &Helper, Value Result, SiteId At) {
  V.forEachOutcome(Result, [&](const Values::Outcome &O) { Entries[O.Call].DroppedAt = At; });
  M.Now.Latest = OpenCL.Calls.add(Helper, At);
  Entries.emplace_back().Uses.add(Status::Dropped);
  reach(At);
}

void StatusFlow::markTested(CallId Call, Guard Here) {
  Guard &Untested = Entries[Call].Untested;
  Untested = M.G.implies(Untested, Here) ? Never
                                         : M.G.negate(M.gather(M.G.negate(Untested), Here, Always));
}

void StatusFlow::finish() {
  for (const CallId Each : V.Untied)
    Entries[Each].Uses.add(Status::HandedOn);
  // Of a function that is run only in part, another part may test what this one stores.
  if (Stack.From == Start::Anywhere)
    for (Status &Each : Entries)
      Each.Uses.addIf(!Each.Uses.has(Status::Dropped) && !Each.DroppedAt, Status::HandedOn);
}

} // namespace cllint::opencl
