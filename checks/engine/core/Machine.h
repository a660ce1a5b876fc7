// The state of the analysis at one point, and the operations that every layer above shares.
#pragma once

#include "engine/core/Store.h"
#include <bitset>

namespace cllint::engine {

/// All the paths that reach a point and agree on which call failed. They share one store; where
/// they differ, a cell holds a choice.
struct Paths {
  Store Cells;
  Guard Condition = Always;
  CallId Failed = 0;
  /// The call that all these paths have just made, with no branch since.
  CallId Latest = 0;
};

/// What the model records about an object, a mapping or a piece of storage.
enum class Fact : uint8_t {
  /// Not a fact: a cell of memory that holds a scalar.
  Scalar,
  /// Not a fact: a stretch of memory that is zero, or holds unknown data, below its scalars.
  Fill,
  /// Changes whenever unseen code has run.
  World,
  /// Of host storage, by offset: the string that starts there.
  Text,
  /// The contents of the last kernel file that was opened, until a program is made.
  Opened,
  References,
  /// Of an object from outside: its retains less its releases.
  Balance,
  /// The call that gave up the last reference.
  Released,
  /// 1 while a program has no executable.
  Unbuilt,
  /// 1 while nothing has been put into a memory object, or into a mapping.
  Undefined,
  /// The site of a change to one copy of a USE_HOST_PTR object that the other has not seen.
  HostChanged,
  DeviceChanged,
  /// Of a buffer, by host storage: the transfer that made the two equal.
  Mirror,
  LastCommand,
  /// Of a memory object, by mapping: 1 while it is open.
  Mapped,
  /// Of a mapping: `Open`, or the site of its unmap.
  Status,
  /// Of shared virtual memory: the mapping that was unmapped, until a command uses the memory.
  JustUnmapped,
  /// Of a kernel, by index: the handle or pointer, or 0 for plain data; and where it was set.
  Argument,
  ArgumentSite,
  /// Of a queue or a user event, by command: 1 until it may be complete.
  Pending,
  /// Of host storage, by object: 1 while a USE_HOST_PTR object was made over it.
  Lent,
  /// Of such an object: the site at which its storage ended.
  StorageEnded,
  /// Of host storage, by object: 1 while a COPY_HOST_PTR object holds what it copied from there.
  Copied,
  /// Of such an object: the site of a later store to its source.
  SourceChanged,
};

struct Cell {
  Sym Owner = 0;
  Fact Holds = Fact::Scalar;
  ir::Type Ty = {};
  /// The program has stored here, so a value read after losing track of it is only a guess.
  bool Stored = false;
  /// A fill that leaves the pointers and handles in its span as they were.
  bool OnlyNumbers = false;
  /// For a fact, its index. For memory, the constant part of the offset.
  int64_t Offset = 0;
  /// The variable part of the offset; `Absent` if there is none.
  Value Variable = Absent;
  /// The bytes that it may cover, the last included.
  Range Span = {};

  bool isMemory() const { return Holds <= Fact::Fill; }
  /// True if the index is the symbol of a mapping, an object, a command or storage.
  bool namesEntity() const {
    return Holds == Fact::Mapped || Holds == Fact::Pending || Holds == Fact::Lent ||
           Holds == Fact::Copied || Holds == Fact::Mirror;
  }
};

/// A point in the code, together with the calls that led there; 0 is none.
using SiteId = uint32_t;
struct Site {
  ir::Location Where;
  SiteId Caller = 0;
  const ir::Function *In = nullptr;
  /// Greater for the site that was reached more recently.
  uint64_t LastVisit = 0;
};

enum class Budget : uint8_t {
  Steps,
  CallDepth,
  Alternatives,
  Conditions,
  Loops,
  FailurePaths,
  Commands
};
inline constexpr size_t BudgetKinds = 7;

class Machine {
public:
  explicit Machine(const ir::Module &Program);

  CellId addCell(const Cell &New);
  Cell &cell(CellId Id) { return Cells[Id]; }
  CellId cells() const { return Cells.size(); }
  Value get(CellId Id) const { return Now.Cells.get(Id); }
  void set(CellId Id, Value New);

  Value fact(Sym Owner, Fact Which, int64_t Index = 0) const;
  void setFact(Sym Owner, Fact Which, Value New, int64_t Index = 0);
  /// The cells in which an owner has that fact, whatever their index.
  llvm::SmallVector<CellId, 8> facts(Sym Owner, Fact Which) const;

  /// Runs `Body` once for each combination of the alternatives that it picks. What it sets holds
  /// under that combination only, so it can be written as if values had no alternatives.
  void cases(llvm::function_ref<void()> Body);
  /// Likewise, and gives the choice between the results.
  Value evaluate(llvm::function_ref<Value()> Body);
  /// Inside `cases`: one alternative of the value, a term, `Absent` or `Unknown`.
  Value pick(Value Among);
  std::optional<int64_t> pickConstant(Value Among) { return V.asConstant(pick(Among)); }
  Value settle(Value Outcome) { return V.settle(Outcome, Now.Failed); }
  /// Where the value is a term that passes the test.
  Guard where(Value Among, llvm::function_ref<bool(Value)> Test);
  bool proves(Guard Holds) { return G.implies(Now.Condition, Holds); }

  /// The union of two guards, for one that grows over a whole root.
  Guard gather(Guard Before, Guard More, Guard IfTooLarge);

  /// Narrows the current paths; forgets old conditions if there are too many.
  void assume(Guard Holds);
  /// Adds other paths to the current ones.
  void merge(const Paths &Other);

  SiteId site(ir::Location Where, SiteId Caller, const ir::Function *In);
  const Site &site(SiteId Id) const { return Sites[Id]; }
  llvm::StringRef text(ir::TextId Id) const { return Program.Texts[Id]; }
  void exceed(Budget Which) { Exceeded.set(static_cast<size_t>(Which)); }

  const ir::Module &Program;
  Paths Now;
  /// The first instruction of the running statement.
  const ir::Instruction *Statement = nullptr;
  Guards G;
  Values V;
  std::bitset<BudgetKinds> Exceeded;
  /// The arguments that kernels may have, but that the analysis could not keep.
  std::vector<Value> Unbound;
  /// For each loop, the condition under which it runs no times.
  std::vector<Guard> EmptyLoops;

private:
  bool isUnwieldy(Guard Large);
  Value join(const Cell &Where, Guard IfMine, Value Mine, Value Theirs);

  std::deque<Cell> Cells;
  llvm::DenseMap<std::pair<uint64_t, int64_t>, CellId> FactCells;
  llvm::DenseMap<uint64_t, llvm::SmallVector<CellId, 2>> FactsByOwner;
  /// What each cell held before the cases now running set it.
  std::vector<std::pair<CellId, Value>> Journal;
  unsigned CaseDepth = 0;
  bool OutOfCases = false;
  std::vector<Site> Sites;
  uint64_t Visits = 0;
  llvm::DenseMap<std::tuple<uint64_t, uint64_t, uint32_t, const ir::Function *>, SiteId> SiteIds;
};

} // namespace cllint::engine
