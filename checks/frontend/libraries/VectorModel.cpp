// std::vector, as a pointer to a heap block and a count. The block never moves.
#include "frontend/libraries/Models.h"

#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Types.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cllint::frontend {
namespace {

constexpr Operand One{Operand::Constant, 0, 1};

/// True if a copy of the bytes is a copy of the object, as the analysis models it.
bool isPlain(QualType Type, const ASTContext &Context) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (standardName(Class) == "pair")
    return llvm::all_of(Class->fields(),
                        [&](const FieldDecl *F) { return isPlain(F->getType(), Context); });
  return Type.isTriviallyCopyableType(Context) || standardName(Class) == "basic_string";
}

class VectorModel {
public:
  VectorModel(Lowering &L, const CallSite &Site, StandardCall Does)
      : L(L), Code(L.Code), Site(Site), Does(Does), This(*Site.This),
        Element(
            cast<ClassTemplateSpecializationDecl>(Site.owner())->getTemplateArgs()[0].getAsType()),
        Step(Operand::constant(L.Module.size(Element))), Plain(isPlain(Element, L.Module.Context)),
        Wrapper(wrappedKind(Element->getAsCXXRecordDecl()) != api::ObjectKind::None),
        Owns(!Plain && L.Module.Held.of(Element) != api::ObjectKind::None) {}

  std::optional<Operand> lower() {
    if (Element->isBooleanType() || !Step.Offset)
      return std::nullopt;
    switch (Does) {
    case StandardCall::VectorConstruct:
      return construct() ? std::optional(This) : std::nullopt;
    case StandardCall::VectorDestroy:
      destroy();
      return Operand{};
    case StandardCall::VectorSet:
      return moveAssign() ? std::optional(This) : std::nullopt;
    case StandardCall::VectorElement:
      return at(L.value(Site.Arguments[0]));
    case StandardCall::VectorFront:
      return data();
    case StandardCall::VectorBack:
      return at(size()) + -Step.Offset;
    case StandardCall::VectorSize:
      return size();
    case StandardCall::VectorEmpty:
      return Code.compute(Operator::Equal, size(), Null, L.Module.sizeType());
    case StandardCall::VectorBegin:
      return iterator(data());
    case StandardCall::VectorEnd:
      return iterator(at(size()));
    case StandardCall::VectorAppend:
      return append();
    default:
      return changeSize() ? std::optional(Operand{}) : std::nullopt;
    }
  }

private:
  Operand data() { return vectorData(L, This); }
  Operand size() { return vectorSize(L, This); }
  Operand at(Operand Index) { return Code.index(data(), Index, Step); }
  Operand bytes(Operand Length) {
    return Code.compute(Operator::Multiply, Length, Step, L.Module.sizeType());
  }

  void set(Operand Vector, Operand Data, Operand Size) {
    Code.store(Vector, Data, Address);
    Code.store(Vector + L.Module.sizeType().Size, Size, L.Module.sizeType());
  }

  /// An empty vector has no block, but a length that is not known is taken not to be 0.
  void setFilled(Operand Block, Operand Length) {
    set(This, Length.isConstant(0) ? Null : Block, Length);
  }

  bool isOwnType(const Expr *E) const { return E->getType()->getAsCXXRecordDecl() == Site.owner(); }

  void moveFrom(Operand Source) {
    set(This, vectorData(L, Source), vectorSize(L, Source));
    set(Source, Null, Null);
  }

  /// The elements' own copies and destructors are not run; what they hold is left to them.
  void copied(Operand At, Operand Bytes) {
    if (Wrapper)
      Code.emit(Opcode::Share, {At, Bytes});
    else if (!Plain)
      L.escape(At, Bytes.Is == Operand::Constant ? Bytes.Offset : 0);
  }
  void dropElements() { copied(data(), {}); }

