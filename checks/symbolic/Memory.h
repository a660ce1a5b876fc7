// Host memory: variables, heap blocks, and whatever unknown pointers lead to. Different bases are
// taken not to overlap.
#pragma once

#include "symbolic/Machine.h"
#include "llvm/ADT/SparseBitVector.h"
#include <functional>

namespace cllint::symbolic {

/// The memory at one base. This is the same on every path; the contents are in the cells.
struct Region {
  /// In bytes, if known.
  Value Size = Unknown;
  ir::TextId Name = 0;
  llvm::ArrayRef<ir::Member> Members;
  /// The function whose local it is.
  const ir::Function *Frame = nullptr;
  /// Unseen code can reach it.
  bool Exposed = false;
  /// Its address is in a container or a closure that is not followed.
  bool Aliased = false;
  /// The analysis has lost a pointer to it, and may miss stores.
  bool Strayed = false;
  /// A variable of a handle type.
  bool IsHandle = false;
  /// A layer above wants to hear of accesses to it.
  bool Watched = false;
  /// It has held a pointer to something tracked.
  bool HoldsTracked = false;
  /// Counts the writes to it, on all paths.
  uint64_t Writes = 0;
  /// The stretches that were asked about, each with a count of the writes to it since.
  llvm::SmallVector<std::pair<Range, uint64_t>, 0> Stretches;
  /// Scalar cells at constant offsets, by offset; then all the other cells.
  std::multimap<int64_t, CellId> Fixed;
  llvm::SmallVector<CellId, 0> Loose;
  /// Where it has held strings, on any path: from each start, the furthest end.
  std::map<int64_t, int64_t> Texts;
  /// The latest unknown pointers and handles that were read from each of its cells.
  llvm::SmallVector<std::pair<Sym, CellId>, 0> Children;

  /// That of the member which starts there, or else its own.
  ir::TextId nameAt(int64_t Offset) const {
    const ir::Member *Found = std::ranges::find(Members, Offset, &ir::Member::Offset);
    return Found == Members.end() ? Name : Found->Name;
  }
};

/// Where the program put a pointer to something tracked.
struct Holder {
  CellId Cell;
  SiteId At;
  ir::TextId Name;
};

/// How far a value gets when it is passed to code that is not followed.
enum class Escape : uint8_t {
  /// Its contents may change, and nothing else.
  Written,
  /// Another owner has a copy; nothing changes.
  Shared,
  /// The callee may use the objects and change the memory.
  Used,
  /// The same may happen, because the analysis has lost track of it.
  Lost,
  /// Besides, it may keep the pointer for later. `disturbWorld` must follow.
  Kept,
};

/// Where a root begins.
enum class Start : uint8_t {
  /// At `main`, so globals have their initial values.
  Program,
  Function,
  /// In the middle of a function, whose variables may hold anything.
  Anywhere,
  /// At the first of several calls that an unseen caller makes on one component.
  Lifecycle,
};

/// What the whole program shows of each global.
struct GlobalTraits {
  /// It keeps its initial value for the whole run.
  const std::vector<bool> &Unchanging;
  /// Unseen code can change it.
  const std::vector<bool> &Exposed;
  /// Unseen code cannot, whatever it is given, and could not even name it.
  const std::vector<bool> &Private;
  /// By function, those that it may change.
  std::function<const llvm::SparseBitVector<> &(uint32_t)> ReachedBy;
};

class Memory {
public:
  Memory(Machine &M, GlobalTraits Globals, Start From);

  Region &region(Sym Base);
  const Region *findRegion(Sym Base) const;
  Sym addPlace(Symbol::Kind Is, uint32_t Index = 0);
  /// The one symbol of a global, a literal, a function or a class.
  Sym named(Symbol::Kind Is, uint32_t Index);
  llvm::ArrayRef<Sym> metGlobals() const { return MetGlobals; }

  // Addresses and sizes are terms, so these belong inside `Machine::cases`.
  Value load(Value Address, ir::Type Ty);
  /// The value that was stored at exactly this place, or `Absent`.
  Value stored(Value Address, ir::Type Ty);
  /// True if the bytes start with one stored scalar and end in the middle of another.
  bool cutsScalar(Value Address, int64_t Bytes);
  /// `At` is asked for the site only if the value is tracked.
  void store(Value Address, Value New, ir::Type Ty, ir::TextId Name,
             llvm::function_ref<SiteId()> At);
  void zero(Value Address, Value Bytes);
  /// Fills with unknown data; an unknown size reaches to the end of the region. The same
  /// `Version` gives the same data again.
  void overwrite(Value Address, Value Bytes, Value Version = Absent);
  void copy(Value To, Value From, Value Bytes, llvm::function_ref<SiteId()> At);
  void end(Sym Base);
  /// A count that grows with each write, on any path, that may touch the bytes.
  uint64_t writes(Value Address, Value Bytes);
  /// True if two stretches of one region can have no byte in common.
  bool areApart(Value Address, Value Bytes, Value Other, Value OtherBytes);

