#include "assumptions/Aliases.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/FormatVariadic.h"

namespace cllint::assumptions {

using namespace ir;

namespace {

void makeOrdinary(Instruction &I, Operand Callee) {
  const bool ReturnsStatus = I.api().returnsStatus();
  I.Ty = ReturnsStatus                            ? Type{.Size = 4}
         : I.api().Makes != api::ObjectKind::None ? Type{Type::Handle, I.api().Makes}
                                                  : Type{Type::Pointer};
  I.HasStatus &= ReturnsStatus;
  I.Does = Opcode::Call;
  I.ApiIndex = 0;
  I.Spelling = 0;
  I.Operands.insert(I.Operands.begin(), Callee);
  I.Rewrites.clear();
  for (Argument &Each : I.Arguments)
    Each.Plays = api::Role::Number;
}

} // namespace

void resolveAliases(Module &Program) {
  const llvm::DenseSet<TextId> Bound(Program.BoundPointers.begin(), Program.BoundPointers.end());
  llvm::DenseMap<TextId, TextId> Sentences;
  const auto Resolve = [&](Instruction &I) {
    const bool IsNamesake = std::exchange(I.From, Origin::Direct) == Origin::Namesake;
    const Operand Callee = I.Operands.pop_back_val();
    if (Bound.contains(std::exchange(I.Field, 0)))
      return;
    if (!IsNamesake ||
        (Callee.Is == Operand::Function && !Program.Functions[Callee.Index].Blocks.empty()))
      return makeOrdinary(I, Callee);
    const auto [Sentence, IsNew] = Sentences.try_emplace(I.Spelling, Program.Texts.size());
    if (IsNew)
      Program.Texts.push_back(llvm::formatv("'{0}' is taken for {1} by its name and its signature",
                                            Program.Texts[I.Spelling], I.api().Name));
    Program.Assumptions[I.Where] = Sentence->second;
  };
  for (Function &F : Program.Functions)
    for (Block &B : F.Blocks)
      for (Instruction &I : B.Code)
        if (I.From >= Origin::Namesake)
          Resolve(I);
}

} // namespace cllint::assumptions
