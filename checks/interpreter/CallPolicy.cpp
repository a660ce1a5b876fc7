#include "interpreter/CallPolicy.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::interpreter {

std::optional<uint32_t> CallPolicy::resolve(const ir::Instruction &I,
                                            llvm::ArrayRef<Value> Operands) {
  const auto Only = [&](Value Among, Symbol::Kind Is) -> std::optional<uint32_t> {
    const Symbol &Base = V.symbol(V.baseOf(M.settle(Among)));
    return Base.Is == Is ? std::optional(Base.Index) : std::nullopt;
  };
  const std::optional<uint32_t> Named = Only(Operands[0], Symbol::Function);
  if (I.Does == ir::Opcode::Call)
    return Named;
  const Value Type = M.evaluate(
      [&] { return Host.load(M.pick(Operands[1 + I.ThisPosition]), {ir::Type::Pointer}); });
  if (const std::optional<uint32_t> Class = Only(Type, Symbol::Class))
    for (const auto &[Method, Overrider] : M.Program.Classes[*Class].Overriders)
      if (Named && Method == M.Program.Functions[*Named].Key)
        return Overrider;
  return std::nullopt;
}

bool CallPolicy::isWorthFollowing(uint32_t Callee, llvm::ArrayRef<Value> Arguments) {
  const ir::Function &F = M.Program.Functions[Callee];
  const program::Reach &Reach = reachOf(Callee);
  if (F.Blocks.empty() || Arguments.size() < F.Parameters ||
      llvm::any_of(R.Stack, [&](const Frame *Outer) { return Outer->Index == Callee; }))
    return false;
  if (R.Stack.size() >= limits::CallDepth || R.Steps > R.Most.WithCalls) {
    M.Exceeded.add(R.Steps > R.Most.WithCalls ? Budget::Steps : Budget::CallDepth);
    return F.IsLibrary && R.Stack.size() < limits::CallDepth;
  }
  if (Exhausting.contains(Callee))
    return false;
  // The caller is charged for the skipped work, so that skipping does not loosen its limits.
  const auto &TooCostly = R.Given.Known.TooCostly;
  if (const auto Cost = TooCostly.find(Callee); Cost != TooCostly.end()) {
    M.G.spare(Cost->second);
    return false;
  }
  if (Reach.CallsOpenCL || Reach.size() == program::Reach::Light)
    return true;
  bool Interesting = false;
  for (const Value Argument : Arguments)
    V.forEachBase(Argument, [&](Sym Base) {
      const Region *Storage = Host.findRegion(Base);
      Interesting |= OpenCL.Contents.isWatched(V.of(Base)) || (Storage && Storage->HoldsTracked);
    });
  return Interesting && Reach.size() == program::Reach::Moderate;
}

bool CallPolicy::onlyWordsError(const Frame &In, uint32_t Callee,
                                llvm::ArrayRef<Value> Arguments) const {
  if (!mode().onlyCleansUp() || In.Running->Ends != ir::Block::Stop ||
      reachOf(Callee).CallsOpenCL || reachOf(Callee).CallsUnseen || Arguments.size() != 1)
    return false;
  const std::optional<Values::Outcome> Status = V.asOutcome(Arguments.front());
  return Status && mode().undoes(Status->Call) && V.asConstant(Status->IfSucceeded) &&
         M.Program.Functions[Callee].Result != ir::NoIndex;
}

Allowance CallPolicy::allowanceFor(uint32_t Callee) const {
  const program::Reach &Reach = reachOf(Callee);
  if (!Reach.onlySetsUp() && !Reach.IsEntangled)
    return R.Most;
  const uint64_t Most = R.Steps + (Reach.IsEntangled ? limits::EntangledSteps : limits::SetUpSteps);
  return {std::min(R.Most.WithCalls, Most), std::min(R.Most.WithLoops, Most)};
}

void CallPolicy::settle(uint32_t Callee, Spent Before) {
  const uint64_t Steps = R.Steps - Before.Steps, Share = R.Most.WithCalls / limits::CostlyShare;
  const size_t Nodes = M.G.nodes() - Before.Nodes;
  if (Steps + Nodes > limits::NotableWork)
    Costs[Callee] = std::max(Costs[Callee], Steps + Nodes);
  if (Nodes > limits::GuardNodes / (2 * limits::CostlyShare) &&
      Refunded.Nodes < limits::GuardNodes) {
    Refunded.Nodes += Nodes;
    M.G.refund(Nodes);
  }
  if (R.Steps <= R.Most.WithCalls || Steps < Share || Refunded.Steps >= R.Most.WithCalls)
    return;
  Exhausting.insert(Callee);
  const uint64_t Back = std::min(Steps, R.Steps - R.Most.WithCalls + Share);
  Refunded.Steps += Back;
  R.Steps -= Back;
}

} // namespace cllint::interpreter
