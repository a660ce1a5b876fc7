#include "frontend/matchers/Types.h"

#include "frontend/matchers/Declarations.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"

using namespace clang;

namespace cllint::frontend {

api::ObjectKind handleKind(QualType Type) {
  if (Type.isNull() || !Type->isPointerType())
    return api::ObjectKind::None;
  return api::objectWithTag(plainName(Type->getPointeeType()->getAsRecordDecl()));
}

int64_t sizeOf(QualType Type, const ASTContext &Context) {
  if (Type.isNull() || Type->isDependentType() || Type->containsErrors() ||
      Type->isIncompleteType() || Type->isFunctionType() || Type->isPlaceholderType() ||
      Type->isUndeducedType() || Type->isSizelessType() || !Type->isConstantSizeType())
    return 0;
  if (Type->isReferenceType())
    return Context.getTypeSizeInChars(Context.VoidPtrTy).getQuantity();
  const RecordDecl *Record = Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  return Record && Record->isInvalidDecl() ? 0 : Context.getTypeSizeInChars(Type).getQuantity();
}

QualType standInType(const ASTContext &Context) { return Context.getBitIntType(false, 64); }
bool isStandIn(QualType Type) { return Type->isBitIntType() && !isTrialType(Type); }
QualType trialType(const ASTContext &Context) { return Context.getBitIntType(false, 32); }

StringRef standInName(QualType Type) {
  StringRef Name;
  while (const auto *Alias = Type->getAs<TypedefType>()) {
    Name = plainName(Alias->getDecl());
    Type = Alias->desugar();
  }
  return Name;
}

StringRef standInName(const UnaryExprOrTypeTraitExpr &Size) {
  const StringRef OfType = standInName(Size.getTypeOfArgument());
  const auto *Named = Size.isArgumentType()
                          ? nullptr
                          : dyn_cast<DeclRefExpr>(Size.getArgumentExpr()->IgnoreParens());
  return OfType.empty() && Named ? plainName(Named->getDecl()) : OfType;
}

bool isTrialType(QualType Type) {
  const auto *Number = Type->getAs<BitIntType>();
  return Number && Number->getNumBits() == 32;
}

bool isUnderstood(QualType Type) {
  if (Type.isNull() || Type->isDependentType() || Type->containsErrors())
    return false;
  for (const ArrayType *Array = Type->getAsArrayTypeUnsafe(); Array;
       Array = Array->getElementType()->getAsArrayTypeUnsafe())
    if (const auto *Fixed = dyn_cast<ConstantArrayType>(Array);
        Fixed && Fixed->getSize().uge(StandInNumber / 8))
      return false;
  const QualType Element(Type->getBaseElementTypeUnsafe(), 0);
  const RecordDecl *Record = Element->getAsRecordDecl();
  if (!Record || inStandardLibrary(*Record))
    return !isStandIn(Element);
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  if (Class && Class->hasDefinition() &&
      !llvm::all_of(Class->bases(),
                    [](const CXXBaseSpecifier &B) { return isUnderstood(B.getType()); }))
    return false;
  return !Record->isInvalidDecl() && llvm::all_of(Record->fields(), [](const FieldDecl *F) {
    return isUnderstood(F->getType());
  });
}

bool isSpelledAs(QualType Type, StringRef Typedef) {
  for (const TypedefType *Alias = nullptr; (Alias = Type->getAs<TypedefType>());
       Type = Alias->desugar())
    if (plainName(Alias->getDecl()) == Typedef)
      return true;
  return false;
}

ir::Argument::Breadth breadthOf(QualType Type) {
  const auto Among = [&](std::initializer_list<StringRef> Names) {
    return llvm::any_of(Names, [&](StringRef Name) { return isSpelledAs(Type, Name); });
  };
  if (Among({"size_t", "intptr_t", "uintptr_t", "ptrdiff_t"}))
    return ir::Argument::Shrinks;
  if (!Type->getAs<TypedefType>() && !Type->getAs<SubstTemplateTypeParmType>() &&
      !Type->getContainedAutoType() &&
      (Type->isSpecificBuiltinType(BuiltinType::Long) ||
       Type->isSpecificBuiltinType(BuiltinType::ULong)))
    return ir::Argument::Long;
  return Among({"cl_long", "cl_ulong", "int64_t", "uint64_t"}) ? ir::Argument::Stays
                                                               : ir::Argument::Unclear;
}

} // namespace cllint::frontend