  /// Runs the destructors of the elements from `First` on, if it is known how many there are.
  void destroyElements(Operand First = Null) {
    if (!Owns)
      return dropElements();
    const Operand Each =
        L.helper("~vector", Element, 2, [&](Lowering &In, ArrayRef<Operand> Given) {
          Emitter &Body = In.Code;
          const ir::Type Count = L.Module.sizeType();
          const uint32_t Test = Body.addBlock(), Next = Body.addBlock(), Many = Body.addBlock(),
                         End = Body.addBlock();
          Body.endBlock(ir::Block::Branch, {Test, Many}, Body.isKnown(Body.load(Given[1], Count)));
          Body.beginStatement(Test);
          Body.endBlock(ir::Block::Branch, {Next, End},
                        Body.compute(Operator::Less, Null, Body.load(Given[1], Count), {}));
          Body.beginStatement(Next);
          const Operand At = Body.load(Given[0], Address);
          In.destroy(At, Element);
          Body.store(Given[0], At + Step.Offset, Address);
          Body.store(Given[1], Body.load(Given[1], Count) + -1, Count);
          Body.endBlock(ir::Block::Jump, Test);
          Body.beginStatement(Many);
          if (Wrapper)
            Body.emit(Opcode::Share, {Body.load(Given[0], Address), {}});
          else
            In.escape(Body.load(Given[0], Address));
          Body.endBlock(ir::Block::Jump, End);
          Body.beginStatement(End);
        });
    Code.call(Each, {at(First), Code.compute(Operator::Subtract, size(), First, {})});
  }

  void copyFrom(Operand Data, Operand Length) {
    const Operand Bytes = bytes(Length), Block = Code.allocate(Bytes);
    Code.emit(Opcode::Copy, {Block, Data, Bytes});
    if (!Plain && !Wrapper)
      L.escape(Data);
    copied(Block, Bytes);
    // The copy is empty only if the program has shown the original to be.
    setFilled(Code.select(Code.isKnown(Data), Code.select(Data, Block, Null), Block), Length);
  }

  /// Fills a run of elements as `vector(n)`, `vector(n, value)` and `resize` do.
  void fill(Operand At, Operand Bytes, const Expr *Value) {
    const bool Scalar = !isAggregate(Element);
    const Operand Filler = Value ? (Scalar ? L.value(Value) : L.lower(Value)) : Null;
    if (Value && (!Scalar || Element->isPointerType()))
      L.escape(Filler);
    const bool Zeros = !Value && (Wrapper || Element.isTrivialType(L.Module.Context));
    Code.emit(Zeros ? Opcode::Zero : Opcode::Write, {At, Bytes});
  }

  bool construct() {
    // An allocator makes no difference here.
    ArrayRef<const Expr *> Given = Site.Arguments;
    if (!Given.empty() &&
        plainName(Given.back()->getType()->getAsCXXRecordDecl()).ends_with("llocator"))
      Given = Given.drop_back();
    if (Given.empty()) {
      set(This, Null, Null);
    } else if (isOwnType(Given[0]) && Given[0]->isXValue()) {
      moveFrom(L.lower(Given[0]));
    } else if (isOwnType(Given[0]) ||
               standardName(Given[0]->getType()->getAsCXXRecordDecl()) == "initializer_list") {
      const Operand Source = L.lower(Given[0]);
      copyFrom(vectorData(L, Source), vectorSize(L, Source));
    } else if (Given[0]->getType()->isIntegerType()) {
      const Operand Length = L.value(Given[0]), Bytes = bytes(Length), Block = Code.allocate(Bytes);
      if (Length.isConstant(1) && Given.size() > 1 && Plain && isAggregate(Element))
        L.copy(Block, L.lower(Given[1]), Element);
      else
        fill(Block, Bytes, Given.size() > 1 ? Given[1] : nullptr);
      setFilled(Block, Length);
    } else {
      return false;
    }
    return true;
  }

  void destroy() {
    destroyElements();
    Code.emit(Opcode::Free, data()).From = ir::Origin::Implicit;
  }

