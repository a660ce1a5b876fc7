// Symbolic values. Numbers, pointers and handles are all sums of symbols: a pointer is the symbol
// of its storage plus an offset, and a handle is the symbol of its object.
#pragma once

#include "ir/IR.h"
#include "support/Assert.h"
#include "support/Ids.h"
#include "symbolic/Guards.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Allocator.h"
#include <array>
#include <deque>
#include <map>
#include <optional>

namespace cllint::symbolic {

/// Equal values are the same number. `Absent` is what a cell holds before anything is put there.
enum Value : uint32_t { Absent, Unknown };

struct Range {
  static constexpr int64_t Far = int64_t{1} << 60;
  int64_t Low = -Far;
  int64_t High = Far;
  bool operator==(const Range &) const = default;
};

struct Symbol {
  enum Kind : uint8_t {
    /// Given from outside: a parameter, or the contents of memory. It may be anything.
    Input,
    /// Returned by a function whose body was not followed.
    Result,
    /// Stands for something that the analysis lost. No finding may depend on its value.
    Guess,
    /// An operation that sums cannot express.
    Derived,
    // The rest are addresses, each different from the others and from null.
    Local,
    Global,
    Heap,
    /// A block that a library hands out, shares with the program, and takes back.
    Shared,
    Literal,
    Function,
    Class,
    /// What a handle stands for. It has no memory.
    Object,
    /// A window onto other storage, which may lie at the address of that storage.
    View,
  };
  Kind Is = Guess;
  bool IsAddress = false;
  /// An input that was there, under this one name, before the root began.
  bool FromStart = false;
  /// For a handle, the `ir::Type::handleTag` of its type.
  uint8_t HandleTag = 0;
  ir::Operator Op = ir::Operator::Opaque;
  /// The global, function, class or text in the module.
  uint32_t Index = 0;
  /// For a guess at the contents of a variable or a heap block that nothing has written, which.
  Sym NeverSetIn = NoSym;
  /// For the contents of memory that the root has not written, the place.
  CellId ReadFrom = NoCell;
  /// The operands of a derived symbol. For a view, `Left` is the storage that it lies at, if
  /// any.
  Value Left = Absent, Right = Absent;
  Range Bounds = {};
  /// Symbols of one origin, such as two reads of a variable, may well be equal.
  uint64_t Origin = 0;
  /// The instruction after which the value was unknown, or null if it was from the start.
  const ir::Instruction *Since = nullptr;

  bool isPlace() const { return Is >= Local; }
};

struct Alternative {
  Value Is;
  Guard When;
};
using Alternatives = llvm::SmallVector<Alternative, 4>;

/// A value is one of:
/// - a term: a constant plus multiples of symbols;
/// - an outcome: one value if a certain call succeeded, and another if it failed;
/// - a choice between terms and outcomes, each under a guard.
class Values {
public:
  /// A multiple of a symbol.
  struct Part {
    Sym Id;
    int64_t Amount;
    bool operator==(const Part &) const = default;
  };
  struct Outcome {
    CallId Call;
    Value IfSucceeded, IfFailed;
  };

  /// `Path` is the condition under which values are being computed; it prunes their choices.
  Values(Guards &G, const Guard &Path);

  Sym addSymbol(const Symbol &S);
  const Symbol &symbol(Sym S) const {
    CL_LINT_ASSERT(S < Symbols.size(), "the symbol is this root's");
    return Symbols[S];
  }
  void markAsNeverSet(Sym S, Sym In) { Symbols[S].NeverSetIn = In; }
  void placeAt(Sym View, Value Storage) { Symbols[View].Left = Storage; }
  /// Takes an input not to be null, unless the program has already asked.
  void takeAsSet(Value Input);
  /// Symbols are numbered as they are made.
  Sym nextSymbol() const { return static_cast<Sym>(Symbols.size()); }
  /// A new symbol for some value of the type.
  Value fresh(Symbol::Kind Is, ir::Type Ty, uint64_t Origin = 0, bool FromStart = false,
              CellId ReadFrom = NoCell);
  /// Gives a fresh symbol the `Since` of the unknown value that it follows from, and returns it.
  Value tracedTo(Value Fresh, Value Cause);

