#include "frontend/recovery/Forwarded.h"

#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Types.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cllint::frontend {
namespace {

const Expr *chooseConstructor(QualType Type, ArrayRef<const Expr *> Given, const Expr &Call,
                              unsigned Depth, ASTContext &Context);

/// The arguments of one way to build the object.
class Fitting {
public:
  Fitting(ASTContext &Context, unsigned Depth) : Context(Context), Depth(Depth) {}

  bool add(const Expr *Given, QualType Parameter) {
    Arguments.push_back(fit(const_cast<Expr *>(Given), Parameter));
    return Arguments.back();
  }

  bool addAll(ArrayRef<const Expr *> Given, CXXConstructorDecl &Constructor) {
    if (Constructor.isDeleted() || Constructor.isInvalidDecl() ||
        Given.size() > Constructor.getNumParams() ||
        Given.size() < Constructor.getMinRequiredArguments())
      return false;
    for (const auto &[Index, Each] : llvm::enumerate(Constructor.parameters())) {
      if (Index < Given.size()
              ? !add(Given[Index], Each->getType())
              : Each->hasUnparsedDefaultArg() || Each->hasUninstantiatedDefaultArg())
        return false;
      if (Index >= Given.size())
        Arguments.push_back(Each->getDefaultArg());
    }
    return true;
  }

  std::vector<Expr *> Arguments;
  /// The less, the better.
  unsigned Conversions = 0;

private:
  Expr *cast(CastKind Kind, QualType Type, Expr *From) const {
    return ImplicitCastExpr::Create(Context, Type, Kind, From, nullptr, VK_PRValue, {});
  }

  Expr *fit(Expr *Given, QualType Parameter) {
    const QualType Wanted = Parameter.getNonReferenceType();
    if (Wanted->isRecordType())
      return fitObject(Given, Parameter);
    if (Parameter->isReferenceType() && Context.hasSameUnqualifiedType(Given->getType(), Wanted))
      return Given;
    Expr *Value = fitScalar(Given, Wanted);
    return Value && Parameter->isReferenceType() ? new (Context)
                                                       MaterializeTemporaryExpr(Wanted, Value, true)
                                                 : Value;
  }

  Expr *fitObject(Expr *Given, QualType Parameter) {
    const QualType Wanted = Parameter.getNonReferenceType(), Has = Given->getType();
    const api::ObjectKind Kind = wrappedKind(Wanted->getAsCXXRecordDecl());
    if (!Context.hasSameUnqualifiedType(Has, Wanted)) {
      ++Conversions;
      const CXXRecordDecl *Own = Has->getAsCXXRecordDecl();
      // The bindings' classes all start with their handle.
      if (Kind != api::ObjectKind::None && wrappedKind(Own) == Kind &&
          Own->isDerivedFrom(Wanted->getAsCXXRecordDecl()))
        return Parameter->isReferenceType() ? Given : nullptr;
      if (standardName(Wanted->getAsCXXRecordDecl()) != "basic_string" || Own)
        return nullptr;
    } else if (Parameter->isReferenceType()) {
      const bool CanMove = Given->isXValue() && !Has.isConstQualified();
      Conversions += CanMove && !Parameter->isRValueReferenceType();
      return CanMove || !Parameter->isRValueReferenceType() ? Given : nullptr;
    }
    // An argument goes through one constructor at most.
    if (Depth)
      return nullptr;
    auto *Made = const_cast<Expr *>(chooseConstructor(Wanted, Given, *Given, Depth + 1, Context));
    return Made && Parameter->isReferenceType() ? new (Context)
                                                      MaterializeTemporaryExpr(Wanted, Made, true)
                                                : Made;
  }

  Expr *fitScalar(Expr *Given, QualType Wanted) {
    Expr *Value = Given;
    if (auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(Given))
      Value = Temporary->getSubExpr();
    else if (Given->getType()->isArrayType())
      Value = cast(CK_ArrayToPointerDecay, Context.getArrayDecayedType(Given->getType()), Given);
    else if (Given->getType()->isScalarType())
      Value = cast(CK_LValueToRValue, Given->getType().getUnqualifiedType(), Given);
    const QualType Has = Value->getType();
    if (Context.hasSameUnqualifiedType(Has, Wanted))
      return Value;
    ++Conversions;
    if (Has->isIntegralOrEnumerationType() && Wanted->isIntegralOrEnumerationType())
      return cast(Wanted->isBooleanType() ? CK_IntegralToBoolean : CK_IntegralCast, Wanted, Value);
    if (Has->isArithmeticType() && Wanted->isArithmeticType())
      return cast(Has->isIntegerType() ? CK_IntegralToFloating : CK_FloatingToIntegral, Wanted,
                  Value);
    const bool PointsAlike =
        Has->isPointerType() && Wanted->isPointerType() &&
        (Wanted->isVoidPointerType() ||
         Context.hasSameUnqualifiedType(Has->getPointeeType(), Wanted->getPointeeType()));
    return PointsAlike || (Has->isNullPtrType() && Wanted->isPointerType()) ? Value : nullptr;
  }

  ASTContext &Context;
  /// How many conversions of an argument it is within.
  const unsigned Depth;
};

const Expr *chooseConstructor(QualType Type, ArrayRef<const Expr *> Given, const Expr &Call,
                              unsigned Depth, ASTContext &Context) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return nullptr;
  CXXConstructorDecl *Best = nullptr;
  std::vector<Expr *> Arguments;
  unsigned Fewest = UINT_MAX;
  const auto Consider = [&](CXXConstructorDecl *Each) {
    // The library's own body has referred to the one that it calls.
    const bool IsUnused = !Each->isReferenced() && !Each->isTrivial() && !inSystemHeader(*Class) &&
                          !inBindings(*Class);
    Fitting Way(Context, Depth);
    if (IsUnused || !Way.addAll(Given, *Each) || Way.Conversions > Fewest)
      return;
    Best = std::exchange(Fewest, Way.Conversions) == Way.Conversions ? nullptr : Each;
    Arguments = std::move(Way.Arguments);
  };
  for (Decl *Member : Class->getDefinition()->decls())
    if (auto *Plain = dyn_cast<CXXConstructorDecl>(Member))
      Consider(Plain);
  return Best ? CXXConstructExpr::Create(Context, Type, Call.getExprLoc(), Best, false, Arguments,
                                         false, false, false,
                                         Given.empty() && !Best->isUserProvided(),
                                         CXXConstructionKind::Complete, Call.getSourceRange())
              : nullptr;
}

} // namespace

const Expr *resolveForwarded(QualType Type, ArrayRef<const Expr *> Arguments, const Expr &Call,
                             ASTContext &Context) {
  if (Type->isRecordType())
    return chooseConstructor(Type, Arguments, Call, 0, Context);
  if (Arguments.empty())
    return new (Context) ImplicitValueInitExpr(Type);
  Fitting Way(Context, 0);
  return Arguments.size() == 1 && Way.add(Arguments[0], Type) ? Way.Arguments[0] : nullptr;
}

} // namespace cllint::frontend
