// The C library: what it allocates, frees, reads and writes.
#include "frontend/Models.h"

#include "frontend/Recognize.h"
#include "frontend/Syntax.h"

using namespace clang;

namespace cllint::frontend {
namespace {

/// "memcpy" for `__builtin___memcpy_chk`.
StringRef baseName(const FunctionDecl &F) {
  StringRef Name = plainName(&F);
  Name.consume_front("__builtin_");
  if (Name.consume_back("_chk"))
    Name.consume_front("__");
  return Name;
}

/// The conversion letter for each argument that a printf format consumes.
std::string conversions(StringRef Format) {
  std::string Letters;
  for (size_t At = 0; (At = Format.find('%', At)) != StringRef::npos; ++At) {
    const size_t Letter = Format.find_first_of("%diouxXeEfFgGaAcspn", At + 1);
    if (Letter == StringRef::npos)
      break;
    Letters.append(Format.slice(At, Letter).count('*'), '*');
    if (Format[Letter] != '%')
      Letters += Format[Letter];
    At = Letter;
  }
  return Letters;
}

/// Accesses through each pointer argument, as its parameter's type or the format suggests.
void touchArguments(Lowering &L, const CallSite &Site, ArrayRef<Operand> Values) {
  const unsigned Fixed = Site.Callee->getNumParams();
  const bool Prints = baseName(*Site.Callee).contains("printf");
  std::string Letters;
  if (Prints && Fixed && Fixed <= Values.size())
    if (const auto *Format = dyn_cast<StringLiteral>(Site.Arguments[Fixed - 1]->IgnoreParenCasts()))
      Letters = conversions(Format->getBytes());
  for (const auto &[Index, Argument] : llvm::enumerate(Site.Arguments)) {
    const QualType Type = Argument->getType();
    const Operand At = Values[Index];
    if (!Type->isPointerType() || At.Is == Operand::String || At.Is == Operand::Constant)
      continue;
    if (Index >= Fixed && Prints) {
      if (Index - Fixed < Letters.size() && Letters[Index - Fixed] == 's')
        L.access(Opcode::Read, Argument, At);
    } else if (Type->getPointeeType().isConstQualified()) {
      L.access(Opcode::Read, Argument, At);
    } else if (plainName(Type->getPointeeType()->getAsRecordDecl()) != "_IO_FILE") {
      L.access(Opcode::Write, Argument, At);
    }
  }
}

std::optional<Operand> lowerMemory(Lowering &L, const CallSite &Site, ArrayRef<Operand> Values) {
  const StringRef Name = baseName(*Site.Callee);
  const auto Is = [&](size_t Least, std::initializer_list<StringRef> Names) {
    return Values.size() >= Least && llvm::is_contained(Names, Name);
  };
  Emitter &Code = L.Code;
  if (Is(1, {"malloc", "valloc", "alloca", "_aligned_malloc", "_mm_malloc"}))
    return Code.allocate(Values[0]);
  if (Is(2, {"aligned_alloc", "memalign"}))
    return Code.allocate(Values[1]);
  if (Is(2, {"realloc"})) {
    const Operand Block = Code.allocate(Values[1], Values[0]);
    Code.last().Spelling = L.Module.text(spell(Site.Arguments[0]));
    return Block;
  }
  if (Is(2, {"calloc"})) {
    const Operand Bytes = Code.compute(Operator::Multiply, Values[0], Values[1], Count);
    const Operand Block = Code.allocate(Bytes);
    Code.emit(Opcode::Zero, {Block, Bytes});
    return Block;
  }
  if (Is(3, {"posix_memalign"})) {
    Code.store(Values[0], Code.allocate(Values[2]), Address);
    return Operand::constant(0);
  }
  if (Is(1, {"free", "_aligned_free", "_mm_free"})) {
    L.deallocate(Site.Arguments[0], Values[0]);
    return Operand{};
  }
  if (Is(3, {"memcpy", "memmove"})) {
    // The accesses carry the names; the copy itself only moves values.
    L.access(Opcode::Read, Site.Arguments[1], Values[1], Values[2]);
    const ir::TextId Target = L.Module.text(spell(Site.Arguments[0]));
    ir::Instruction &Copy = Code.emit(Opcode::Copy, Values.take_front(3));
    Copy.Spelling = Target;
    Copy.From = ir::Origin::Implicit;
    return Values[0];
  }
  if (Is(3, {"memset"})) {
    L.access(Values[1].isConstant(0) ? Opcode::Zero : Opcode::Write, Site.Arguments[0], Values[0],
             Values[2]);
    return Values[0];
  }
  if (Is(2, {"bzero"})) {
    L.access(Opcode::Zero, Site.Arguments[0], Values[0], Values[1]);
    return Operand{};
  }
  // The list is a cursor into the words that the engine lays out for the call.
  if (Is(1, {"va_start", "c23_va_start"})) {
    Code.store(Values[0], Code.load(L.variableArguments(), Address), Address);
    return Operand{};
  }
  if (Is(2, {"va_copy"})) {
    Code.store(Values[0], Code.load(Values[1], Address), Address);
    return Operand{};
  }
  if (Is(1, {"va_end"}))
    return Operand{};
  if (Is(1, {"expect", "expect_with_probability", "assume_aligned"}))
    return Values[0];
  return std::nullopt;
}

bool isWritable(const Expr *String) {
  const QualType Type = String->IgnoreParenImpCasts()->getType();
  return !(Type->isPointerType() ? Type->getPointeeType() : Type).isConstQualified();
}

/// Any other call is harmless, but may pass a string on. The string is worked out before the call's
/// own write wipes what the target held.
Operand lowerOther(Lowering &L, const CallSite &Site, ArrayRef<Operand> Values) {
  using enum ir::TextStep;
  const StringRef Name = baseName(*Site.Callee);
  const auto Is = [&](size_t Least, std::initializer_list<StringRef> Names) {
    return Values.size() >= Least && llvm::is_contained(Names, Name);
  };
  Emitter &Code = L.Code;
  std::optional<Operand> Stored, Returned;
  if (Is(2, {"strcpy", "strncpy", "strlcpy"}))
    Stored =
        Values.size() > 2 ? Code.text(Cut, {Values[1], Values[2]}) : Code.text(Join, Values[1]);
  else if (Is(2, {"strcat"}))
    Stored = Code.text(Join, Values.take_front(2));
  else if (Is(2, {"sprintf", "snprintf"}) && Site.Callee->getNumParams() <= Values.size())
    Stored = Code.text(Format, Values.drop_front(Site.Callee->getNumParams() - 1));
  else if (Is(2, {"strchr", "strrchr", "strstr", "strpbrk", "memchr"}) &&
           isWritable(Site.Arguments[0]))
    Stored = Operand{}; // The program may write through the result.
  else if (Is(4, {"fread"}))
    Stored = Code.text(Join, Values[3]);
  else if (Is(2, {"fopen", "open"}))
    Returned = Code.text(File, Values[0]);
  else if (Is(1, {"strdup"}))
    Returned = Code.text(Join, Values[0]);
  touchArguments(L, Site, Values);
  if (Is(1, {"strlen"}))
    return Code.text(Length, Values[0]);
  const Operand Result = L.emitCall(Site, Values);
  if (Stored || Returned)
    Code.text(Put, {Stored ? Values[0] : Result, Stored ? *Stored : *Returned});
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
  if (const std::optional<Operand> Result = lowerMemory(L, Site, Values))
    return Result;
  return lowerOther(L, Site, Values);
}

} // namespace cllint::frontend
