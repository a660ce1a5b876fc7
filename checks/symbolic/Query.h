// Questions about numbers and pointers. Each answer is about one case (see `Machine::cases`), and
// is "no" or nothing when the analysis does not know.
#pragma once

#include "symbolic/Memory.h"

namespace cllint::symbolic {

class Query {
public:
  Query(Machine &M, Memory &Host) : M(M), V(M.V), Host(Host) {}

  /// Runs `Body` once for each combination of the alternatives that it asks about.
  void cases(llvm::function_ref<void()> Body) const { M.cases(Body); }
  /// The value's alternative in this case.
  Value pick(Value Among) const { return M.pick(Among); }
  /// The number of values that it may have, whichever case is running.
  size_t alternatives(Value Of) const { return V.alternatives(Of).size(); }
  PathMode mode() const { return M.Now.Mode; }

  // Numbers.
  Value number(int64_t Constant) const { return V.constant(Constant); }
  std::optional<int64_t> constant(Value Of) const { return M.pickConstant(Of); }
  bool isChoice(Value Of) const { return V.isChoice(Of); }
  bool isKnown(Value Of) const { return V.isTerm(M.pick(Of)); }
  bool isZero(Value Of) const { return areEqual(Of, V.constant(0)); }
  bool isNonZero(Value Of) const { return areDifferent(Of, V.constant(0)); }
  bool areEqual(Value A, Value B) const;
  bool areDifferent(Value A, Value B) const;
  /// True if the two are equal, or if nothing at all is known of either.
  bool mayBeSame(Value A, Value B) const;
  bool isLess(Value A, Value B) const;
  Value add(Value A, Value B) const { return V.add(M.pick(A), M.pick(B)); }
  Value times(Value A, int64_t Factor) const;
  /// Multiplies out, so that `(h - 1) * w + w` comes to `h * w`.
  Value product(Value A, Value B) const;

  // Sizes, in bytes.
  /// That of a pointer, a handle and a size_t.
  int64_t wordSize() const { return M.WordSize; }
  ir::Type sizeType() const { return {.Is = ir::Type::Unsigned, .Size = M.WordSize}; }
  /// True for a size such as `n * sizeof(float)`.
  bool isMultiple(Value Size) const { return V.stride(M.pick(Size)) > 1; }
  /// The largest number that divides each variable part: 4 for `4 * n + 1`, and 0 for a constant.
  int64_t stride(Value Size) const { return V.stride(M.pick(Size)); }
  /// The factor by which a size falls as an offset grows: 4 for `4 * (n - first)` and `first`; else
  /// 0.
  int64_t shrinksBy(Value Size, Value Offset) const;
  /// The number that the program has rounded it to a multiple of, or 1.
  int64_t granule(Value Size) const { return V.granule(M.pick(Size)); }
  /// `A > B`, where the counts that sizes are made of are taken to be positive.
  bool exceeds(Value A, Value B) const;
  /// `A >= B`, where they are taken not to be negative.
  bool isAtLeast(Value A, Value B) const;
  /// True if the two stretches, each a start and a length, surely share a byte.
  bool overlap(Value Start, Value Bytes, Value OtherStart, Value OtherBytes) const;
  /// "40 bytes", or `Otherwise` for a size that is not a constant.
  std::string bytes(Value Size, llvm::StringRef Otherwise) const;

  // Pointers.
  /// The storage or the object that it leads to, if it does.
  Sym baseOf(Value Pointer) const { return V.baseOf(M.pick(Pointer)); }
  /// Those of all its alternatives, whichever case is running.
  void forEachBase(Value Pointer, llvm::function_ref<void(Sym)> Each) const {
    V.forEachBase(Pointer, Each);
  }
  const Symbol &symbol(Sym Id) const { return V.symbol(Id); }
  /// True if it points to a variable, a heap block, a literal or a view of other storage.
  bool isHostData(Value Pointer) const;
  /// True for a pointer that the root was given.
  bool isFromCaller(Value Pointer) const { return symbol(baseOf(Pointer)).FromStart; }
  /// The distance in bytes between two pointers into the same storage, or `Unknown`.
  Value distance(Value From, Value To) const;
  /// The distance of a pointer from the start of its storage, and from the end.
  Value offsetOf(Value Pointer) const { return V.offsetOf(M.pick(Pointer)); }
  Value room(Value Pointer) const;
  Value sizeOf(Sym Storage) const { return Host.region(Storage).Size; }
  /// True if the bytes are just those of a variable or block, as with `&s.first` and `sizeof s`.
  bool isWholeVariable(Value Pointer, Value Bytes) const;
  /// True if two stretches of one block can have no byte in common.
  bool areApart(Value Address, Value Bytes, Value Other, Value OtherBytes) const;

  // The contents of memory.
  /// An entry in an array of handles, pointers or sizes.
  Value entry(Value List, int64_t Index, ir::Type Ty = {ir::Type::Pointer}) const;
  /// True if the value comes from a variable or a heap block that nothing has written.
  bool isUninitialized(Value Of) const;
  /// The name of that variable, or nothing.
  llvm::StringRef nameOfUnset(Value Of) const;
  /// Of an uninitialized value: true if its variable has been written, on other paths or in part.
  bool isSetElsewhere(Value Unset) const;
  /// The index that the value was read from an array with, if it was; else `Unknown`.
  Value indexOf(Value Element) const;
  /// The instruction that stored the value from outside, if it is just that.
  const ir::Instruction *sourceOf(Value Of) const;
  /// The places that have held it, on any path.
  llvm::ArrayRef<Holder> holdersOf(Sym Id) const { return Host.holders(Id); }
  /// True if anything but the root's own variables has held the handle or the pointer.
  bool isWithinReach(Sym Id) const;
  /// True for a variable of a function that is not among those running at the site.
  bool hasReturned(Sym Storage, SiteId At) const;
  /// True if the bytes start with one stored scalar and end in the middle of another.
  bool cutsScalar(Value Pointer, int64_t Bytes) const;
  /// Counts that tell, while they stay the same, that memory has not changed. They cover all paths.
  struct Writes {
    /// Those to the bytes themselves.
    uint64_t Own = 0;
    /// Those by unseen code, and through pointers of unknown origin.
    uint64_t Foreign = 0;
    bool operator==(const Writes &) const = default;
  };
  Writes writesTo(Value Pointer, Value Bytes) const;
  /// For a whole block. `Foreign` is 0 if nothing foreign can reach it.
  std::optional<Writes> writesTo(Sym Storage) const;

protected:
  Machine &M;
  Values &V;
  Memory &Host;

private:
  bool proves(Value A, Value B, llvm::function_ref<Guard(Value, Value)> Relation) const;
};

} // namespace cllint::symbolic
