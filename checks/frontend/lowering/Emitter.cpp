#include "frontend/lowering/Emitter.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::frontend {
namespace {

bool names(Operand Op, uint32_t Register) {
  return Op.Is == Operand::Register && Op.Index == Register;
}

bool uses(llvm::ArrayRef<ir::Instruction> Code, uint32_t Register) {
  return llvm::any_of(Code, [&](const ir::Instruction &I) {
    return llvm::any_of(I.Operands, [&](Operand Op) { return names(Op, Register); });
  });
}

} // namespace

uint32_t Emitter::addBlock() {
  F.Blocks.emplace_back();
  Statements.emplace_back();
  return F.Blocks.size() - 1;
}

void Emitter::beginStatement(uint32_t Block) {
  Here = {Block, static_cast<uint32_t>(Statements[Block].size())};
  Statements[Block].emplace_back();
}

void Emitter::endBlock(ir::Block::Ending How, llvm::ArrayRef<uint32_t> Successors,
                       Operand Condition) {
  ir::Block &B = F.Blocks[Here.Block];
  B.Ends = How;
  B.Successors.assign(Successors.begin(), Successors.end());
  B.Condition = Condition;
  B.Where = Where;
}

void Emitter::finish() {
  for (auto [B, InBlock] : llvm::zip_equal(F.Blocks, Statements)) {
    for (Statement &S : InBlock) {
      if (S.Code.empty())
        continue;
      // The last statement stays open, since the block's condition may be in its registers.
      if (!B.Code.empty())
        B.Code.push_back({.Does = Opcode::Done, .Where = B.Code.back().Where});
      for (ir::Instruction &I : S.Code)
        if (I.HasStatus && !uses(S.Code, I.Result) &&
            !(&S == &InBlock.back() && names(B.Condition, I.Result)))
          I.Result = ir::NoIndex;
      std::ranges::move(S.Code, std::back_inserter(B.Code));
      if (!S.Temporaries.empty()) {
        B.Code.push_back({.Does = Opcode::End, .Where = B.Code.back().Where});
        B.Code.back().Operands.append(S.Temporaries);
      }
    }
  }
}

Operand Emitter::addLocal(ir::TextId Name, ir::Type Ty, int64_t Size) {
  F.Locals.push_back({Name, Ty, Size});
  return {Operand::Local, static_cast<uint32_t>(F.Locals.size() - 1)};
}

Operand Emitter::addTemporary(int64_t Size) {
  const Operand Local = addLocal(0, {}, Size);
  endWithStatement(Local);
  return Local;
}

void Emitter::keep(Operand Temporary) { llvm::erase(current().Temporaries, Temporary); }
void Emitter::keepTemporaries() { current().Temporaries.clear(); }
void Emitter::endWithStatement(Operand Local) { current().Temporaries.push_back(Local); }

ir::Instruction &Emitter::emit(Opcode Does, llvm::ArrayRef<Operand> Operands) {
  const bool Throws = Does == Opcode::Throw || Does == Opcode::Dispatch ||
                      (Does == Opcode::Call && Operands.front().Is != Operand::Unknown);
  const uint32_t Next = Throws ? Landing() : ir::NoIndex;
  ir::Instruction &I = current().Code.emplace_back();
  I.Does = Does;
  I.Landing = Next;
  I.Where = Where;
  I.Operands.assign(Operands.begin(), Operands.end());
  return I;
}

Operand Emitter::result(ir::Instruction &I) {
  I.Result = current().Registers++;
  return {Operand::Register, I.Result};
}

Operand Emitter::load(Operand From, ir::Type Ty, ir::TextId Spelling) {
  ir::Instruction &I = emit(Opcode::Load, From);
  I.Ty = Ty;
  I.Spelling = Spelling;
  return result(I);
}

void Emitter::store(Operand To, Operand Value, ir::Type Ty, ir::TextId Spelling) {
  ir::Instruction &I = emit(Opcode::Store, {To, Value});
  I.Ty = Ty;
  I.Spelling = Spelling;
}

Operand Emitter::compute(Operator Op, Operand Left, Operand Right, ir::Type Ty) {
  if (int64_t Folded = 0; Left.Is == Operand::Constant && Right.Is == Operand::Constant &&
                          ir::fold(Op, Left.Offset, Right.Offset, Ty, Folded))
    return Operand::constant(Folded);
  ir::Instruction &I = emit(Opcode::Compute, {Left, Right});
  I.Op = Op;
  I.Ty = Ty;
  return result(I);
}

Operand Emitter::opaque(int32_t Which, Operand Left, Operand Right, ir::Type Ty) {
  ir::Instruction &I = emit(Opcode::Compute, {Left, Right});
  I.Op = Operator::Opaque;
  I.OpaqueKind = Which;
  I.Ty = Ty;
  return result(I);
}

Operand Emitter::convert(Operand Value, ir::Type To) {
  if (Value.Is == Operand::Constant)
    return Operand::constant(ir::wrap(Value.Offset, To));
  if (To.Is == ir::Type::Bool)
    return compute(Operator::NotEqual, Value, Operand::constant(0), {});
  if (To.Size >= 8)
    return Value;
  ir::Instruction &I = emit(Opcode::Convert, Value);
  I.Ty = To;
  return result(I);
}

Operand Emitter::index(Operand Base, Operand Index, Operand ElementSize, int64_t Length) {
  if (int64_t Bytes = 0; Index.Is == Operand::Constant && ElementSize.Is == Operand::Constant &&
                         ir::fold(Operator::Multiply, Index.Offset, ElementSize.Offset, {}, Bytes))
    return Base + Bytes;
  ir::Instruction &I = emit(Opcode::Index, {Base, Index, ElementSize});
  I.ArrayLength = Length;
  return result(I);
}

Operand Emitter::select(Operand Condition, Operand Then, Operand Else) {
  if (Condition.Is == Operand::Constant)
    return Condition.Offset ? Then : Else;
  return result(emit(Opcode::Select, {Condition, Then, Else}));
}

Operand Emitter::allocate(Operand Bytes, Operand Existing) {
  return result(emit(Opcode::Allocate, {Bytes, Existing}));
}

void Emitter::call(Operand Callee, llvm::ArrayRef<Operand> Arguments) {
  ir::Instruction &I = emit(Opcode::Call, Callee);
  I.Operands.append(Arguments.begin(), Arguments.end());
  I.Arguments.resize(Arguments.size());
}

Operand Emitter::text(ir::TextStep Step, llvm::ArrayRef<Operand> Operands) {
  ir::Instruction &I = emit(Opcode::Text, Operands);
  I.Step = Step;
  return I.changesText() ? Operand{} : result(I);
}

void Emitter::end(Operand Local) {
  std::vector<ir::Instruction> &Code = current().Code;
  if (Code.empty() || Code.back().Does != Opcode::End || Code.back().Where != Where)
    emit(Opcode::End, Local);
  else
    Code.back().Operands.push_back(Local);
}

} // namespace cllint::frontend