  Value constant(int64_t Number) { return term(Number, {}); }
  Value of(Sym S) { return Alone[S] ? Alone[S] : term(0, Part{S, 1}); }
  Value term(int64_t Constant, llvm::ArrayRef<Part> Parts) {
    return intern(Node::Term, Constant, Parts);
  }
  Value outcome(CallId Call, Value IfSucceeded, Value IfFailed);
  /// Gives `Unknown`, and adds to `Dropped`, if there are too many alternatives to keep.
  Value choice(Alternatives Among);
  Value select(Guard If, Value Then, Value Else);
  Value boolean(Guard Holds);

  bool isTerm(Value V) const { return Nodes[V].Is == Node::Term; }
  bool isChoice(Value V) const { return Nodes[V].Is == Node::Choice; }
  std::optional<Outcome> asOutcome(Value V) const;
  std::optional<int64_t> asConstant(Value V) const;
  int64_t constantPart(Value Term) const { return Nodes[Term].Constant; }
  llvm::ArrayRef<Part> parts(Value Term) const { return Nodes[Term].Parts; }
  /// The storage or object that a term points into; 0 if it is no pointer.
  Sym baseOf(Value Term) const { return Nodes[Term].Base; }
  /// A pointer less its base.
  Value offsetOf(Value Term);
  Alternatives alternatives(Value V) const;
  /// Calls `Each` with the base of every term in the value.
  void forEachBase(Value V, llvm::function_ref<void(Sym)> Each) const;
  /// Calls `Each` with every outcome in the value.
  void forEachOutcome(Value V, llvm::function_ref<void(const Outcome &)> Each) const;
  /// Applies a function to each alternative.
  Value transform(Value V, llvm::function_ref<Value(Value)> Each);
  /// Resolves outcomes, given the one call that failed, if any.
  Value settle(Value V, CallId Failed);
  /// The value if every call has succeeded.
  Value succeeded(Value V) { return settle(V, NoCall); }

  // Arithmetic.cpp
  Value compute(ir::Operator Op, Value Left, Value Right, ir::Type Ty, int64_t Which = 0);
  Value add(Value Left, Value Right) { return compute(ir::Operator::Add, Left, Right, {}); }
  Value add(Value Left, int64_t Right) { return Right ? add(Left, constant(Right)) : Left; }
  Value subtract(Value Left, Value Right) {
    return compute(ir::Operator::Subtract, Left, Right, {});
  }
  /// An index that is known to lie within an array of the length.
  Value bounded(Value Index, int64_t Length);
  Range range(Value Term) const;
  /// The largest number that divides every variable part of a term; 0 for a constant.
  int64_t stride(Value Term) const;
  /// The number that the program has rounded a term to a multiple of, or has found to divide it;
  /// 1 if there is none.
  int64_t granule(Value Term);
  /// The bits of a term that are known to be set, and known to be clear.
  std::pair<uint64_t, uint64_t> knownBits(Value Term) const;

  // Conditions.cpp
  /// Where a value without outcomes is not zero.
  Guard truth(Value V);
  /// Where `Left < Right`, and where `Left == Right`, for terms.
  Guard less(Value Left, Value Right);
  Guard equal(Value Left, Value Right);
  Guard addGuess();
  void markAsGuess(Atom A) { Atoms[A].Forgotten = true; }
  /// Atoms are numbered as they are made.
  Atom nextAtom() const { return Atoms.size(); }
  /// True if the atom's value is an artefact of the analysis, or may be tied to another's.
  bool isGuess(Atom A) const;
  /// True if the atom tests what an unseen function returned.
  bool testsResult(Atom A) const;
  /// True if it tests that, or anything else that was not there when the root began.
  bool testsLaterValue(Atom A) const;
  bool isGuess(Value Term) const;
  /// The atom stands for `first < second`, between the other limits of that sum; or for a guess.
  std::pair<Value, int64_t> comparison(Atom A) const { return {Atoms[A].Tests, Atoms[A].Limit}; }

