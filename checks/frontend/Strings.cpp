// The ways in which C++ puts a kernel's source or its options together. A std::string is a pointer
// to its text; a stream holds a text, as a buffer of characters does.
#include "frontend/Models.h"

#include "frontend/Recognize.h"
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
      : L(L), Code(L.Code), Site(Site), Name(plainName(Site.Callee)),
        Operator(Site.Callee->getOverloadedOperator()), Given(Site.Arguments) {
    while (!Given.empty() && isa<CXXDefaultArgExpr>(Given.back()))
      Given = Given.drop_back();
  }

  std::optional<Operand> lower() {
    const StringRef Class = standardName(Site.owner());
    if (!Site.This)
      return lowerFunction();
    if (Class == "basic_string")
      return lowerString(*Site.This);
    if (Class == "vector" && Site.constructs() && readsStream()) {
      Code.store(*Site.This, copyOf(L.lower(Given[0])), Address);
      Code.store(*Site.This + Address.Size, {}, Count);
      return Site.This;
    }
    if (Class == "istreambuf_iterator" && Site.constructs() && Given.size() == 1) {
      Code.text(Put, {*Site.This, L.lower(Given[0])});
      return Site.This;
    }
    if (Class.starts_with("basic_") && (Class.ends_with("stream") || Class == "basic_ios"))
      return lowerStream(Class, *Site.This);
    return std::nullopt;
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

  std::optional<Operand> lowerFunction() {
    if (Operator == OO_LessLess && Given.size() == 2 && classOf(Given[0]) == "basic_ostream" &&
        (isText(Given[1]) || Given[1]->getType()->isCharType()))
      return print(L.lower(Given[0]), Given[1]);
    if (!Site.Call || !isString(Site.Call) || !Site.Call->isPRValue())
      return std::nullopt;
    if ((Operator == OO_Plus && Given.size() == 2) ||
        (Name == "to_string" && Given[0]->getType()->isIntegerType())) {
      llvm::SmallVector<Operand, 2> Parts;
      for (const Expr *Each : Given)
        Parts.push_back(Name == "to_string" ? Code.text(Format, {literal("%d"), L.value(Each)})
                                            : text(Each));
      return assign(Site.Destination, Parts);
    }
    return std::nullopt;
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

  std::optional<Operand> lowerString(Operand This) {
    const bool Appends = Operator == OO_PlusEqual || Name == "append" || Name == "push_back";
    if (Site.constructs() || Appends || Operator == OO_Equal || Name == "assign" ||
        Name == "clear") {
      const std::optional<Operand> New = source();
      if (!New)
        return std::nullopt;
      return Appends ? assign(This, {Code.load(This, Address), *New}) : assign(This, *New);
    }
    if (isa<CXXDestructorDecl>(Site.Callee))
      return Operand{};
    if (Name == "size" || Name == "length")
      return Code.text(Length, Code.load(This, Address));
    if (Name == "empty")
      return Code.compute(ir::Operator::Equal, Code.text(Length, Code.load(This, Address)),
                          Operand::constant(0), Count);
    if (Name != "c_str" && Name != "data" && Name != "front" && Operator != OO_Subscript)
      return std::nullopt;
    if (!cast<CXXMethodDecl>(Site.Callee)->isConst())
      Code.store(This, Code.text(Own, Code.load(This, Address)), Address);
    const Operand Index = Given.empty() ? Operand::constant(0) : L.value(Given[0]);
    return Code.index(Code.load(This, Address), Index, Operand::constant(1));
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

  std::optional<Operand> lowerStream(StringRef Class, Operand This) {
    const bool IsFile = Class == "basic_ifstream" || Class == "basic_fstream";
    if (IsFile && (Site.constructs() || Name == "open") && !Given.empty() && isText(Given[0])) {
      const Operand Path = text(Given[0]);
      for (const Expr *Mode : Given.drop_front())
        L.value(Mode);
      Code.text(Put, {This, Code.text(File, Path)});
      return This;
    }
    if (Class.ends_with("stringstream") && Site.constructs() && Given.empty()) {
      Code.text(Put, {outputPart(This, *Site.owner()), literal("")});
      return This;
    }
    if (Class.ends_with("stringstream") && Name == "str" && Given.empty())
      return assign(Site.Destination, outputPart(This, *Site.owner()));
    if (Class == "basic_ostream" && Operator == OO_LessLess)
      return print(This, Given[0]);
    if (IsFile && Name == "rdbuf")
      return This;
    if (Class == "basic_istream" && Name == "read") {
      const Operand Target = L.value(Given[0]), Bytes = L.value(Given[1]);
      L.access(Opcode::Write, Given[0], Target, Bytes);
      Code.text(Put, {Target, This});
      return This;
    }
    // These leave a file stream standing for the whole file.
    if (llvm::is_contained({"seekg", "tellg", "is_open", "close"}, Name)) {
      CallSite Apart = Site;
      Apart.This = Operand::constant(0);
      const Operand Result = L.emitCall(Apart, L.lowerArguments(Site));
      return Name == "seekg" ? This : Result;
    }
    return std::nullopt;
  }

  Lowering &L;
  Emitter &Code;
  const CallSite &Site;
  const StringRef Name;
  const OverloadedOperatorKind Operator;
  ArrayRef<const Expr *> Given;
};

} // namespace

std::optional<Operand> lowerStrings(Lowering &L, const CallSite &Site) {
  return StringModel(L, Site).lower();
}

} // namespace cllint::frontend
