// The ways in which C++ puts a kernel's source or its options together. A std::string is a pointer
// to its text; a stream holds a text, as a buffer of characters does.
#include "frontend/libraries/Models.h"

#include "frontend/matchers/Declarations.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace cllint::frontend {
namespace {

using enum ir::TextStep;

StringRef classOf(const Expr *E) { return standardName(E->getType()->getAsCXXRecordDecl()); }
bool isString(const Expr *E) { return classOf(E) == "basic_string"; }
bool isCharacters(const Expr *E) {
  return E->getType()->isPointerType() && E->getType()->getPointeeType()->isCharType();
}

class StringModel {
public:
  StringModel(Lowering &L, const CallSite &Site)
      : L(L), Code(L.Code), Site(Site), This(Site.This.value_or(Operand{})), Given(Site.Arguments) {
    while (!Given.empty() && isa<CXXDefaultArgExpr>(Given.back()))
      Given = Given.drop_back();
  }

  std::optional<Operand> lower(StandardCall Does) {
    switch (Does) {
    case StandardCall::Concatenate:
      return concatenate();
    case StandardCall::ToString:
      if (!Given[0]->getType()->isIntegerType())
        return std::nullopt;
      return assign(Site.Destination, Code.text(Format, {literal("%d"), L.value(Given[0])}));
    case StandardCall::StringSet:
    case StandardCall::StringAppend:
      if (const std::optional<Operand> New = source())
        return Does == StandardCall::StringSet ? assign(This, *New)
                                               : assign(This, {Code.load(This, Address), *New});
      return std::nullopt;
    case StandardCall::StringDestroy:
      if (This.Is == Operand::Local)
        Code.text(Lend, {Null, This});
      return Operand{};
    case StandardCall::StringLength:
      return length();
    case StandardCall::StringEmpty:
      return Code.compute(Operator::Equal, length(), Null, L.Module.sizeType());
    case StandardCall::StringCharacters:
      return characters();
    case StandardCall::VectorConstruct:
      if (!readsStream())
        return std::nullopt;
      Code.store(This, copyOf(L.lower(Given[0])), Address);
      Code.store(This + L.Module.sizeType().Size, {}, L.Module.sizeType());
      return This;
    default:
      return lowerStream(Does);
    }
  }

private:
  static bool isText(const Expr *E) { return isString(E) || isCharacters(E); }
  bool readsStream() const {
    return Given.size() == 2 && classOf(Given[0]) == "istreambuf_iterator";
  }
  Operand literal(StringRef Text) { return {Operand::String, L.Module.text(Text)}; }

  /// A block of its own, since the program may go on to write to it.
  Operand copyOf(Operand Text) {
    const Operand Block = Code.allocate({});
    Code.emit(Opcode::Write, {Block, {}});
    Code.text(Put, {Block, Text});
    return Block;
  }

  /// What a stream would print for the argument.
  Operand text(const Expr *E) {
    if (isString(E))
      return Code.load(L.lower(E), Address);
    if (E->getType()->isIntegerType())
      return Code.text(Format, {literal(E->getType()->isCharType() ? "%c" : "%d"), L.value(E)});
    if (plainName(dyn_cast_or_null<NamedDecl>(E->getReferencedDeclOfCallee())) == "endl")
      return literal("\n");
    const Operand Value = L.value(E);
    if (isCharacters(E) && Value.Is != Operand::String) {
      L.locate(E);
      L.access(Opcode::Read, E, Value);
    }
    const bool IsBuffer = E->getType()->isPointerType() &&
                          standardName(E->getType()->getPointeeCXXRecordDecl()).ends_with("buf");
    return isCharacters(E) || IsBuffer ? Value : Operand{};
  }

  Operand assign(Operand To, ArrayRef<Operand> Parts) {
    Code.store(To, Code.text(Join, Parts), Address);
    return To;
  }

  Operand print(Operand Stream, const Expr *Value) {
    Code.text(Append, {Stream, text(Value)});
    return Stream;
  }

  std::optional<Operand> concatenate() {
    if (!isString(Site.Call) || !Site.Call->isPRValue())
      return std::nullopt;
    return assign(Site.Destination, {text(Given[0]), text(Given[1])});
  }

