#include "program/Sharing.h"

#include "ir/Inspect.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::program {

using namespace ir;

namespace {

bool isRetainCall(const Instruction &I) {
  return does(I, api::Action::Retain) && I.From == Origin::Direct;
}

/// Also through a function that only passes its parameters on.
bool retainsOperand(const Module &M, const Instruction &I) {
  if (I.Does != Opcode::Call || I.Operands[0].Is != Operand::Function)
    return isRetainCall(I);
  const Function &Callee = M.Functions[I.Operands[0].Index];
  return Callee.Forwards && llvm::any_of(Callee.Blocks, [](const Block &B) {
           return llvm::any_of(B.Code, isRetainCall);
         });
}

} // namespace

Sharing::Sharing(const Module &M) {
  std::vector<std::pair<TextId, TextId>> Copies;
  const auto Visit = [&](const Instruction &I, LoadFinder LoadOf) {
    for (const Operand Each : I.Operands) {
      const Instruction *From = LoadOf(Each);
      if (!From || !From->Field)
        continue;
      if (I.Does == Opcode::Store && I.Field)
        Copies.emplace_back(I.Field, From->Field);
      else if (retainsOperand(M, I))
        Retained.insert(From->Field);
    }
  };
  for (const Function &F : M.Functions)
    for (const Block &B : F.Blocks)
      forEachInstruction(B, Visit);
  for (const auto &[To, From] : Copies) {
    Copied.insert(To);
    Copied.insert(From);
    // The retain may be made under the object's other name.
    if (Retained.contains(To) || Retained.contains(From)) {
      Retained.insert(To);
      Retained.insert(From);
    }
  }
}

} // namespace cllint::program
