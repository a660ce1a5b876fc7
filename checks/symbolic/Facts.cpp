#include "symbolic/Facts.h"

#include "symbolic/Machine.h"

namespace cllint::symbolic {

Value FactTable::get(const Fact &Which, Sym Owner, int64_t Index) const {
  return M.get(Cells.lookup({&Which, Owner, Index}));
}

void FactTable::set(const Fact &Which, Sym Owner, Value New, int64_t Index) {
  if (New == get(Which, Owner, Index))
    return;
  CL_LINT_ASSERT(Owner < M.V.nextSymbol(), "a fact's owner is a symbol");
  CL_LINT_ASSERT(Which.IndexedBy != Fact::Index::Symbol || Index < M.V.nextSymbol(),
                 "'" + Which.Name + "' is indexed by symbols");
  CellId &Id = Cells[{&Which, Owner, Index}];
  if (!Id) {
    Id = M.addCell({.Owner = Owner, .Is = Cell::OfFact, .Holds = &Which, .Offset = Index});
    ByOwner[{&Which, Owner}].push_back(Id);
    if (Which.Lives != Fact::Lifetime::Lasts)
      ByLifetime[{Owner, llvm::to_underlying(Which.Lives)}].push_back(Id);
  }
  M.set(Id, New);
}

void FactTable::setNumber(const Fact &Which, Sym Owner, int64_t Number, int64_t Index) {
  set(Which, Owner, M.V.constant(Number), Index);
}

void FactTable::setAll(const Fact &Which, Sym Owner, Value New) {
  if (const auto Entry = ByOwner.find({&Which, Owner}); Entry != ByOwner.end())
    for (const CellId Id : Entry->second)
      if (M.get(Id) != Absent)
        M.set(Id, New);
}

void FactTable::expire(Sym Owner, Fact::Lifetime Ended) {
  if (const auto Entry = ByLifetime.find({Owner, llvm::to_underlying(Ended)});
      Entry != ByLifetime.end())
    for (const CellId Id : Entry->second)
      if (M.get(Id) != Absent)
        M.set(Id, Absent);
}

void FactTable::forEachIndex(const Fact &Which, Sym Owner,
                             llvm::function_ref<void(int64_t)> Each) const {
  if (const auto Entry = ByOwner.find({&Which, Owner}); Entry != ByOwner.end())
    for (const CellId Id : Entry->second)
      if (M.get(Id) != Absent)
        Each(M.cell(Id).Offset);
}

std::optional<int64_t> FactTable::number(const Fact &Which, Sym Owner, int64_t Index) const {
  return M.pickConstant(get(Which, Owner, Index));
}

} // namespace cllint::symbolic
