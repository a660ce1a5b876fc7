#include "ir/Habits.h"

#include "llvm/ADT/STLExtras.h"
#include <map>

namespace cllint::ir {
namespace {

using api::Role;

/// Calls `Each` on every instruction, with a way to find the load that an operand comes from.
using Loads = llvm::function_ref<const Instruction *(Operand)>;
void forEachInstruction(const Block &B, llvm::function_ref<void(const Instruction &, Loads)> Each) {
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

Operand argument(const Instruction &Call, Role Plays) {
  const Argument *Given = Call.find(Plays);
  return Given ? Call.Operands[Given - Call.Arguments.data()] : Operand();
}

bool does(const Instruction &I, api::Action Action) {
  return I.Does == Opcode::Api && I.api().Does == Action;
}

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

} // namespace

llvm::DenseSet<uint32_t> findBorrowers(const Module &M) {
  llvm::DenseSet<uint32_t> Found;
  const auto Unmaps = [](const Instruction &I) { return does(I, api::Action::Unmap); };
  for (const Function &F : M.Functions) {
    for (const Block &B : F.Blocks) {
      if (llvm::none_of(B.Code, Unmaps))
        continue;
      std::vector<std::pair<Operand, uint32_t>> Given;
      forEachInstruction(B, [&](const Instruction &I, Loads LoadOf) {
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

std::vector<FixedArgument> findFixedArguments(const Module &M, const CallGraph &Graph) {
  const std::vector<bool> Sets = findSetters(M, Graph);
  // The kernels whose arguments may be set by calls that do not name them.
  llvm::DenseSet<TextId> Loose(M.OpenFields.begin(), M.OpenFields.end());
  std::map<std::pair<TextId, int64_t>, std::vector<FixedArgument>> Calls;
  for (const Function &F : M.Functions) {
    const auto Visit = [&](const Instruction &I, Loads LoadOf) {
      const bool Inspects = I.Does == Opcode::Call && I.Operands[0].Is == Operand::Function &&
                            !M.Functions[I.Operands[0].Index].Blocks.empty() &&
                            !Sets[I.Operands[0].Index];
      if (I.Does != Opcode::Api && I.Does != Opcode::Compute && !Inspects)
        for (const Operand Each : I.Operands)
          if (const Instruction *From = LoadOf(Each); From && From->Field)
            Loose.insert(From->Field);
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
    for (const Block &B : F.Blocks)
      forEachInstruction(B, Visit);
  }
  std::vector<FixedArgument> Found;
  for (const auto &[Slot, All] : Calls)
    if (!Loose.contains(Slot.first) && llvm::all_of(All, [&](const FixedArgument &Each) {
          return Each.Buffer && Each.Buffer == All.front().Buffer &&
                 followsCreation(*Each.In, *Each.Call, Each.Buffer);
        }))
      Found.push_back(All.front());
  return Found;
}

} // namespace cllint::ir
