// std::shared_ptr, as its pointer and then a pointer to its count. Only what holds OpenCL objects
// is counted. Anything else is never freed, nor blamed for a leak.
#include "frontend/libraries/Models.h"

#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Types.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cllint::frontend {
namespace {

bool isShared(const Expr *E) {
  return standardName(E->getType()->getAsCXXRecordDecl()) == "shared_ptr";
}

/// Such an object can make more owners, which the count would miss.
bool sharesItself(const CXXRecordDecl *Class) {
  return Class && Class->hasDefinition() &&
         (standardName(Class) == "enable_shared_from_this" ||
          llvm::any_of(Class->bases(), [](const CXXBaseSpecifier &Base) {
            return sharesItself(Base.getType()->getAsCXXRecordDecl());
          }));
}

class SharedModel {
public:
  SharedModel(Lowering &L, const CallSite &Site)
      : L(L), Code(L.Code), Site(Site), Word(L.Module.sizeType()) {}

  std::optional<Operand> lower(StandardCall Does) {
    switch (Does) {
    case StandardCall::Equal:
      return compare(Operator::Equal);
    case StandardCall::NotEqual:
      return compare(Operator::NotEqual);
    case StandardCall::SharedGet:
      return Code.load(*Site.This, Address);
    case StandardCall::SharedTest:
      return Code.convert(Code.load(*Site.This, Address), Truth);
    case StandardCall::SharedSet:
      return set();
    case StandardCall::SharedMake:
      return make();
    default:
      return std::nullopt;
    }
  }

private:
  bool isCounted(QualType Type) const {
    return !Type.isNull() && !Type->isArrayType() && L.Module.size(Type) &&
           L.Module.Held.of(Type) != api::ObjectKind::None &&
           !sharesItself(Type->getAsCXXRecordDecl());
  }

  /// A block of three words: the count, the function that deletes the object, and the object.
  Operand startCount(Operand Object, QualType Type) {
    const Operand Delete = L.helper("delete", Type, 1, [&](Lowering &In, ArrayRef<Operand> Given) {
      const Operand Pointer = In.Code.load(Given[0], Address);
      In.destroy(Pointer, Type, true);
      In.Code.emit(Opcode::Free, Pointer);
    });
    const Operand Block = Code.allocate(Operand::constant(3 * int64_t{Word.Size}));
    Code.store(Block, Operand::constant(1), Word);
    Code.store(Block + Word.Size, Delete, Address);
    Code.store(Block + 2 * int64_t{Word.Size}, Object, Address);
    return Block;
  }

  /// Where the count is not known, the owner is taken not to be the last.
  void count(Operand Block, int By) {
    const auto Build = [&](Lowering &In, ArrayRef<Operand> Given) {
      Emitter &Body = In.Code;
      const uint32_t Change = Body.addBlock(), Last = Body.addBlock(), End = Body.addBlock();
      Body.endBlock(ir::Block::Branch, {Change, End},
                    Body.isKnown(Body.load(Body.load(Given[0], Address), Word)));
      Body.beginStatement(Change);
      const Operand At = Body.load(Given[0], Address);
      const Operand Left =
          Body.compute(Operator::Add, Body.load(At, Word), Body.load(Given[1], Address), {});
      Body.store(At, Left, Word);
      Body.endBlock(ir::Block::Branch, {End, Last}, Left);
      Body.beginStatement(Last);
      const Operand Owned = Body.load(Given[0], Address);
      Body.call(Body.load(Owned + Word.Size, Address),
                Body.load(Owned + 2 * int64_t{Word.Size}, Address));
      Body.emit(Opcode::Free, Owned);
      Body.endBlock(ir::Block::Jump, End);
      Body.beginStatement(End);
    };
    Code.call(L.helper("shared_ptr", L.Module.Context.VoidTy, 2, Build),
              {Block, Operand::constant(By)});
  }

  std::optional<Operand> make() {
    const QualType Type = Site.Callee->getTemplateSpecializationArgs()->get(0).getAsType();
    Operand Object;
    const auto Allocate = [&] {
      return Object = Code.allocate(Operand::constant(L.Module.size(Type)));
    };
    if (!isCounted(Type) || !L.emplace(Allocate, Type, Site.Arguments, *Site.Call))
      return std::nullopt;
    Code.store(Site.Destination, Object, Address);
    Code.store(Site.Destination + Word.Size, startCount(Object, Type), Address);
    return Site.Destination;
  }

  std::optional<Operand> set() {
    const Operand This = *Site.This;
    const QualType Own =
        cast<ClassTemplateSpecializationDecl>(Site.owner())->getTemplateArgs()[0].getAsType();
    const Expr *First = Site.Arguments.empty() ? nullptr : Site.Arguments[0];
    if (First && (isShared(First) ? Site.Arguments.size() > 1 : isAggregate(First->getType())))
      return std::nullopt;
    const Operand Given = !First ? Null : isShared(First) ? L.lower(First) : L.value(First);
    if (Site.Call)
      L.locate(Site.Call);
    // A base class may hold nothing, and yet own what does.
    const CXXRecordDecl *Class = Own->getAsCXXRecordDecl();
    const bool MayCount = L.Module.Held.of(Own) != api::ObjectKind::None ||
                          (Class && Class->hasDefinition() && Class->isPolymorphic());
    Operand Pointer = Given, Block = Null;
    if (First && isShared(First)) {
      Pointer = Code.load(Given, Address);
      Block = Code.load(Given + Word.Size, Address);
      if (!MayCount) {
        L.escape(std::exchange(Block, Null));
      } else if (First->isXValue() && !First->getType().isConstQualified()) {
        Code.store(Given, Null, Address);
        Code.store(Given + Word.Size, Null, Address);
      } else {
        count(Block, 1);
      }
    } else if (Site.Arguments.size() == 1 && MayCount &&
               isCounted(First->getType()->getPointeeType())) {
      Block = startCount(Pointer, First->getType()->getPointeeType());
    } else if (First) {
      for (const Expr *Deleter : Site.Arguments.drop_front())
        L.escape({L.lower(Deleter), Pointer});
      Code.emit(Opcode::Share, {Pointer, {}});
    }
    if (!Site.constructs() && MayCount)
      count(Code.load(This + Word.Size, Address), -1);
    // The last owner runs a destructor, which may do anything to what the object holds.
    else if (!Site.constructs() && Own.isDestructedType())
      L.escape(Code.load(This, Address));
    Code.store(This, Pointer, Address);
    Code.store(This + Word.Size, Block, Address);
    return This;
  }

  std::optional<Operand> compare(Operator How) {
    if (llvm::none_of(Site.Arguments, isShared))
      return std::nullopt;
    llvm::SmallVector<Operand, 8> Sides = L.lowerArguments(Site);
    for (const auto &[Side, Argument] : llvm::zip_equal(Sides, Site.Arguments))
      Side = isShared(Argument) ? Code.load(Side, Address) : Null;
    return Code.compute(How, Sides[0], Sides[1], Address);
  }

  Lowering &L;
  Emitter &Code;
  const CallSite &Site;
  const ir::Type Word;
};

} // namespace

std::optional<Operand> lowerSharedPointer(Lowering &L, const CallSite &Site, StandardCall Does) {
  return SharedModel(L, Site).lower(Does);
}

} // namespace cllint::frontend
