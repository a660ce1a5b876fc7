#include "ir/Agreement.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::ir {
namespace {

/// The flags of the creation that a stored value comes straight from.
std::optional<uint64_t> createdWith(Operand Stored, llvm::ArrayRef<Instruction> Before) {
  for (const Instruction &I : llvm::reverse(Before)) {
    if (I.Does == Opcode::Done || Stored.Is != Operand::Register)
      break;
    if (I.Result != Stored.Index || I.Does != Opcode::Api || I.api().has(api::Role::Parent))
      continue;
    for (const auto &[Given, Value] : llvm::zip_equal(I.Arguments, I.Operands))
      if (Given.Plays == api::Role::MemoryFlags && Value.Is == Operand::Constant && !Given.Logical)
        return Value.Offset;
  }
  return std::nullopt;
}

} // namespace

llvm::DenseMap<TextId, AgreedFlags> agreeOnFields(const Module &M) {
  llvm::DenseMap<TextId, AgreedFlags> Agreed;
  std::vector<TextId> Open = M.OpenFields;
  for (const Function &F : M.Functions) {
    for (const Block &B : F.Blocks) {
      for (const auto &[At, I] : llvm::enumerate(B.Code)) {
        if (I.Does != Opcode::Store || !I.Field || I.Operands[1].isConstant(0))
          continue;
        if (const auto Flags = createdWith(I.Operands[1], llvm::ArrayRef(B.Code).take_front(At))) {
          Agreed[I.Field].Ones &= *Flags;
          Agreed[I.Field].Zeros &= ~*Flags;
        } else {
          Open.push_back(I.Field);
        }
      }
    }
  }
  for (const TextId Field : Open)
    Agreed.erase(Field);
  return Agreed;
}

} // namespace cllint::ir