  bool moveAssign() {
    if (!isOwnType(Site.Arguments[0]) || !Site.Arguments[0]->isXValue())
      return false;
    const Operand Source = L.lower(Site.Arguments[0]);
    destroy();
    moveFrom(Source);
    return true;
  }

  Operand iterator(Operand Position) {
    if (!isAggregate(Site.Call->getType()))
      return Position;
    Code.store(Site.Destination, Position, Address);
    return Site.Destination;
  }

  Operand grow() {
    const Operand Length = size();
    set(This, Code.allocate({}, data()),
        Code.compute(Operator::Add, Length, One, L.Module.sizeType()));
    return at(Length);
  }

  Operand append() {
    // An argument may ask for the vector's size, or for its last element.
    const auto Next = [&] {
      Code.store(This, Code.allocate({}, data()), Address);
      return at(size());
    };
    if (L.Module.Held.of(Element) != api::ObjectKind::None &&
        L.emplace(Next, Element, Site.Arguments, *Site.Call))
      return grow();
    const auto Values = L.lowerArguments(Site);
    L.locate(Site.Call);
    const Operand Slot = grow();
    if ((Plain || Wrapper) && Values.size() == 1 &&
        L.Module.Context.hasSameUnqualifiedType(Site.Arguments[0]->getType(), Element)) {
      if (isAggregate(Element))
        L.copy(Slot, Values[0], Element);
      else
        Code.store(Slot, Code.load(Values[0], L.Module.type(Element)), L.Module.type(Element));
      copied(Slot, Step);
    } else {
      for (const auto &[Argument, Value] : llvm::zip_equal(Site.Arguments, Values))
        if (!Argument->getType()->isArithmeticType())
          L.escape(Value, L.describe(Argument).Extent);
      Code.emit(Opcode::Write, {Slot, Step});
    }
    return Slot;
  }

  bool changeSize() {
    if (Does == StandardCall::VectorClear || Does == StandardCall::VectorPop) {
      const Operand Left = Does == StandardCall::VectorClear
                               ? Null
                               : Code.compute(Operator::Subtract, size(), One, L.Module.sizeType());
      L.locate(Site.Call);
      destroyElements(Left);
      set(This, data(), Left);
    } else if (Does == StandardCall::VectorReserve) {
      L.value(Site.Arguments[0]);
      Code.store(This, Code.allocate({}, data()), Address);
    } else if (Does == StandardCall::VectorFill && Site.Arguments.size() == 2 &&
               Site.Arguments[0]->getType()->isIntegerType()) {
      const Operand Length = L.value(Site.Arguments[0]), Bytes = bytes(Length);
      dropElements();
      set(This, Code.allocate(Bytes, data()), Length);
      fill(data(), Bytes, Site.Arguments[1]);
    } else if (Does == StandardCall::VectorResize) {
      const Operand Length = L.value(Site.Arguments[0]), Old = size();
      dropElements();
      set(This, Code.allocate(bytes(Length), data()), Length);
      const Operand Added = Code.compute(Operator::Subtract, Length, Old, {});
      fill(at(Old), bytes(Added), Site.Arguments.size() > 1 ? Site.Arguments[1] : nullptr);
    } else {
      return false;
    }
    return true;
  }

  Lowering &L;
  Emitter &Code;
  const CallSite &Site;
  const StandardCall Does;
  const Operand This;
  const QualType Element;
  const Operand Step;
  const bool Plain, Wrapper;
  /// Its elements' constructors and destructors look after OpenCL objects.
  const bool Owns;
};

} // namespace

Operand vectorData(Lowering &L, Operand Vector) { return L.Code.load(Vector, Address); }
Operand vectorSize(Lowering &L, Operand Vector) {
  return L.Code.load(Vector + L.Module.sizeType().Size, L.Module.sizeType());
}

std::optional<Operand> lowerVector(Lowering &L, const CallSite &Site, StandardCall Does) {
  return VectorModel(L, Site, Does).lower();
}

} // namespace cllint::frontend