  // StoredStrings.cpp
  /// The string that the memory holds from there on, or `Absent`.
  Value text(Value Address);
  /// True if it is a block that has held a string, and has been freed.
  bool hasLostText(Sym Base) const { return M.Facts.number(TextFreed, Base) == 1; }
  void setText(Value Address, Value Text, int64_t Length);

  // Escapes.cpp
  void escape(Value Given, Escape How, Value Bytes = Unknown, bool ReadOnly = false);
  /// Unseen code has run, and may have changed all that is exposed.
  void disturbWorld();
  /// Some has run, even if it changed nothing that the root knows of.
  void noteUnseenCode() { M.Facts.setNumber(HasRunUnseen, NoSym, 1); }
  /// Those of the globals that the root has met escape.
  void escapeGlobals(const std::vector<bool> &Among);
  /// A value that changes whenever it does.
  Value world() const { return M.Facts.get(World, NoSym); }
  void expose(Sym Base);
  /// Gives up on the objects in values that the analysis had to drop.
  void releaseDropped();

  /// True for what the program has to give back: an object, a view or a shared block.
  bool isTracked(Sym S) const;
  llvm::ArrayRef<Holder> holders(Sym S) const;
  /// Tracked symbols that have lost a holder since the list was last emptied.
  std::vector<Sym> Suspects;
  /// For a tracked symbol, the latest statement to store something else in one of its holders.
  llvm::DenseMap<Sym, const ir::Instruction *> OverwrittenBy;
  /// Counts the runs of unseen code, and the stores through pointers of unknown origin.
  uint64_t ForeignWrites = 0;
  /// The regions and cells that were visited, which count against the budget of steps.
  uint64_t Work = 0;
  /// Tells the layer above of each symbol that escapes.
  std::function<void(Sym, Escape)> OnEscape;

private:
  static constexpr Fact World{
      .Name = "world", .Joins = Fact::Join::FreshUnknown, .Widens = Fact::Widen::FreshUnknown};
  static constexpr Fact HasRunUnseen{.Name = "unseen-code",
                                     .Joins = Fact::Join::FreshUnknown,
                                     .Widens = Fact::Widen::UnknownAtOnce};
  /// By offset: the string that starts there.
  static constexpr Fact StoredString{.Name = "string"};
  static constexpr Fact TextFreed{.Name = "string-freed", .Widens = Fact::Widen::UnknownAtOnce};

  CellId scalarCell(Value Address, ir::Type Ty);
  CellId fillCell(Sym Base, Range Span, bool OnlyNumbers = false);
  Range span(Value Address, Value Bytes);
  /// The cells of a region that hold something and may share bytes with the span.
  llvm::SmallVector<CellId, 8> occupied(Sym Base, Range Span);
  bool mayOverlap(const Cell &A, const Cell &B) const;
  Value background(CellId Id, llvm::ArrayRef<CellId> Fills);
  std::optional<Value> initialValue(const Cell &Place);
  Value content(CellId Id, Value Epoch);
  Value anyElement(CellId Id);
  void clear(CellId Id);
  void fill(Sym Base, Range Span, Value With, bool Exact);
  void countWrite(Sym Base, Range Span = {});
  void noteWrite(Sym Base, Range Span, bool Terminates = false);
  void dropTexts(Sym Base, Range Written, bool Terminates);
  void untie(Value Held);
  void escapeBase(Sym Base, Range Span, Escape How, bool ReadOnly,
                  llvm::SmallDenseSet<Sym, 8> &Seen);

  Machine &M;
  Values &V;
  const GlobalTraits Globals;
  const Start From;
  std::deque<Region> Regions;
  std::vector<Region *> RegionOf;
  llvm::DenseMap<uint64_t, Sym> Named;
  std::vector<Sym> MetGlobals;
  llvm::DenseMap<uint64_t, CellId> Scalars;
  llvm::DenseMap<uint64_t, Value> Contents;
  llvm::DenseMap<Sym, llvm::SmallVector<Holder, 2>> Holders;
  /// The cells as the last run of unseen code left them.
  Store Undisturbed;
};

} // namespace cllint::symbolic
