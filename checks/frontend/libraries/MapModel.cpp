// std::map and std::unordered_map, as a pointer to a block that has an entry for every key: a word
// that tells whether the key is there, and then the pair. An iterator points to a pair, or is null.
// Any other operation, such as a walk over the entries, is unseen code.
#include "frontend/libraries/Models.h"

#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Types.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cllint::frontend {
namespace {

/// True if an object that is made without arguments is all zeros, as the analysis models it.
bool startsAsZeros(QualType Type) {
  const CXXRecordDecl *Class = Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || wrappedKind(Class) != api::ObjectKind::None ||
      llvm::is_contained({"vector", "shared_ptr", "unique_ptr"}, standardName(Class)))
    return true;
  return Class->hasDefinition() && Class->isAggregate() && !Class->getNumBases() &&
         llvm::all_of(Class->fields(), [](const FieldDecl *Field) {
           return !Field->hasInClassInitializer() && startsAsZeros(Field->getType());
         });
}

/// The `pair` of a map, from the template arguments of its iterator.
const CXXRecordDecl *pairOf(const CXXRecordDecl *Iterator) {
  const auto *Instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Iterator);
  if (!Instance ||
      !llvm::is_contained({"_Rb_tree_iterator", "_Rb_tree_const_iterator", "_Node_iterator",
                           "_Node_const_iterator", "_Node_iterator_base"},
                          standardName(Instance)))
    return nullptr;
  const CXXRecordDecl *Pair = Instance->getTemplateArgs()[0].getAsType()->getAsCXXRecordDecl();
  return standardName(Pair) == "pair" ? Pair : nullptr;
}

class MapModel {
public:
  MapModel(Lowering &L, const CallSite &Site)
      : L(L), Code(L.Code), Site(Site), This(*Site.This), Word(L.Module.sizeType()),
        Key(argument(0)), Mapped(argument(1)),
        ValueAt(llvm::alignTo(L.Module.size(Key),
                              L.Module.size(Mapped)
                                  ? L.Module.Context.getTypeAlignInChars(Mapped).getQuantity()
                                  : 1)),
        Stride(llvm::alignTo(Word.Size + ValueAt + L.Module.size(Mapped), Word.Size)) {}

  std::optional<Operand> lower(StandardCall Does) {
    if (L.Module.Held.of(Mapped) == api::ObjectKind::None || !L.Module.size(Mapped) ||
        !(hasTextKeys() || Key->isIntegralOrEnumerationType()))
      return std::nullopt;
    const bool TakesKey = !Site.Arguments.empty() && isKey(Site.Arguments[0]);
    switch (Does) {
    case StandardCall::MapConstruct:
      return start();
    case StandardCall::MapClear:
      drop();
      return start();
    case StandardCall::MapDestroy:
      drop();
      return Operand{};
    case StandardCall::MapEnd:
      return iterator(Null);
    default:
      return TakesKey ? lowerWithKey(Does) : std::nullopt;
    }
  }

private:
  QualType argument(unsigned Index) const {
    return cast<ClassTemplateSpecializationDecl>(Site.owner())
        ->getTemplateArgs()[Index]
        .getAsType();
  }
  bool hasTextKeys() const { return standardName(Key->getAsCXXRecordDecl()) == "basic_string"; }
  bool isKey(const Expr *E) const {
    return L.Module.Context.hasSameUnqualifiedType(E->getType(), Key) ||
           (hasTextKeys() ? isa<StringLiteral>(E) : E->getType()->isIntegralOrEnumerationType());
  }

  Operand start() {
    const Operand Block = Code.allocate({});
    Code.emit(Opcode::Zero, {Block, Operand::constant(Stride << 32)});
    Code.store(This, Block, Address);
    return This;
  }

  /// The values' own destructors are not run; what they hold is left to them.
  void drop() {
    const Operand Block = Code.load(This, Address);
    if (wrappedKind(Mapped->getAsCXXRecordDecl()) != api::ObjectKind::None)
      Code.emit(Opcode::Share, {Block, {}});
    else if (Mapped.isDestructedType())
      L.escape(Block);
    Code.emit(Opcode::Free, Block).From = ir::Origin::Implicit;
  }

  Operand entry() {
    const Expr *Given = Site.Arguments[0];
    const Operand Number = !hasTextKeys() ? L.value(Given)
                           : isa<StringLiteral>(Given)
                               ? Code.text(ir::TextStep::Key, L.lower(Given))
                               : Code.text(ir::TextStep::Key, Code.load(L.lower(Given), Address));
    L.locate(Site.Call);
    return Code.index(Code.load(This, Address), Number, Operand::constant(Stride));
  }

  Operand iterator(Operand Pair) {
    Code.store(Site.Destination, Pair, Address);
    return Site.Destination;
  }

  std::optional<Operand> lowerWithKey(StandardCall Does) {
    if (Does == StandardCall::MapElement && !startsAsZeros(Mapped))
      return std::nullopt;
    if (Does == StandardCall::MapEmplace)
      return emplace();
    const Operand Entry = entry(), Pair = Entry + Word.Size;
    if (Does == StandardCall::MapElement)
      Code.store(Entry, Operand::constant(1), Word);
    if (Does == StandardCall::MapElement || Does == StandardCall::MapAt)
      return Pair + ValueAt;
    const Operand IsThere = Code.convert(Code.load(Entry, Word), Truth);
    return Does == StandardCall::MapFind ? iterator(Code.select(IsThere, Pair, Null)) : IsThere;
  }

  /// The key is taken to be new. If it is not, nothing more is said of the old value's references.
  std::optional<Operand> emplace() {
    Operand Entry;
    const auto Place = [&] {
      Entry = entry();
      Code.emit(Opcode::Share, {Entry, Operand::constant(Stride)});
      return Entry + Word.Size + ValueAt;
    };
    if (!L.emplace(Place, Mapped, Site.Arguments.drop_front(), *Site.Call))
      return std::nullopt;
    Code.store(Site.Destination + Word.Size,
               Code.compute(Operator::Equal, Code.load(Entry, Word), Null, Word), Truth);
    Code.store(Entry, Operand::constant(1), Word);
    return iterator(Entry + Word.Size);
  }

  Lowering &L;
  Emitter &Code;
  const CallSite &Site;
  const Operand This;
  const ir::Type Word;
  const QualType Key, Mapped;
  /// The offset of the value in its pair, and the bytes of an entry.
  const int64_t ValueAt, Stride;
};

} // namespace

std::optional<Operand> lowerMap(Lowering &L, const CallSite &Site, StandardCall Does) {
  return MapModel(L, Site).lower(Does);
}

std::optional<Operand> lowerMapIterator(Lowering &L, const CallSite &Site, StandardCall Does) {
  if (Does == StandardCall::IteratorGet)
    return pairOf(Site.owner()) ? std::optional(L.Code.load(*Site.This, Address)) : std::nullopt;
  if (!llvm::all_of(Site.Arguments,
                    [](const Expr *Side) { return pairOf(Side->getType()->getAsCXXRecordDecl()); }))
    return std::nullopt;
  const auto Sides = L.lowerArguments(Site);
  return L.Code.compute(Does == StandardCall::Equal ? Operator::Equal : Operator::NotEqual,
                        L.Code.load(Sides[0], Address), L.Code.load(Sides[1], Address), Address);
}

} // namespace cllint::frontend
