#include "program/Agreement.h"

#include "assumptions/Loaders.h"
#include "ir/Inspect.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace cllint::program {

using namespace ir;

namespace {

std::optional<Agreed> loaded(const Module &M, const Instruction &Call) {
  if (const Operand Callee = Call.Operands[0];
      Callee.Is == Operand::Function && !M.Functions[Callee.Index].Blocks.empty())
    return std::nullopt;
  llvm::SmallVector<TextId, 2> Literals;
  for (const Operand &Each : Call.Operands)
    if (Each.Is == Operand::String && !Each.Offset)
      Literals.push_back(Each.Index);
  const auto Named = assumptions::kernelLoadedWith(
      llvm::map_to_vector(Literals, [&](TextId Each) { return llvm::StringRef(M.Texts[Each]); }));
  if (!Named)
    return std::nullopt;
  return Agreed{0, 0, Literals[Named->Name], Call.Where.File, Literals[Named->File]};
}

int64_t constantSize(const Instruction &Creation) {
  const Operand Size = argument(Creation, api::Role::Size);
  return Size.Is == Operand::Constant ? Size.Offset : 0;
}

/// What is known of the creation that a stored value comes straight from.
std::optional<Agreed> created(const Module &M, const Instruction &Store,
                              llvm::ArrayRef<Instruction> Before) {
  const Operand Stored = Store.Operands[1];
  for (const Instruction &I : llvm::reverse(Before)) {
    if (I.Does == Opcode::Done || Stored.Is != Operand::Register)
      break;
    if (I.Result == Stored.Index && I.Does == Opcode::Call &&
        Store.Ty.Object == api::ObjectKind::Kernel)
      return loaded(M, I);
    if (I.Result != Stored.Index || I.Does != Opcode::Api || I.api().has(api::Role::Parent))
      continue;
    for (const auto &[Given, Value] : llvm::zip_equal(I.Arguments, I.Operands)) {
      const auto Bits = static_cast<uint64_t>(Value.Offset);
      if (Given.Plays == api::Role::MemoryFlags && Value.Is == Operand::Constant && !Given.Logical)
        return Agreed{.Ones = Bits, .Zeros = ~Bits, .Size = constantSize(I)};
      if (Given.Plays == api::Role::KernelName && Value.Is == Operand::String && !Value.Offset)
        return Agreed{0, 0, Value.Index, I.Where.File};
    }
  }
  return std::nullopt;
}

/// Narrows what the earlier stores agree on, and gives false if nothing is left.
bool meet(Agreed &All, const Agreed &New) {
  All.Ones &= New.Ones;
  All.Zeros &= New.Zeros;
  All.Size = All.Size == New.Size ? All.Size : 0;
  return New.Kernel == All.Kernel && New.File == All.File && New.Source == All.Source;
}

/// What all the stores to a local agree on, if nothing else can change it.
std::optional<Agreed> heldBy(const Module &M, const Function &F, Operand Local) {
  if (Local.Is != Operand::Local || Local.Index < F.Parameters || Local.Offset)
    return std::nullopt;
  std::optional<Agreed> All;
  for (const Block &B : F.Blocks)
    for (const auto &[At, I] : llvm::enumerate(B.Code))
      for (const auto &[Position, Each] : llvm::enumerate(I.Operands)) {
        if (Each.Is != Operand::Local || Each.Index != Local.Index || I.Does == Opcode::Load ||
            I.Does == Opcode::End)
          continue;
        if (I.Does != Opcode::Store || Position != 0)
          return std::nullopt;
        if (I.Operands[1].isConstant(0))
          continue;
        const std::optional<Agreed> New = created(M, I, llvm::ArrayRef(B.Code).take_front(At));
        if (!New || (All && !meet(*All, *New)))
          return std::nullopt;
        All = All.value_or(*New);
      }
  return All;
}

} // namespace

llvm::DenseMap<TextId, Agreed> agreeOnFields(const Module &M) {
  llvm::DenseMap<TextId, Agreed> Fields;
  std::vector<TextId> Open = M.OpenFields;
  for (const Function &F : M.Functions)
    for (const Block &B : F.Blocks)
      forEachInstruction(B, [&](const Instruction &I, LoadFinder LoadOf) {
        if (I.Does != Opcode::Store || !I.Field || I.Operands[1].isConstant(0))
          return;
        const Instruction *Load = LoadOf(I.Operands[1]);
        const std::optional<Agreed> New =
            Load ? heldBy(M, F, Load->Operands[0]) : created(M, I, {B.Code.data(), &I});
        if (!New || !meet(Fields.try_emplace(I.Field, *New).first->second, *New))
          Open.push_back(I.Field);
      });
  for (const TextId Field : Open)
    Fields.erase(Field);
  return Fields;
}

} // namespace cllint::program
