#include "program/ArgumentSettings.h"

#include "ir/Inspect.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

namespace cllint::program {

using namespace ir;

namespace {

using api::Role;

/// By function, whether it or a callee sets an argument of some kernel.
std::vector<bool> findSetters(const Module &M, const CallGraph &Graph) {
  std::vector<bool> Sets(M.Functions.size());
  for (const uint32_t F : llvm::reverse(Graph.TopDown))
    Sets[F] = llvm::any_of(Graph.Callees[F], [&](uint32_t Callee) { return Sets[Callee]; }) ||
              llvm::any_of(M.Functions[F].Blocks, [](const Block &B) {
                return llvm::any_of(
                    B.Code, [](const Instruction &I) { return does(I, api::Action::SetArgument); });
              });
  return Sets;
}

/// True if every path to the call has stored a new object in the field.
bool followsCreation(const Function &F, const Instruction &Call, TextId Field) {
  std::vector<bool> Seen(F.Blocks.size());
  for (std::vector<uint32_t> Waiting{0}; !Waiting.empty();) {
    const Block &B = F.Blocks[Waiting.back()];
    Waiting.pop_back();
    const auto First = llvm::find_if(B.Code, [&](const Instruction &I) {
      return &I == &Call ||
             (I.Does == Opcode::Store && I.Field == Field && !I.Operands[1].isConstant(0));
    });
    if (First != B.Code.end() && &*First == &Call)
      return false;
    for (const uint32_t Next : B.Successors)
      if (First == B.Code.end() && !Seen[Next]) {
        Seen[Next] = true;
        Waiting.push_back(Next);
      }
  }
  return true;
}

bool isUsedAgain(Operand Stored, llvm::ArrayRef<Instruction> After) {
  return Stored.Is == Operand::Register &&
         llvm::any_of(After.take_until([](const Instruction &I) { return I.Does == Opcode::Done; }),
                      [&](const Instruction &I) {
                        return I.Does != Opcode::Compute && llvm::is_contained(I.Operands, Stored);
                      });
}

} // namespace

ArgumentSettings::ArgumentSettings(const Module &M, const CallGraph &Graph) {
  const std::vector<bool> Sets = findSetters(M, Graph);
  // The kernels whose arguments may be set by calls that do not name them.
  llvm::DenseSet<TextId> Loose(M.OpenFields.begin(), M.OpenFields.end());
  std::map<std::pair<TextId, int64_t>, std::vector<FixedArgument>> Calls;
  for (const Function &F : M.Functions) {
    const auto Visit = [&](const Instruction &I, LoadFinder LoadOf) {
      const bool Inspects = I.Does == Opcode::Call && I.Operands[0].Is == Operand::Function &&
                            !M.Functions[I.Operands[0].Index].Blocks.empty() &&
                            !Sets[I.Operands[0].Index];
      if (I.Does != Opcode::Api && I.Does != Opcode::Compute && !Inspects)
        for (const Operand Each : I.Operands)
          if (const Instruction *From = LoadOf(Each); From && From->Field)
            Loose.insert(From->Field);
      // Its arguments may have been set through the variable that it comes from.
      if (I.Does == Opcode::Store && I.Field && LoadOf(I.Operands[1]))
        Loose.insert(I.Field);
      const Instruction *Kernel =
          does(I, api::Action::SetArgument) ? LoadOf(argument(I, Role::Kernel)) : nullptr;
      if (!Kernel || !Kernel->Field)
        return;
      const Operand Index = argument(I, Role::ArgumentIndex);
      const Argument *Value = I.find(Role::ArgumentValue);
      if (Index.Is != Operand::Constant)
        Loose.insert(Kernel->Field);
      Calls[{Kernel->Field, Index.Offset}].push_back(
          {Kernel->Field, Value ? Value->Field : 0, Index.Offset, &F, &I});
    };
    for (const Block &B : F.Blocks) {
      forEachInstruction(B, Visit);
      // In `copy = field = clCreateKernel(...)`, the kernel gets a second name without a load.
      for (const auto &[At, I] : llvm::enumerate(B.Code))
        if (I.Does == Opcode::Store && I.Field &&
            isUsedAgain(I.Operands[1], llvm::ArrayRef(B.Code).drop_front(At + 1)))
          Loose.insert(I.Field);
    }
  }
  for (const auto &[Place, All] : Calls) {
    if (Loose.contains(Place.first))
      continue;
    Indexes[Place.first].insert(Place.second);
    if (llvm::all_of(All, [&](const FixedArgument &Each) {
          return Each.Buffer && Each.Buffer == All.front().Buffer &&
                 followsCreation(*Each.In, *Each.Call, Each.Buffer);
        }))
      Fixed.push_back(All.front());
  }
}

} // namespace cllint::program
