#include "assumptions/Intent.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::assumptions {

using namespace ir;

namespace {

bool storesNegative(const Instruction &I) {
  return I.Does == Opcode::Store && I.Ty.Is == Type::Signed &&
         I.Operands[1].Is == Operand::Constant && I.Operands[1].Offset < 0;
}

/// The block must not do any OpenCL work first.
bool returnsNegative(const Function &F, const Block &B) {
  // The variable, and then the register, that holds the constant.
  Operand Holder;
  for (const Instruction &I : B.Code) {
    if (I.Does == Opcode::Api && I.From != Origin::Implicit)
      return false;
    if (I.Does == Opcode::Store && I.Operands[0] == Operand{Operand::Local, F.Result})
      return storesNegative(I) || (Holder.Is == Operand::Register && I.Operands[1] == Holder);
    if (storesNegative(I))
      Holder = I.Operands[0];
    else if (I.Does == Opcode::Load && Holder.Is == Operand::Local && I.Operands[0] == Holder)
      Holder = {Operand::Register, I.Result};
  }
  return false;
}

/// The block's only instruction, if that stores to a temporary.
const Instruction *onlyValue(const Function &F, const Block &B) {
  const auto Works = [](const Instruction &I) { return I.Does != Opcode::Done; };
  if (llvm::count_if(B.Code, Works) != 1)
    return nullptr;
  const Instruction &I = *llvm::find_if(B.Code, Works);
  const bool Stores = I.Does == Opcode::Store && I.Operands[0].Is == Operand::Local;
  return Stores && !F.Locals[I.Operands[0].Index].Name ? &I : nullptr;
}

} // namespace

bool onlyComplains(const Block &Body, const Block &Test) {
  return Body.Ends == Block::Jump && llvm::is_contained(Test.Successors, Body.Successors[0]) &&
         llvm::none_of(Body.Code, [](const Instruction &I) { return I.Does == Opcode::Api; });
}

bool asserts(const Module &Program, const Function &F, const Block &Test) {
  // In `if (failed) assert(0)`, the test is no part of the macro that the call comes from.
  const auto Fails = [&](const Instruction &I) {
    return I.Does == Opcode::Call && I.Operands[0].Is == Operand::Function &&
           Program.Texts[Program.Functions[I.Operands[0].Index].Name] == "__assert_fail" &&
           I.Where.Expansion && Test.Where.Expansion && I.Where.isSameUse(Test.Where);
  };
  return llvm::any_of(Test.Successors, [&](uint32_t Next) {
    return F.Blocks[Next].Ends == Block::Stop && llvm::any_of(F.Blocks[Next].Code, Fails);
  });
}

bool onlyPicksOut(const Function &F, const Block &Test, const Instruction &Comparison) {
  const Instruction *Last = &Test.Code.back();
  if (Test.Ends != Block::Branch ||
      Test.Condition != Operand{Operand::Register, Comparison.Result} ||
      std::any_of(&Comparison, Last, [](const Instruction &I) { return I.Does == Opcode::Done; }))
    return false;
  const Block &Equal = F.Blocks[Test.Successors[0]], &Otherwise = F.Blocks[Test.Successors[1]];
  return (Otherwise.Ends != Block::Stop || Equal.Ends == Block::Stop) &&
         !givesError(F, Otherwise, Equal);
}

bool givesError(const Function &F, const Block &Arm, const Block &Other) {
  const Instruction *Mine = onlyValue(F, Arm), *Theirs = onlyValue(F, Other);
  if (Mine && Theirs && Mine->Operands[0] == Theirs->Operands[0])
    return storesNegative(*Mine) && Theirs->Operands[1].isConstant(0);
  return returnsNegative(F, Arm) && !returnsNegative(F, Other);
}

bool onlyNamesFunction(const ir::Instruction &Call) {
  const auto NeedsValue = [](const ir::Argument &Each) {
    return api::objectOf(Each.Plays) != api::ObjectKind::None || Each.Plays == api::Role::Count;
  };
  // The calls on shared memory always have a result, and a missing header may hide a plain number.
  const bool IsDropped = Call.Result == ir::NoIndex ||
                         Call.api().Does == api::Action::SvmAllocate ||
                         Call.api().Does == api::Action::SvmFree;
  const auto IsFixed = [](const auto &Each) {
    const auto &[Given, Value] = Each;
    return Value.Is == ir::Operand::Constant || Given.Plays == api::Role::Number;
  };
  return Call.From == ir::Origin::Direct && IsDropped && llvm::any_of(Call.Arguments, NeedsValue) &&
         llvm::all_of(llvm::zip(Call.Arguments, Call.Operands), IsFixed);
}

} // namespace cllint::assumptions
