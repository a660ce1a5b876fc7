// The state of the analysis at one point, and the operations that every layer above shares.
#pragma once

#include "support/Limits.h"
#include "symbolic/Facts.h"
#include "symbolic/PathMode.h"
#include "symbolic/Store.h"

namespace cllint::symbolic {

/// All the paths of one mode that reach a point. They share one store; where they differ, a cell
/// holds a choice.
struct Paths {
  Store Cells;
  Guard Condition = Always;
  PathMode Mode = {};
  /// The call that all these paths have just made, with no branch since.
  CallId Latest = NoCall;
  /// While they wait at a block: how many arrivals they stand for.
  uint32_t Arrivals = 1;
};

struct Cell {
  enum Kind : uint8_t {
    /// Memory that holds one number, pointer or handle.
    Scalar,
    /// A stretch of memory that is zero, or holds unknown data, wherever no scalar was stored.
    Fill,
    OfFact,
  };
  Sym Owner = NoSym;
  Kind Is = Scalar;
  /// The program has stored here, so a value read after losing track of it is only a guess.
  bool Stored = false;
  /// A fill that leaves the pointers and handles in its span as they were.
  bool OnlyNumbers = false;
  ir::Type Ty = {};
  /// The variable part of the offset; `Absent` if there is none.
  Value Variable = Absent;
  /// Null for memory.
  const Fact *Holds = nullptr;
  /// For a fact, its index. For memory, the constant part of the offset.
  int64_t Offset = 0;
  /// The bytes that it may cover, the last included.
  Range Span = {};

  bool isMemory() const { return Is != OfFact; }
  /// True for a fact whose index is a symbol.
  bool namesSymbol() const { return Holds && Holds->IndexedBy == Fact::Index::Symbol; }
};

struct Site {
  ir::Location Where;
  SiteId Caller = NoSite;
  const ir::Function *In = nullptr;
  /// Greater for the site that was reached more recently.
  uint64_t LastVisit = 0;
};

class Machine {
public:
  explicit Machine(const ir::Module &Program);

  ir::Type onTarget(ir::Type Ty) const {
    Ty.Size = Ty.isAddress() ? WordSize : Ty.Size;
    return Ty;
  }

  CellId addCell(const Cell &New);
  Cell &cell(CellId Id) { return Cells[Id]; }
  const Cell &cell(CellId Id) const { return Cells[Id]; }
  Value get(CellId Id) const { return Now.Cells.get(Id); }
  void set(CellId Id, Value New);

  /// Runs `Body` once for each combination of the alternatives that it picks. What it sets holds
  /// under that combination only, so it can be written as if values had no alternatives.
  void cases(llvm::function_ref<void()> Body);
  /// Likewise, and gives the choice between the results.
  Value evaluate(llvm::function_ref<Value()> Body);
  /// Inside `cases`: one alternative of the value, a term, `Absent` or `Unknown`.
  Value pick(Value Among);
  std::optional<int64_t> pickConstant(Value Among) { return V.asConstant(pick(Among)); }
  Value settle(Value Outcome) { return V.settle(Outcome, Now.Mode.failedCall()); }
  /// Where the value is a term that passes the test.
  Guard where(Value Among, llvm::function_ref<bool(Value)> Test);
  bool proves(Guard Holds) { return G.implies(Now.Condition, Holds); }

  /// The union of two guards, for one that grows over a whole root.
  Guard gather(Guard Before, Guard More, Guard IfTooLarge);

  /// Narrows the current paths; forgets old conditions if there are too many.
  void assume(Guard Holds);
  /// Removes from every cell the alternatives that the current paths rule out.
  void prune();
  /// Adds other paths to the current ones.
  void merge(const Paths &Other);

  SiteId site(ir::Location Where, SiteId Caller, const ir::Function *In);
  const Site &site(SiteId Id) const { return Sites[Id]; }
  llvm::StringRef text(ir::TextId Id) const { return Program.Texts[Id]; }

  const ir::Module &Program;
  /// That of the root, and so of all that it calls. Every pointer and handle in memory has it.
  uint8_t WordSize = 8;
  Paths Now;
  /// The first instruction of the running statement.
  const ir::Instruction *Statement = nullptr;
  Guards G;
  Values V;
  FactTable Facts{*this};
  Budgets Exceeded;
  /// What facts with `Fact::Overflow::MayWrite` have lost, until the memory deals with it.
  std::vector<Value> LostToWrites;
  /// For each loop, the condition under which it runs no times.
  std::vector<Guard> EmptyLoops;

private:
  bool isUnwieldy(Guard Large);
  Value join(const Cell &Where, Guard IfMine, Value Mine, Value Theirs);
  Value joinFact(const Fact &Which, Guard IfMine, Value Mine, Value Theirs);
  Value freshUnknown(Value Mine, Value Theirs);

  std::deque<Cell> Cells;
  /// What each cell held before the cases now running set it.
  std::vector<std::pair<CellId, Value>> Journal;
  unsigned CaseDepth = 0;
  bool OutOfCases = false;
  std::vector<Site> Sites;
  uint64_t Visits = 0;
  llvm::DenseMap<std::tuple<uint64_t, uint64_t, uint32_t, const ir::Function *>, SiteId> SiteIds;
};

} // namespace cllint::symbolic