  /// The `Since` of new symbols.
  const ir::Instruction *Running = nullptr;
  /// Values that were replaced by `Unknown`, and pointers that went into an opaque operation.
  std::vector<Value> Dropped;
  /// The calls whose outcome was settled to keep a value small.
  std::vector<CallId> Untied;

private:
  struct Node {
    enum Kind : uint8_t { Special, Term, Outcome, Choice };
    Kind Is;
    Sym Base = NoSym;
    int64_t Constant = 0;
    llvm::ArrayRef<Part> Parts = {};
  };
  struct AtomInfo {
    Value Tests = Unknown;
    int64_t Limit = 0;
    bool Forgotten = false;
  };

  // An outcome or a choice keeps its values, each with a guard, in the room of a term's parts.
  static Part pack(Value Is, Guard When) { return {static_cast<Sym>(Is), When}; }
  static Alternative unpack(Part P) {
    return {static_cast<Value>(P.Id), static_cast<Guard>(P.Amount)};
  }

  Value &slotFor(Node::Kind Is, int64_t Constant, llvm::ArrayRef<Part> Parts);
  Value intern(Node::Kind Is, int64_t Constant, llvm::ArrayRef<Part> Parts);
  Value computeTerms(ir::Operator Op, Value Left, Value Right, ir::Type Ty, int64_t Which);
  Value combine(Value Left, Value Right, int64_t Factor);
  Value derive(ir::Operator Op, Value Left, Value Right, int64_t Which, Range Bounds);
  Value bitwise(ir::Operator Op, Value Left, Value Right);
  Guard compare(ir::Operator Op, Value Left, Value Right, ir::Type Ty);
  std::optional<Guard> sameBase(const Symbol &A, const Symbol &B);
  std::optional<Guard> equalBits(Value Flags, int64_t Wanted);
  Guard below(Value Variable, int64_t Limit);
  bool anySymbol(Value Term, llvm::function_ref<bool(Sym)> Test) const;

  Guards &G;
  const Guard &Path;
  std::deque<Symbol> Symbols;
  std::vector<Node> Nodes;
  llvm::BumpPtrAllocator Arena;
  /// Open addressing over `Nodes`, with a part of each hash, so that a probe reads no node.
  struct Slot {
    uint32_t Hash = 0;
    Value Holds = Absent;
  };
  std::vector<Slot> Table;
  size_t SlotsInUse = 0;
  /// The commonest terms, a small number and a symbol alone, are kept out of the table.
  std::array<Value, 256> Small{};
  std::vector<Value> Alone{Absent};
  llvm::DenseMap<std::tuple<uint32_t, uint32_t, int64_t>, Value> Derivations;
  /// For each term, its remainders by constants.
  llvm::DenseMap<uint32_t, llvm::SmallSetVector<Sym, 1>> Remainders;
  /// For each tested sum, where it is below each constant that it was compared with.
  llvm::DenseMap<uint32_t, std::map<int64_t, Guard>> Thresholds;
  std::vector<AtomInfo> Atoms;
  /// For each origin the one symbol that was tested, or 0 once a second was.
  llvm::DenseMap<uint64_t, Sym> Tested;
  /// For each symbol the one sum that it was tested in, or `Unknown` once there was a second.
  llvm::DenseMap<Sym, Value> TestedIn;
};

/// Mixes a number into an origin. The result is never 0, nor a key that DenseMap reserves.
inline uint64_t mixOrigin(uint64_t Origin, uint64_t With) {
  const uint64_t Mixed = (Origin * 0x9e3779b97f4a7c15ULL + With + 1) * 0xff51afd7ed558ccdULL;
  return (Mixed ^ Mixed >> 29) >> 2 | 1;
}

} // namespace cllint::symbolic
