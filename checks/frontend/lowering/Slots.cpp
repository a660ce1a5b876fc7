// What a function has to do with the objects that outlast it, for program/Components.h.
#include "frontend/lowering/ModuleBuilder.h"

#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Types.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cllint::frontend {

using api::ObjectKind;

ir::TextId ModuleBuilder::record(const RecordDecl *Named) {
  const RecordDecl *Record = Named ? Named->getDefinition() : nullptr;
  const auto *Class = dyn_cast_or_null<CXXRecordDecl>(Record);
  if (!Record || inSystemHeader(*Record) || inBindings(*Record) || Record->isUnion() ||
      Record->isDependentContext() || (Class && Class->isLambda()))
    return 0;
  const QualType Type = Context.getTypeDeclType(cast<TypeDecl>(Record));
  if (Held.of(Type) == ObjectKind::None)
    return 0;
  if (const ir::TextId Known = Records.lookup(Record))
    return Known;
  const ir::Location At = location(Record->getLocation());
  std::string Id = M.Texts[At.File] + ":" + std::to_string(At.Line) + ":" + plainName(Record).str();
  if (isa<ClassTemplateSpecializationDecl>(Record))
    Id += Type.getCanonicalType().getAsString();
  ir::Record New{text(Id), {}};
  while (Class && Class->getNumBases() && offset(Class, *Class->bases_begin()) == 0) {
    Class = Class->bases_begin()->getType()->getAsCXXRecordDecl()->getDefinition();
    if (const ir::TextId Base = record(Class))
      New.Bases.push_back(Base);
  }
  return Records[Record] = M.Records.emplace_back(std::move(New)).Id;
}

ir::TextId ModuleBuilder::pointedRecord(QualType Type) {
  return Type->isPointerType() || Type->isReferenceType()
             ? record(Type->getPointeeType()->getAsRecordDecl())
             : 0;
}

void ModuleBuilder::noteSlot(const ValueDecl &Place, ir::Function &In) {
  const auto *Field = dyn_cast<FieldDecl>(&Place);
  const auto *Variable = dyn_cast<VarDecl>(&Place);
  if (In.IsLibrary || (!Field && !(Variable && Variable->hasGlobalStorage())))
    return;
  ir::Slot New{Field ? record(Field->getParent()) : 0, {}, size(Place.getType()), ObjectKind::None};
  if (Field && !New.Owner)
    return;
  New.Holds = Held.of(Place.getType());
  if (New.Holds == ObjectKind::None && !pointsToData(Place.getType()))
    return;
  New.Place = Field ? Operand::constant(offset(*Field)) : global(*Variable);
  if (!llvm::is_contained(In.Slots, New))
    In.Slots.push_back(New);
}

ir::Function::Membership membershipOf(const FunctionDecl &F) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F);
  if (!Method || Method->isStatic() || Method->getParent()->isLambda())
    return ir::Function::Free;
  if (isa<CXXDestructorDecl>(F))
    return ir::Function::Destructor;
  if (Constructor)
    return Constructor->isCopyOrMoveConstructor() ? ir::Function::Copier
                                                  : ir::Function::Constructor;
  if (Method->isCopyAssignmentOperator() || Method->isMoveAssignmentOperator())
    return ir::Function::Copier;
  return Method->getAccess() == AS_private && !Method->isVirtual() ? ir::Function::Helper
                                                                   : ir::Function::Method;
}

} // namespace cllint::frontend