  /// The text that a constructor, an assignment or an append is given.
  std::optional<Operand> source() {
    if (Given.empty())
      return literal("");
    if (readsStream())
      return L.lower(Given[0]);
    if (Given.size() == 1 && (isText(Given[0]) || Given[0]->getType()->isCharType()))
      return text(Given[0]);
    if (Given.size() != 2 || !isCharacters(Given[0]) || !Given[1]->getType()->isIntegerType())
      return std::nullopt;
    const Operand Start = L.value(Given[0]), Length = L.value(Given[1]);
    L.access(Opcode::Read, Given[0], Start, Length);
    return Code.text(Cut, {Start, Length});
  }

  Operand length() { return Code.text(Length, Code.load(This, Address)); }

  Operand characters() {
    if (!cast<CXXMethodDecl>(Site.Callee)->isConst())
      Code.store(This, Code.text(Own, Code.load(This, Address)), Address);
    if (!Given.empty()) {
      const Operand Index = L.value(Given[0]);
      return Code.index(Code.load(This, Address), Index, Operand::constant(1));
    }
    return Code.text(Lend, {Code.load(This, Address), This});
  }

  /// Where a stream's text is kept: at the part that `<<` is given, or else at its start.
  Operand outputPart(Operand Stream, const CXXRecordDecl &Class) {
    for (const CXXBaseSpecifier &Base : Class.bases()) {
      const CXXRecordDecl *Part = Base.getType()->getAsCXXRecordDecl();
      if (const StringRef Kind = standardName(Part);
          Kind == "basic_ostream" || Kind == "basic_iostream")
        return outputPart(Stream + L.Module.offset(&Class, Base).value_or(0), *Part);
    }
    return Stream;
  }

  std::optional<Operand> openFile() {
    if (Given.empty() || !isText(Given[0]))
      return std::nullopt;
    const Operand Path = text(Given[0]);
    for (const Expr *Mode : Given.drop_front())
      L.value(Mode);
    Code.text(Put, {This, Code.text(File, Path)});
    return This;
  }

  /// Emits the call without its object, so that a file stream still stands for the whole file.
  Operand callApart() {
    CallSite Apart = Site;
    Apart.This = Null;
    return L.emitCall(Apart, L.lowerArguments(Site));
  }

  std::optional<Operand> lowerStream(StandardCall Does) {
    switch (Does) {
    case StandardCall::FileOpen:
      return openFile();
    case StandardCall::FileBuffer:
      return This;
    case StandardCall::StreamStart:
      if (!Given.empty())
        return std::nullopt;
      Code.text(Put, {outputPart(This, *Site.owner()), literal("")});
      return This;
    case StandardCall::StreamText:
      return assign(Site.Destination, outputPart(This, *Site.owner()));
    case StandardCall::StreamPrint:
      return print(This, Given[0]);
    case StandardCall::PrintText:
      if (classOf(Given[0]) != "basic_ostream" ||
          (!isText(Given[1]) && !Given[1]->getType()->isCharType()))
        return std::nullopt;
      return print(L.lower(Given[0]), Given[1]);
    case StandardCall::StreamRead: {
      const Operand Target = L.value(Given[0]), Bytes = L.value(Given[1]);
      L.access(Opcode::Write, Given[0], Target, Bytes);
      Code.text(Fill, {Target, This});
      return This;
    }
    case StandardCall::StreamSeek:
      callApart();
      return This;
    case StandardCall::StreamState:
      return callApart();
    case StandardCall::StreamIterator:
      if (Given.size() != 1)
        return std::nullopt;
      Code.text(Put, {This, L.lower(Given[0])});
      return This;
    default:
      return std::nullopt;
    }
  }

  Lowering &L;
  Emitter &Code;
  const CallSite &Site;
  const Operand This;
  ArrayRef<const Expr *> Given;
};

} // namespace

std::optional<Operand> lowerStrings(Lowering &L, const CallSite &Site, StandardCall Does) {
  return StringModel(L, Site).lower(Does);
}

} // namespace cllint::frontend
