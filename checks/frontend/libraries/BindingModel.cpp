// The C++ bindings as calls to the C API. A wrapper object holds its handle at offset 0.
#include "frontend/libraries/Models.h"

#include "api/Bindings.h"
#include "frontend/lowering/ApiCall.h"
#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Spelling.h"
#include "frontend/matchers/Types.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cllint::frontend {
namespace {

using api::ObjectKind;
using api::Role;

ObjectKind kindOf(QualType Type) {
  return wrappedKind(Type.getNonReferenceType()->getAsCXXRecordDecl());
}

class BindingModel {
public:
  BindingModel(Lowering &L, const CallSite &Site)
      : L(L), Site(Site), Kind(wrappedKind(Site.owner())) {}

  std::optional<Operand> lower() {
    if (Kind != ObjectKind::None && Site.This)
      if (const std::optional<Operand> Result = lowerOwnership())
        return Result;
    if (followsBinding(*Site.Callee))
      return std::nullopt;
    const StringRef Class = plainName(Site.owner());
    if (plainName(Site.Callee) == "getDefault" && Site.Arguments.size() == 1) {
      L.Code.store(L.value(Site.Arguments[0]), Null, {.Size = 4});
      L.access(Opcode::Write, Site.Call, Site.Destination,
               Operand::constant(L.Module.sizeType().Size));
      return Site.Destination;
    }
    const StringRef Method = Site.constructs() ? Class : plainName(Site.Callee);
    if (const api::Binding *Row = api::findBinding(Class, Method))
      return lowerRow(*Row, Site.constructs() ? ("cl::" + Class).str() : Method.str());
    return std::nullopt;
  }

private:
  static ir::Type handle(ObjectKind Of) { return {ir::Type::Handle, Of}; }

  void count(const api::Function *Function, Operand Handle) {
    if (Function && !Handle.isConstant(0))
      ApiCall(L, *Function).add(Function->Parameters[0], Handle).emit(ir::Origin::Implicit, "");
  }

  void locate() {
    if (Site.Call)
      L.locate(Site.Call);
  }

  /// Gives the wrapper a reference to `Handle`, and drops the one it had.
  void assign(Operand Wrapper, Operand Handle, ObjectKind Of, const Expr *Named) {
    const Operand Old = L.Code.load(Wrapper, handle(Of));
    L.Code.store(Wrapper, Handle, handle(Of), Named ? L.Module.text(spell(Named)) : 0);
    count(api::releaseFunction(Of), Old);
  }

  /// The reference that a constructor or an assignment takes from its first argument, if any.
  std::optional<Operand> takeReference() {
    if (Site.Arguments.empty())
      return Null;
    const QualType From = Site.Callee->getParamDecl(0)->getType();
    if (handleKind(From.getNonReferenceType()) == Kind) {
      const Operand Handle = L.value(Site.Arguments[0]);
      const Operand Retains = Site.Arguments.size() > 1 ? L.value(Site.Arguments[1]) : Null;
      locate();
      if (const api::Function *Retain = api::retainFunction(Kind);
          Retain && !Handle.isConstant(0)) {
        ApiCall(L, *Retain, Site.Call)
            .add(Retain->Parameters[0], Handle, Site.Arguments[0])
            .add(Role::Number, Retains)
            .emit(ir::Origin::Implicit, "");
      }
      return Handle;
    }
    if (Site.Arguments.size() != 1 || kindOf(From) != Kind)
      return std::nullopt;
    const Operand Source = L.lower(Site.Arguments[0]);
    locate();
    const Operand Handle = L.Code.load(Source, handle(Kind));
    if (From->isRValueReferenceType())
      L.Code.store(Source, Null, handle(Kind));
    else
      count(api::retainFunction(Kind), Handle);
    return Handle;
  }

  std::optional<Operand> lowerOwnership() {
    const Operand This = *Site.This;
    const OverloadedOperatorKind Operator = Site.Callee->getOverloadedOperator();
    if (isa<CXXDestructorDecl>(Site.Callee)) {
      count(api::releaseFunction(Kind), L.Code.load(This, handle(Kind)));
      return Operand{};
    }
    if (Operator == OO_Call || plainName(Site.Callee) == "get")
      return Site.Call->isGLValue() ? This : L.Code.load(This, handle(Kind));
    if (!Site.constructs() && Operator != OO_Equal)
      return std::nullopt;
    const std::optional<Operand> Handle = takeReference();
    if (!Handle)
      return std::nullopt;
    if (Site.constructs())
      L.Code.store(This, *Handle, handle(Kind));
    else
      assign(This, *Handle, Kind, Site.Object);
    return This;
  }

