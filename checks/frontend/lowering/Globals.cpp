// Global variables, and the values that they start with.
#include "frontend/lowering/ModuleBuilder.h"

#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Searches.h"
#include "frontend/matchers/Types.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cllint::frontend {
namespace {

/// A larger table is data, and the engine has no use for its values.
constexpr size_t MostInitializers = 256;

const StringLiteral *literalBehind(const Expr *String) {
  for (const Expr *Last = nullptr; String != Last;) {
    Last = std::exchange(String, String->IgnoreImplicit()->IgnoreParenCasts());
    if (const auto *Construct = dyn_cast<CXXConstructExpr>(String);
        Construct && Construct->getNumArgs() &&
        (Construct->getNumArgs() == 1 || isa<CXXDefaultArgExpr>(Construct->getArg(1))))
      String = Construct->getArg(0);
  }
  return dyn_cast<StringLiteral>(String);
}

/// The list in `std::vector<T> v = {...}`.
const InitListExpr *elementsOfVector(const Expr *Init) {
  const auto *Made = dyn_cast<CXXConstructExpr>(Init->IgnoreImplicit());
  if (!Made || !Made->isStdInitListInitialization() ||
      standardName(Made->getConstructor()->getParent()) != "vector")
    return nullptr;
  const auto *List = dyn_cast<CXXStdInitializerListExpr>(Made->getArg(0)->IgnoreImplicit());
  return List ? dyn_cast<InitListExpr>(List->getSubExpr()->IgnoreImplicit()) : nullptr;
}

} // namespace

Operand ModuleBuilder::global(const VarDecl &Variable) {
  const auto [Entry, IsNew] = Indexes.try_emplace(Variable.getCanonicalDecl(), M.Globals.size());
  const Operand Result{Operand::Global, Entry->second};
  if (!IsNew)
    return Result;
  M.Globals.emplace_back();

  const VarDecl *Definition = Variable.getDefinition();
  if (!Definition)
    Definition = Variable.getActingDefinition();
  if (!Definition && Variable.isThisDeclarationADefinition() == VarDecl::TentativeDefinition)
    Definition = &Variable;
  const QualType Type = (Definition ? Definition : &Variable)->getType();
  ir::Global G;
  G.Name = text(plainName(&Variable));
  G.Key = key(Variable);
  G.Links = !G.Key                                            ? ir::Linkage::Internal
            : Variable.isInline() || Variable.isStaticLocal() ? ir::Linkage::Inline
                                                              : ir::Linkage::External;
  G.IsDefined = Definition;
  G.IsConst = Context.getBaseElementType(Type).isConstQualified();
  G.Size = trueSize(Type);
  G.Declared = location(Variable.getFirstDecl()->getLocation());
  G.Where = location((Definition ? Definition : &Variable)->getLocation());
  const Expr *Init = Variable.getAnyInitializer();
  G.StartsKnown = !Type.isVolatileQualified() && (Init ? flatten(Init, Type, 0, G) : G.IsDefined);
  // In a file that does not compile, what sets a handle may be among the parts that were lost.
  G.StartsKnown &=
      handleKind(Type) == api::ObjectKind::None || !Context.getDiagnostics().hasErrorOccurred();
  if (!G.StartsKnown)
    G.Initializers.clear();
  // The functions and variables that it refers to can still be reached through it.
  for (const ValueDecl *Each : staticsNamedIn(G.StartsKnown ? nullptr : Init, Context)) {
    const auto *F = dyn_cast<FunctionDecl>(Each);
    G.Initializers.push_back({0, Address, F ? function(*F) : global(*cast<VarDecl>(Each))});
  }
  M.Globals[Result.Index] = std::move(G);
  return Result;
}

Operand ModuleBuilder::guard(const VarDecl &Variable) {
  ir::Global &G = M.Globals.emplace_back();
  G.Name = text((plainName(&Variable) + ".ready").str());
  G.Links = ir::Linkage::Internal;
  G.IsDefined = G.StartsKnown = true;
  G.Size = 1;
  return {Operand::Global, static_cast<uint32_t>(M.Globals.size() - 1)};
}

