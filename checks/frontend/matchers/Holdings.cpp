#include "frontend/matchers/Holdings.h"

#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Types.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cllint::frontend {

using api::ObjectKind;

ObjectKind Holdings::of(QualType Type, bool FollowsPointers) {
  if (Type.isNull())
    return ObjectKind::None;
  Type = QualType(Type->getBaseElementTypeUnsafe(), 0);
  if (const ObjectKind Kind = std::max(handleKind(Type), wrappedKind(Type->getAsCXXRecordDecl()));
      Kind != ObjectKind::None)
    return Kind > ObjectKind::Device ? Kind : ObjectKind::None;
  if (Type->isPointerType() || Type->isReferenceType())
    return FollowsPointers ? of(Type->getPointeeType(), false) : ObjectKind::None;
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (!Record)
    return ObjectKind::None;
  // A record that holds itself, as in a vector, adds nothing the second time.
  if (const auto [Entry, IsNew] = Known.try_emplace({Record, FollowsPointers}); !IsNew)
    return Entry->second;
  const ObjectKind Found = ofRecord(*Record, FollowsPointers);
  return Known[{Record, FollowsPointers}] = Found;
}

ObjectKind Holdings::ofRecord(const RecordDecl &Record, bool FollowsPointers) {
  ObjectKind Last = ObjectKind::None;
  const auto Add = [&](QualType Part) { Last = std::max(Last, of(Part, FollowsPointers)); };
  if (inStandardLibrary(Record)) {
    if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Record))
      for (const TemplateArgument &Each : Instance->getTemplateArgs().asArray())
        if (Each.getKind() == TemplateArgument::Type)
          Add(Each.getAsType());
    return Last;
  }
  const RecordDecl *Definition = Record.getDefinition();
  if (!Definition)
    return Last;
  for (const FieldDecl *Field : Definition->fields())
    Add(Field->getType());
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Definition))
    for (const CXXBaseSpecifier &Base : Class->bases())
      Add(Base.getType());
  return Last;
}

bool pointsToData(QualType Type) {
  const clang::Type *Element = Type->getBaseElementTypeUnsafe();
  return Element->isPointerType() &&
         (Element->isVoidPointerType() || Element->getPointeeType()->isArithmeticType());
}

} // namespace cllint::frontend
