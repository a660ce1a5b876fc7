#include "program/Agreement.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::program {

using namespace ir;

namespace {

/// What is known of the creation that a stored value comes straight from.
std::optional<Agreed> created(Operand Stored, llvm::ArrayRef<Instruction> Before) {
  for (const Instruction &I : llvm::reverse(Before)) {
    if (I.Does == Opcode::Done || Stored.Is != Operand::Register)
      break;
    if (I.Result != Stored.Index || I.Does != Opcode::Api || I.api().has(api::Role::Parent))
      continue;
    for (const auto &[Given, Value] : llvm::zip_equal(I.Arguments, I.Operands)) {
      const auto Bits = static_cast<uint64_t>(Value.Offset);
      if (Given.Plays == api::Role::MemoryFlags && Value.Is == Operand::Constant && !Given.Logical)
        return Agreed{Bits, ~Bits};
      if (Given.Plays == api::Role::KernelName && Value.Is == Operand::String && !Value.Offset)
        return Agreed{0, 0, Value.Index, I.Where.File};
    }
  }
  return std::nullopt;
}

} // namespace

llvm::DenseMap<TextId, Agreed> agreeOnFields(const Module &M) {
  llvm::DenseMap<TextId, Agreed> Fields;
  std::vector<TextId> Open = M.OpenFields;
  for (const Function &F : M.Functions) {
    for (const Block &B : F.Blocks) {
      for (const auto &[At, I] : llvm::enumerate(B.Code)) {
        if (I.Does != Opcode::Store || !I.Field || I.Operands[1].isConstant(0))
          continue;
        const std::optional<Agreed> New =
            created(I.Operands[1], llvm::ArrayRef(B.Code).take_front(At));
        Agreed &All = Fields.try_emplace(I.Field, New.value_or(Agreed())).first->second;
        if (!New || New->Kernel != All.Kernel || New->File != All.File) {
          Open.push_back(I.Field);
        } else {
          All.Ones &= New->Ones;
          All.Zeros &= New->Zeros;
        }
      }
    }
  }
  for (const TextId Field : Open)
    Fields.erase(Field);
  return Fields;
}

} // namespace cllint::program