bool ModuleBuilder::flatten(const Expr *Init, QualType Type, int64_t At, ir::Global &Into) {
  if (!Init || isa<ImplicitValueInitExpr>(Init))
    return true;
  Init = Init->IgnoreParens();
  if (Init->isValueDependent() || Init->containsErrors() || Type->isReferenceType() ||
      Into.Initializers.size() > MostInitializers)
    return false;
  if (!isAggregate(Type)) {
    const Operand Value = constant(*Init);
    if (!Value.isConstant(0))
      Into.Initializers.push_back({At, type(Type), Value});
    // Within a table, one entry that is not understood leaves the others known.
    return Value.Is != Operand::Unknown || Init->isEvaluatable(Context);
  }
  if (const auto *Literal = dyn_cast<StringLiteral>(Init); Literal && At == 0) {
    Into.Initializers.push_back({0, {.Is = ir::Type::Pointer, .Size = 0}, string(*Literal)});
    return true;
  }
  // A string object is a pointer to its text.
  if (standardName(Type->getAsCXXRecordDecl()) == "basic_string") {
    const StringLiteral *Literal = literalBehind(Init);
    if (Literal)
      Into.Initializers.push_back({At, Address, string(*Literal)});
    return Literal;
  }
  if (const InitListExpr *Elements = Into.IsConst ? elementsOfVector(Init) : nullptr) {
    ir::Global Data{.Name = Into.Name,
                    .Links = ir::Linkage::Internal,
                    .IsDefined = true,
                    .IsConst = true,
                    .StartsKnown = true,
                    .Size = trueSize(Elements->getType()),
                    .Declared = {},
                    .Where = Into.Where,
                    .Initializers = {}};
    if (!flatten(Elements, Elements->getType(), 0, Data))
      return false;
    Into.Initializers.push_back(
        {At, Address, {Operand::Global, static_cast<uint32_t>(M.Globals.size())}});
    Into.Initializers.push_back(
        {At + sizeType().Size, sizeType(), Operand::constant(Elements->getNumInits())});
    M.Globals.push_back(std::move(Data));
    return true;
  }
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Init)) {
    const CXXConstructorDecl *Constructor = Construct->getConstructor();
    return Constructor->isDefaultConstructor() &&
           (Constructor->isTrivial() || standardName(Constructor->getParent()) == "vector" ||
            (!Construct->getNumArgs() &&
             (wrappedKind(Constructor->getParent()) != api::ObjectKind::None ||
              isRange(Constructor->getParent()))));
  }
  const auto *List = dyn_cast<InitListExpr>(Init);
  if (!List || Type->isUnionType())
    return false;
  if (List->isStringLiteralInit())
    return flatten(List->getInit(0), Type, At, Into);
  if (const std::optional<Operand> Source = At ? std::nullopt : bytes(*List)) {
    Into.Initializers.push_back({0, {.Is = ir::Type::Pointer, .Size = 0}, *Source});
    return true;
  }
  if (const ArrayType *Array = Context.getAsArrayType(Type)) {
    const QualType Element = Array->getElementType();
    return List->getNumInits() <= MostInitializers &&
           llvm::all_of(llvm::enumerate(List->inits()), [&](const auto &Each) {
             return flatten(Each.value(), Element, At + Each.index() * size(Element), Into);
           });
  }
  if (const CXXRecordDecl *Class = Type->getAsCXXRecordDecl(); Class && Class->getNumBases())
    return false;
  for (const FieldDecl *Field : Type->getAsRecordDecl()->fields()) {
    const unsigned Index = Field->getFieldIndex();
    const Expr *Given = Index < List->getNumInits() ? List->getInit(Index) : nullptr;
    if (Field->isBitField() || !flatten(Given, Field->getType(), At + offset(*Field), Into))
      return false;
  }
  return true;
}

Operand ModuleBuilder::constant(const Expr &E) {
  Expr::EvalResult Result;
  if (!E.EvaluateAsRValue(Result, Context) || Result.HasSideEffects)
    return {};
  const APValue &Value = Result.Val;
  if (Value.isInt())
    return integer(Value.getInt());
  if (!Value.isLValue())
    return {};
  const int64_t Offset = Value.getLValueOffset().getQuantity();
  const APValue::LValueBase Base = Value.getLValueBase();
  const auto *Named = Base.dyn_cast<const ValueDecl *>();
  if (!Base)
    return Operand::constant(Offset);
  if (const auto *Literal = dyn_cast_or_null<StringLiteral>(Base.dyn_cast<const Expr *>()))
    return string(*Literal) + Offset;
  if (const auto *Variable = dyn_cast_or_null<VarDecl>(Named))
    return global(*Variable) + Offset;
  if (const auto *F = dyn_cast_or_null<FunctionDecl>(Named))
    return function(*F);
  return {};
}

} // namespace cllint::frontend
