// Facts: what a layer above records about a symbol, path by path. They are kept in the store beside
// memory, so branches, loops and calls need no code for any one of them.
#pragma once

#include "symbolic/Values.h"

namespace cllint::symbolic {

class Machine;

/// The declaration of a fact, which says all that the core has to know of it. Its address is its
/// identity. A fact has an owner, perhaps an index, and starts as `Absent`.
///
///     constexpr Fact Unbuilt{.Name = "unbuilt"};
///     M.Facts.setNumber(Unbuilt, Program.Id, 1);
struct Fact {
  enum class Index : uint8_t {
    Number,
    /// Each iteration of a loop makes new symbols, so a loop is stable in spite of new indexes.
    Symbol,
  };
  /// What it holds where paths meet that disagree on it.
  enum class Join : uint8_t {
    /// Each value, under the condition of its paths.
    Choice,
    FreshUnknown,
    Absent,
  };
  /// What it holds if that choice has too many alternatives. It is `Unknown` in each case.
  enum class Overflow : uint8_t {
    /// What the alternatives point to is lost.
    Loses,
    /// Besides, the root counts as having hit a budget.
    IsReported,
    /// What they point to may be written at any time, but is not lost.
    MayWrite,
  };
  /// What it holds at the head of a loop that changes it.
  enum class Widen : uint8_t {
    Unknown,
    /// `Unknown`, and the loop needs no further round to be stable.
    UnknownAtOnce,
    /// `Unknown`, and its owner escapes as `Escape::Shared`.
    SharesOwner,
    FreshUnknown,
    /// The first change is kept, since later iterations seldom undo it; a second gives `Unknown`.
    KeepsFirstChange,
  };
  /// What becomes of it when its owner passes out of sight.
  enum class Lifetime : uint8_t {
    /// Nothing, unless the code that declares it sees to that.
    Lasts,
    /// It describes the owner's contents, and goes when unseen code may have changed those.
    UntilContentsEscape,
    /// It goes when the owner's storage is freed or leaves its scope.
    UntilStorageEnds,
  };

  /// For --trace.
  llvm::StringLiteral Name;
  Index IndexedBy = Index::Number;
  Join Joins = Join::Choice;
  Overflow Overflows = Overflow::Loses;
  Widen Widens = Widen::Unknown;
  Lifetime Lives = Lifetime::Lasts;
};

/// The facts on the current paths.
class FactTable {
public:
  explicit FactTable(Machine &M) : M(M) {}

  Value get(const Fact &Which, Sym Owner, int64_t Index = 0) const;
  void set(const Fact &Which, Sym Owner, Value New, int64_t Index = 0);
  /// For a count, a flag or an id.
  void setNumber(const Fact &Which, Sym Owner, int64_t Number, int64_t Index = 0);
  void clear(const Fact &Which, Sym Owner, int64_t Index = 0) { set(Which, Owner, Absent, Index); }
  /// Sets it at every index at which it is not `Absent`.
  void setAll(const Fact &Which, Sym Owner, Value New);
  /// Clears the owner's facts of that lifetime.
  void expire(Sym Owner, Fact::Lifetime Ended);

  /// The indexes at which it is not `Absent`.
  template <typename IndexType = int64_t>
  llvm::SmallVector<IndexType, 8> indexes(const Fact &Which, Sym Owner) const {
    llvm::SmallVector<IndexType, 8> Found;
    forEachIndex(Which, Owner,
                 [&](int64_t Index) { Found.push_back(static_cast<IndexType>(Index)); });
    return Found;
  }

  // These pick an alternative, and so belong inside `Machine::cases`.
  std::optional<int64_t> number(const Fact &Which, Sym Owner, int64_t Index = 0) const;
  /// The site, call or symbol that it holds; none if that is not known.
  template <typename Id> Id id(const Fact &Which, Sym Owner, int64_t Index = 0) const {
    return static_cast<Id>(std::max<int64_t>(number(Which, Owner, Index).value_or(0), 0));
  }

private:
  void forEachIndex(const Fact &Which, Sym Owner, llvm::function_ref<void(int64_t)> Each) const;

  Machine &M;
  llvm::DenseMap<std::tuple<const Fact *, uint32_t, int64_t>, CellId> Cells;
  llvm::DenseMap<std::pair<const Fact *, uint32_t>, llvm::SmallVector<CellId, 2>> ByOwner;
  llvm::DenseMap<std::pair<uint32_t, uint8_t>, llvm::SmallVector<CellId, 2>> ByLifetime;
};

} // namespace cllint::symbolic
