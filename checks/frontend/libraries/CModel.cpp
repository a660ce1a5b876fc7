// The C library: what it allocates, frees, reads and writes.
#include "frontend/libraries/Models.h"

#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Spelling.h"
#include "support/Printf.h"

using namespace clang;

namespace cllint::frontend {
namespace {

/// The variable arguments that a literal `printf` format prints as strings, counted from 0.
llvm::SmallVector<size_t, 4> printedStrings(const Expr &Format) {
  const auto *Literal = dyn_cast<StringLiteral>(Format.IgnoreParenCasts());
  // A wide format has the same conversions as a narrow one.
  std::string Narrow;
  for (unsigned At = 0; Literal && At < Literal->getLength(); ++At)
    Narrow += static_cast<char>(std::min(Literal->getCodeUnit(At), 127U));
  llvm::SmallVector<size_t, 4> Found;
  for (const Conversion &Each : conversionsIn(Narrow))
    if (Each.Letter == 's')
      Found.push_back(Each.Argument);
  return Found;
}

/// Accesses through each pointer argument, as its parameter's type or the format suggests.
void touchArguments(Lowering &L, const CallSite &Site, bool Prints, ArrayRef<Operand> Values) {
  const unsigned Fixed = Site.Callee->getNumParams();
  llvm::SmallVector<size_t, 4> Strings;
  if (Prints && Fixed && Fixed <= Values.size())
    Strings = printedStrings(*Site.Arguments[Fixed - 1]);
  for (const auto &[Index, Argument] : llvm::enumerate(Site.Arguments)) {
    const QualType Type = Argument->getType();
    const Operand At = Values[Index];
    if (!Type->isPointerType() || At.Is == Operand::String || At.Is == Operand::Constant)
      continue;
    if (Index >= Fixed && Prints) {
      if (llvm::is_contained(Strings, Index - Fixed))
        L.access(Opcode::Read, Argument, At);
    } else if (Type->getPointeeType().isConstQualified()) {
      L.access(Opcode::Read, Argument, At);
    } else if (plainName(Type->getPointeeType()->getAsRecordDecl()) != "_IO_FILE") {
      L.access(Opcode::Write, Argument, At);
    }
  }
}

std::optional<Operand> lowerMemory(Lowering &L, const CallSite &Site, CCall Does,
                                   ArrayRef<Operand> Values) {
  Emitter &Code = L.Code;
  switch (Does) {
  case CCall::Allocate:
    return Code.allocate(Values[0]);
  case CCall::AllocateAligned:
    return Code.allocate(Values[1]);
  case CCall::Reallocate: {
    const Operand Block = Code.allocate(Values[1], Values[0]);
    Code.last().Spelling = L.Module.text(spell(Site.Arguments[0]));
    return Block;
  }
  case CCall::AllocateZeros: {
    const Operand Bytes =
        Code.compute(Operator::Multiply, Values[0], Values[1], L.Module.sizeType());
    const Operand Block = Code.allocate(Bytes);
    Code.emit(Opcode::Zero, {Block, Bytes});
    return Block;
  }
  case CCall::AllocateInto:
    Code.store(Values[0], Code.allocate(Values[2]), Address);
    return Null;
  case CCall::Free:
    L.deallocate(Site.Arguments[0], Values[0]);
    return Operand{};
  case CCall::CopyBytes: {
    // The accesses carry the names; the copy itself only moves values.
    L.access(Opcode::Read, Site.Arguments[1], Values[1], Values[2]);
    const ir::TextId Target = L.Module.text(spell(Site.Arguments[0]));
    ir::Instruction &Copy = Code.emit(Opcode::Copy, Values.take_front(3));
    Copy.Spelling = Target;
    Copy.From = ir::Origin::Implicit;
    return Values[0];
  }
  case CCall::FillBytes:
    L.access(Values[1].isConstant(0) ? Opcode::Zero : Opcode::Write, Site.Arguments[0], Values[0],
             Values[2]);
    return Values[0];
  case CCall::ZeroBytes:
    L.access(Opcode::Zero, Site.Arguments[0], Values[0], Values[1]);
    return Operand{};
  // A va_list is a cursor into the words that the engine lays out for the call.
  case CCall::StartArguments:
    Code.store(Values[0], Code.load(L.variableArguments(), Address), Address);
    return Operand{};
  case CCall::CopyArguments:
    Code.store(Values[0], Code.load(Values[1], Address), Address);
    return Operand{};
  case CCall::EndArguments:
    return Operand{};
  case CCall::Hint:
    return Values[0];
  default:
    return std::nullopt;
  }
}

bool isWritable(const Expr *String) {
  const QualType Type = String->IgnoreParenImpCasts()->getType();
  return !(Type->isPointerType() ? Type->getPointeeType() : Type).isConstQualified();
}

/// Any other call is harmless, but may pass a string on. The string is worked out before the call's
/// own write wipes what the target held.
Operand lowerOther(Lowering &L, const CallSite &Site, CCall Does, ArrayRef<Operand> Values) {
  using enum ir::TextStep;
  Emitter &Code = L.Code;
  std::optional<Operand> Stored, Returned;
  switch (Does) {
  case CCall::CopyString:
    Stored =
        Values.size() > 2 ? Code.text(Cut, {Values[1], Values[2]}) : Code.text(Join, Values[1]);
    break;
  case CCall::AppendString:
    Stored = Code.text(Join, Values.take_front(2));
    break;
  case CCall::PrintToString:
    if (const unsigned Fixed = Site.Callee->getNumParams(); Fixed && Fixed <= Values.size())
      Stored = Code.text(Format, Values.drop_front(Fixed - 1));
    break;
  case CCall::Search:
    // The program may write through the result.
    if (isWritable(Site.Arguments[0]))
      Stored = Operand{};
    break;
  case CCall::ReadFile:
    Stored = Code.text(Join, Values[3]);
    break;
  case CCall::OpenFile:
    Returned = Code.text(File, Values[0]);
    break;
  case CCall::DuplicateString:
    Returned =
        Code.text(Join, Values.size() > 1 ? Code.text(Cut, {Values[0], Values[1]}) : Values[0]);
    break;
  default:
    break;
  }
  touchArguments(L, Site, Does == CCall::Print || Does == CCall::PrintToString, Values);
  if (Does == CCall::MeasureString)
    return Code.text(Length, Values[0]);
  const Operand Result = L.emitCall(Site, Values);
  if (Stored || Returned)
    Code.text(Does == CCall::ReadFile ? Fill : Put,
              {Stored ? Values[0] : Result, Stored ? *Stored : *Returned});
  return Result;
}

} // namespace

std::optional<Operand> lowerCLibrary(Lowering &L, const CallSite &Site) {
  if (!inCLibrary(*Site.Callee))
    return std::nullopt;
  if (Expr::EvalResult Result; Site.Callee->getBuiltinID() && !Site.Call->isValueDependent() &&
                               Site.Call->EvaluateAsInt(Result, L.Module.Context))
    return integer(Result.Val.getInt());
  const auto Values = L.lowerArguments(Site);
  L.locate(Site.Call);
  const CCall Does = classifyCCall(*Site.Call, L.Module.Context);
  if (const std::optional<Operand> Result = lowerMemory(L, Site, Does, Values))
    return Result;
  return lowerOther(L, Site, Does, Values);
}

} // namespace cllint::frontend
