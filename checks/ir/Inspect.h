// Small patterns in straight-line code, for the passes that look at the IR without running it.
#pragma once

#include "ir/IR.h"
#include "llvm/ADT/DenseMap.h"

namespace cllint::ir {

/// Gives the load that an operand comes from, or null.
using LoadFinder = llvm::function_ref<const Instruction *(Operand)>;

inline void forEachInstruction(const Block &B,
                               llvm::function_ref<void(const Instruction &, LoadFinder)> Each) {
  llvm::SmallDenseMap<uint32_t, const Instruction *, 8> Loaded;
  const auto LoadOf = [&](Operand Op) {
    return Op.Is == Operand::Register ? Loaded.lookup(Op.Index) : nullptr;
  };
  for (const Instruction &I : B.Code) {
    Each(I, LoadOf);
    if (I.Does == Opcode::Done)
      Loaded.clear();
    else if (I.Does == Opcode::Load)
      Loaded[I.Result] = &I;
  }
}

/// Unknown if the call has no such argument.
inline Operand argument(const Instruction &Call, api::Role Plays) {
  const Argument *Given = Call.find(Plays);
  return Given ? Call.Operands[Given - Call.Arguments.data()] : Operand();
}

inline bool does(const Instruction &I, api::Action Action) {
  return I.Does == Opcode::Api && I.api().Does == Action;
}

} // namespace cllint::ir