  /// Passes a vector, or a pointer to one, as a count and a list.
  void addList(ApiCall &Api, Role Plays, Operand Vector, const Expr *Argument) {
    const Role Length = Plays == Role::WaitList ? Role::WaitCount : Role::Count;
    const QualType Type = Argument->getType();
    if (Vector.isConstant(0)) {
      Api.add(Length, Null).add(Plays, Null);
    } else if (standardName(Type->isPointerType() ? Type->getPointeeCXXRecordDecl()
                                                  : Type->getAsCXXRecordDecl()) == "vector") {
      const Operand Size = L.Code.select(Vector, vectorSize(L, Vector), Null);
      Api.add(Length, Size).add(Plays, L.Code.select(Size, vectorData(L, Vector), Null));
    } else {
      Api.add(Length, {}).add(Plays, {});
    }
  }

  /// A string starts with the pointer to its text, and so does a pair of that and a length.
  void addSources(ApiCall &Api, Operand Sources, QualType Type) {
    const auto *Class =
        dyn_cast_or_null<ClassTemplateSpecializationDecl>(Type->getAsCXXRecordDecl());
    if (standardName(Class) == "vector")
      Api.add(Role::Count, vectorSize(L, Sources))
          .add(Role::Sources, vectorData(L, Sources))
          .add(Role::Stride,
               Operand::constant(L.Module.size(Class->getTemplateArgs()[0].getAsType())));
    else
      Api.add(Role::Count, Operand::constant(1))
          .add(Role::Sources, standardName(Class) == "basic_string" ? Sources : Operand{});
  }

  /// An NDRange starts with its sizes. One of no dimensions stands for a null pointer.
  void addRange(ApiCall &Api, Role Plays, Operand Range, const CXXRecordDecl &Class) {
    Operand Dimensions;
    for (const FieldDecl *Field : Class.fields())
      if (Field->getType()->isIntegerType())
        Dimensions = L.Code.load(Range + L.Module.offset(*Field), L.Module.type(*Field));
    if (Plays != Role::LocalSize)
      Api.add(Plays == Role::GlobalSize ? Role::Dimensions : Role::OffsetDimensions, Dimensions);
    Api.add(Plays, L.Code.select(Dimensions, Range, Null));
  }

  /// A kernel's argument and a fill's pattern take their size from their type.
  void addValue(ApiCall &Api, Role Plays, Operand Value, const Expr *Argument) {
    const QualType Type = Argument->getType();
    if (plainName(Type->getAsCXXRecordDecl()) == "LocalSpaceArg") {
      Api.add(Role::ArgumentSize, L.Code.load(Value, L.Module.sizeType()))
          .add(Role::ArgumentValue, Null);
      return;
    }
    if (Argument->isPRValue() && !isAggregate(Type)) {
      const Operand Copy = L.Code.addTemporary(L.Module.size(Type));
      L.Code.store(Copy, Value, L.Module.type(Type));
      Value = Copy;
      Argument =
          new (L.Module.Context) MaterializeTemporaryExpr(Type, const_cast<Expr *>(Argument), true);
    }
    const int64_t Size = L.Module.trueSize(Type);
    Api.add(Plays == Role::Pattern ? Role::PatternSize : Role::ArgumentSize,
            Size ? Operand::constant(Size) : Operand{});
    Api.add(Plays, Value, Argument);
  }

  /// What a program's constructor builds with. The first bindings have no target version.
  Operand defaultOptions() {
    const auto IsDefined = [&](StringRef Macro) {
      return L.Module.Context.Idents.get(Macro).hasMacroDefinition();
    };
    const bool IsSecond =
        IsDefined("CL_HPP_TARGET_OPENCL_VERSION") && !IsDefined("CL_HPP_CL_1_2_DEFAULT_BUILD");
    return {Operand::String, L.Module.text(IsSecond ? "-cl-std=CL2.0" : "")};
  }

