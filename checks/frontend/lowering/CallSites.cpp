// Calls: finds the callee and its object, then lets a model take the call or emits it as it is.
#include "frontend/lowering/Lowering.h"

#include "api/Spellings.h"
#include "frontend/lowering/ApiCall.h"
#include "frontend/matchers/ApiCalls.h"
#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Spelling.h"
#include "frontend/matchers/Types.h"
#include "frontend/recovery/Damage.h"

using namespace clang;

namespace cllint::frontend {
namespace {

/// A class's table lists each virtual method under the declaration that introduced it.
const CXXMethodDecl *introducing(const CXXMethodDecl *Method) {
  return Method->size_overridden_methods() ? introducing(*Method->begin_overridden_methods())
                                           : Method;
}

} // namespace

const CXXRecordDecl *CallSite::owner() const {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  return Method ? Method->getParent() : nullptr;
}

llvm::SmallVector<Operand, 8> Lowering::lowerArguments(const CallSite &Site) {
  llvm::SmallVector<Operand, 8> Values;
  for (const Expr *Argument : Site.Arguments) {
    Values.push_back(lower(Argument));
    // The CFG has no destructor for the temporary of a default argument.
    if (isa<CXXDefaultArgExpr>(Argument) && Argument->getType().isDestructedType())
      Code.emit(Opcode::Share, {Values.back(), {}});
  }
  return Values;
}

Operand Lowering::escape(ArrayRef<Operand> Values, int64_t Extent) {
  ir::Instruction &I = Code.emit(Opcode::Call, Operand{});
  I.From = ir::Origin::Implicit;
  for (const Operand Value : Values) {
    I.Operands.push_back(Value);
    I.Arguments.emplace_back().Extent = Extent;
  }
  return Code.result(I);
}

void Lowering::access(Opcode How, const Expr *Pointer, Operand At, Operand Bytes) {
  const int64_t Extent = describe(Pointer).Extent;
  if (Bytes.Is == Operand::Unknown && Extent && !Pointer->getType()->isRecordType())
    Bytes = Operand::constant(Extent);
  const ir::TextId Name = Module.text(spell(Pointer));
  Code.emit(How, {At, Bytes}).Spelling = Name;
}

void Lowering::deallocate(const Expr *Pointer, Operand At) {
  const ir::TextId Name = Module.text(spell(Pointer));
  Code.emit(Opcode::Free, At).Spelling = Name;
}

std::optional<Operand> Lowering::lowerOpenCL(const Expr &E) {
  const std::optional<NamedCall> Call = namedCall(E);
  if (!Call)
    return std::nullopt;
  const api::Function *Api = apiFunction(*Call);
  if (const auto *Whole = dyn_cast<CallExpr>(&E))
    if (const std::optional<Operand> Result = lowerWrapper(*this, *Whole))
      return Result;
  if (!Api)
    return std::nullopt;
  const size_t Passed = llvm::count_if(Call->Arguments, [](const Expr *Argument) {
    return isa_and_nonnull<ParmVarDecl>(declarationOf(Argument));
  });
  // One argument may be its own: a status to test, or the context that it holds.
  F.Forwards = !ApiCalls++ && Passed + 1 >= Call->Arguments.size() &&
               (Passed > 2 || api::functionNamedIn(plainName(&Declaration)) == Api);
  const ir::Origin From = inBindings(Declaration) ? ir::Origin::Binding : originOf(*Call, *Api);
  const bool IsAlias = From >= ir::Origin::Namesake;
  Operand Callee;
  if (const auto *Named = dyn_cast<FunctionDecl>(Call->Callee); IsAlias && Named)
    Callee = Module.function(*Named);
  else if (const auto *Whole = dyn_cast<CallExpr>(&E); IsAlias && Whole)
    Callee = value(Whole->getCallee());
  ApiCall Lowered(*this, *Api, &E);
  for (const auto &[Plays, Argument] : llvm::zip_equal(Api->Parameters, Call->Arguments))
    Lowered.add(Plays, scalar(Argument), Argument);
  locate(&E);
  const Operand Result = Lowered.emit(From, IsAlias ? Call->Name : Api->Name);
  if (IsAlias) {
    Code.last().Operands.push_back(Callee);
    Code.last().Field = Module.sharedName(*cast<ValueDecl>(Call->Callee));
  }
  return Result;
}

Operand Lowering::lowerCall(const CallExpr &E, Operand Destination) {
  if (const std::optional<Operand> Result = lowerOpenCL(E))
    return *Result;

  if (const auto *Sum = dyn_cast<CXXOperatorCallExpr>(&E); Sum && Sum->getOperator() == OO_Plus)
    Module.noteSum(*Sum);
  CallSite Site{.Call = &E, .Callee = E.getDirectCallee(), .Destination = Destination};
  Site.Arguments = {E.getArgs(), E.getNumArgs()};
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Site.Callee);
  const auto *Member = dyn_cast<MemberExpr>(strip(E.getCallee()));
  if (isa<CXXPseudoDestructorExpr>(strip(E.getCallee())))
    return {};
  if (Method && isa<CXXOperatorCallExpr>(E) && !Method->isExplicitObjectMemberFunction()) {
    Site.Object = Site.Arguments.front();
    Site.Arguments = Site.Arguments.drop_front();
  } else if (Method && Member && Method->isImplicitObjectMemberFunction()) {
    Site.Object = Member->getBase();
  }
  if (Site.Object) {
    const Operand Object = lower(Site.Object);
    if (!Method->isStatic())
      Site.This = Object;
  }
  if (Site.This && Method->isTrivial() && Site.Arguments.size() == 1) {
    const Operand From = lower(Site.Arguments.front());
    locate(&E);
    copy(*Site.This, From, Site.Arguments.front()->getType());
    return *Site.This;
  }
  if (!Site.Callee) {
    const Operand Callee = value(E.getCallee());
    const auto Values = lowerArguments(Site);
    return emitCall(Site, Values, Callee);
  }
  if (!Site.This || !Method->isVirtual() || (Member && Member->hasQualifier()))
    return lowerCall(Site);
  // A final method, or the method of a variable, is known without looking at the object.
  if (const CXXMethodDecl *Known = Method->getDevirtualizedMethod(Site.Object, false);
      Known == Method)
    return lowerCall(Site);
  return lowerCall(Site, Opcode::Dispatch);
}

