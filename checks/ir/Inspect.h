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

/// True if the rest of its statement uses the result of one of the block's instructions.
inline bool isUsed(const Block &In, const Instruction &I) {
  const auto Reads = [&](Operand Op) { return Op.Is == Operand::Register && Op.Index == I.Result; };
  for (const Instruction &Later : llvm::drop_begin(In.Code, &I - In.Code.data() + 1))
    if (Later.Does == Opcode::Done || llvm::any_of(Later.Operands, Reads))
      return Later.Does != Opcode::Done;
  return Reads(In.Condition);
}

inline bool does(const Instruction &I, api::Action Action) {
  return I.Does == Opcode::Api && I.api().Does == Action;
}

} // namespace cllint::ir
