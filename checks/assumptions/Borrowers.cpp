#include "assumptions/Borrowers.h"

#include "ir/Inspect.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::assumptions {

using namespace ir;
using api::Role;

llvm::DenseSet<uint32_t> findBorrowers(const Module &M) {
  llvm::DenseSet<uint32_t> Found;
  const auto Unmaps = [](const Instruction &I) { return does(I, api::Action::Unmap); };
  for (const Function &F : M.Functions) {
    for (const Block &B : F.Blocks) {
      if (llvm::none_of(B.Code, Unmaps))
        continue;
      std::vector<std::pair<Operand, uint32_t>> Given;
      forEachInstruction(B, [&](const Instruction &I, LoadFinder LoadOf) {
        if (I.Does == Opcode::Store)
          llvm::erase_if(Given, [&](const auto &Each) { return Each.first == I.Operands[0]; });
        if (I.Does == Opcode::Call && I.Operands[0].Is == Operand::Function)
          for (const Operand Each : I.Operands)
            if (const Instruction *From = LoadOf(Each);
                From && From->Operands[0].Is == Operand::Local)
              Given.emplace_back(From->Operands[0], I.Operands[0].Index);
        if (const Instruction *From =
                Unmaps(I) ? LoadOf(argument(I, Role::MappedPointer)) : nullptr)
          for (const auto &[Variable, Callee] : Given)
            if (Variable == From->Operands[0])
              Found.insert(Callee);
      });
    }
  }
  return Found;
}

} // namespace cllint::assumptions