Operand Lowering::lowerCall(const CallSite &Site, Opcode How) {
  for (const LibraryModel Model : Module.Libraries)
    if (const std::optional<Operand> Result = Model(*this, Site))
      return *Result;
  const auto Values = lowerArguments(Site);
  if (Site.Call && isLostMacro(*Site.Call, Module.Context)) {
    locate(Site.Call);
    return escape(Values);
  }
  if (How == Opcode::Call || inStandardLibrary(*Site.Callee))
    return emitCall(Site, Values);
  return emitCall(Site, Values, Module.function(*introducing(cast<CXXMethodDecl>(Site.Callee))),
                  How);
}

Operand Lowering::emitCall(const CallSite &Site, ArrayRef<Operand> Values, Operand Callee,
                           Opcode How) {
  if (Site.Callee && How == Opcode::Call && Callee.Is == Operand::Unknown)
    Callee = Module.function(*Site.Callee);
  if (Site.Call)
    locate(Site.Call);
  ir::Instruction &I = Code.emit(How, Callee);
  const auto Pass = [&](Operand Value, const ir::Argument &Facts) {
    I.Operands.push_back(Value);
    I.Arguments.push_back(Facts);
  };
  const bool Builds = Site.Call && !Site.constructs() && Site.Call->isPRValue() &&
                      isAggregate(Site.Call->getType());
  if (Builds)
    Pass(Site.Destination, describe(Site.Call));
  I.ThisPosition = Builds;
  if (Site.This) {
    ir::Argument Facts;
    const CXXRecordDecl *Class = Site.owner();
    Facts.ReadOnly = cast<CXXMethodDecl>(Site.Callee)->isConst() && !Class->hasMutableFields();
    if (Site.constructs() || !Class->isPolymorphic() || inStandardLibrary(*Class))
      Facts.Extent = Module.size(Module.Context.getTypeDeclType(cast<TypeDecl>(Class)));
    Pass(*Site.This, Facts);
  }
  for (const auto &[Position, Argument, Value] : llvm::enumerate(Site.Arguments, Values)) {
    Pass(Value, describe(Argument));
    if (Site.Callee && Position < Site.Callee->getNumParams() &&
        isSpelledAs(Site.Callee->getParamDecl(Position)->getType(), "cl_int"))
      I.Arguments.back().Form = ir::Argument::Status;
  }
  if (!Site.Call || Builds || Site.constructs() || Site.Call->getType()->isVoidType())
    return Site.Destination;
  I.Ty = Site.Call->isGLValue() ? Address : Module.type(Site.Call->getType());
  // C takes an undeclared function to return int.
  if (Site.Callee && Site.Callee->isImplicit() && !Site.Callee->hasPrototype() &&
      !Site.Callee->getBuiltinID())
    I.Ty = {};
  I.HasStatus = isSpelledAs(Site.Call->getType(), "cl_int") && !isLibrary();
  return Code.result(I);
}

} // namespace cllint::frontend
