#include "program/Usage.h"

#include "api/Flags.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::program {

using namespace ir;

Usage::Usage(const Module &Program, const CallGraph &Graph)
    : First(Program.Functions.data()), InCallback(Program.Functions.size()) {
  std::vector<uint32_t> Callbacks;
  const auto Visit = [&](const Instruction &I) {
    if (I.Does == Opcode::Call && I.Operands[0].Is == Operand::Function) {
      const Function &Callee = Program.Functions[I.Operands[0].Index];
      if (std::optional<Location> &Only =
              OnlyCalls.try_emplace(Callee.Where, I.Where).first->second;
          Only != I.Where)
        Only.reset();
    }
    if (I.Does != Opcode::Api)
      return;
    SignalsUserEvents |= I.api().Does == api::Action::SignalEvent;
    for (const auto &[Given, Value] : llvm::zip_equal(I.Arguments, I.Operands)) {
      if (Given.Plays == api::Role::PromptCallback && Value.Is == Operand::Function)
        Callbacks.push_back(Value.Index);
      if (Given.Plays == api::Role::MemoryFlags && !Given.Logical)
        ForbidsHostWrites |= Value.Is != Operand::Constant ||
                             Value.Offset & (api::mem::HostReadOnly | api::mem::HostNoAccess);
    }
  };
  for (const Function &F : Program.Functions)
    for (const Block &B : F.Blocks)
      llvm::for_each(B.Code, Visit);
  while (!Callbacks.empty()) {
    const uint32_t Next = Callbacks.back();
    Callbacks.pop_back();
    if (!InCallback[Next])
      llvm::append_range(Callbacks, Graph.Callees[Next]);
    InCallback[Next] = true;
  }
}

bool Usage::hasOneCaller(const Function &F) const {
  const auto Found = OnlyCalls.find(F.Where);
  return Found != OnlyCalls.end() && Found->second;
}

} // namespace cllint::program