  Operand lowerRow(const api::Binding &Row, const std::string &Spelling) {
    const bool SetsValue = Row.Calls == "clSetKernelArg" && Site.Arguments.size() == 2;
    const bool SetsPointer = SetsValue && plainName(Site.Callee->getParamDecl(1)) == "argPtr";
    const api::Function &Callee =
        *api::findFunction(SetsPointer ? "clSetKernelArgSVMPointer" : Row.Calls);
    ApiCall Api(L, Callee, Site.Call);
    if (Site.This && !Site.constructs()) {
      if (Callee.Does == api::Action::Wait)
        Api.add(Role::WaitCount, Operand::constant(1)).add(Role::WaitList, *Site.This);
      else if (api::objectOf(Callee.Parameters.front()) == Kind)
        Api.add(Callee.Parameters.front(), L.Code.load(*Site.This, handle(Kind)), Site.Object);
    }

    if (Callee.has(Role::QueryName) && Callee.has(Role::Event) && returnsAnswer())
      Api.add(
          Role::QueryName,
          Operand::constant(
              Site.Callee->getTemplateSpecializationArgs()->get(0).getAsIntegral().getExtValue()));
    const Expr *EventArgument = nullptr;
    Operand EventWrapper, NewEvent;
    for (const auto &[Parameter, Argument] : llvm::zip(Site.Callee->parameters(), Site.Arguments)) {
      const Operand Value = L.lower(Argument);
      const QualType Type = Parameter->getType();
      const std::optional<Role> Plays = Row.roleOf(plainName(Parameter));
      if (!Plays) {
        if (Type->isPointerType() && !Type->getPointeeType().isConstQualified())
          Api.add(Role::Out, Value, Argument);
      } else if (llvm::is_contained({Role::WaitList, Role::MemoryList, Role::DeviceList}, *Plays)) {
        addList(Api, *Plays, Value, Argument);
      } else if (const CXXRecordDecl *Class = Argument->getType()->getAsCXXRecordDecl();
                 isRange(Class)) {
        addRange(Api, *Plays, Value, *Class);
      } else if (*Plays == Role::EventOut && !Value.isConstant(0)) {
        EventArgument = Argument;
        EventWrapper = Value;
        NewEvent = L.Code.addTemporary(Address.Size);
        Api.add(*Plays, L.Code.select(Value, NewEvent, Null));
      } else if (llvm::is_contained(
                     {Role::SvmPointer, Role::MappedPointer, Role::HostSource, Role::HostTarget},
                     *Plays) ||
                 (SetsPointer && *Plays == Role::ArgumentValue)) {
        const bool Vector = standardName(Argument->getType()->getAsCXXRecordDecl()) == "vector";
        Api.add(SetsPointer ? Role::SvmPointer : *Plays,
                Vector                  ? vectorData(L, Value)
                : Type->isPointerType() ? Value
                                        : Operand{},
                Argument);
      } else if (*Plays == Role::Sources) {
        addSources(Api, Value, Argument->getType());
      } else if (*Plays == Role::BuildOptions || *Plays == Role::KernelName) {
        Api.add(*Plays, isAggregate(Argument->getType()) ? L.Code.load(Value, Address) : Value,
                Argument);
      } else if (*Plays == Role::BuildsNow) {
        Api.add(*Plays, Value, Argument).add(Role::BuildOptions, defaultOptions());
      } else if ((SetsValue && *Plays == Role::ArgumentValue) || *Plays == Role::Pattern) {
        addValue(Api, *Plays, Value, Argument);
      } else if (kindOf(Type) != ObjectKind::None) {
        Api.add(*Plays, L.Code.load(Value, handle(kindOf(Type))), Argument);
      } else if (llvm::is_contained({Role::SourceOrigin, Role::TargetOrigin, Role::Region,
                                     Role::ImageFormat, Role::Binary},
                                    *Plays) ||
                 (!Type->isReferenceType() && !isAggregate(Type))) {
        Api.add(*Plays, Value, Argument);
      }
    }

    locate();
    const Operand Result = Api.emit(ir::Origin::Binding, Spelling);
    L.Code.last().HasStatus &= !throwsErrors(*Site.Callee);
    if (EventArgument)
      assign(EventWrapper, L.Code.load(NewEvent, handle(ObjectKind::Event)), ObjectKind::Event,
             EventArgument);
    return deliver(Callee, Result);
  }

  /// True for `getInfo<NAME>()`, whose result is no status.
  bool returnsAnswer() const {
    const TemplateArgumentList *Arguments = Site.Callee->getTemplateSpecializationArgs();
    return Arguments && Arguments->get(0).getKind() == TemplateArgument::Integral;
  }

  /// A value from outside the program, such as the C API stores.
  Operand answer(QualType Type) {
    const Operand Slot = L.Code.addTemporary(L.Module.size(Type));
    L.Code.emit(Opcode::Write, {Slot, {}});
    return L.Code.load(Slot, L.Module.type(Type));
  }

  Operand deliver(const api::Function &Callee, Operand Result) {
    const QualType Type = Site.Call->getType();
    const bool Creates = Callee.Makes != ObjectKind::None;
    if (Creates && isAggregate(Type))
      L.Code.store(Site.constructs() ? *Site.This : Site.Destination, Result, handle(Callee.Makes));
    else if (isAggregate(Type))
      L.access(Opcode::Write, Site.Call, Site.Destination, Operand::constant(L.Module.size(Type)));
    else if (Callee.Does == api::Action::Query && returnsAnswer())
      return answer(Type);
    return Result;
  }

  Lowering &L;
  const CallSite &Site;
  const ObjectKind Kind;
};

} // namespace

std::optional<Operand> lowerBinding(Lowering &L, const CallSite &Site) {
  return inBindings(*Site.Callee) ? BindingModel(L, Site).lower() : std::nullopt;
}

} // namespace cllint::frontend
