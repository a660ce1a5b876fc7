// Tries terms out on numbers, for the questions that sums cannot answer, such as whether
// `(n + 63) / 64 * 64` exceeds `n`.
#pragma once

#include "symbolic/Machine.h"
#include "llvm/ADT/MapVector.h"

namespace cllint::symbolic {

/// Gives each unknown in some terms a number: 0, 1, and others up to a thousand million, among them
/// multiples of most small numbers. What holds for each combination is taken to hold whatever the
/// unknowns are, and however they are related.
class Samples {
public:
  explicit Samples(Machine &M) : M(M), V(M.V) {}

  /// Adds a term's unknowns, and gives the term; for anything else, a new unknown.
  Value add(Value Term);
  bool hasUnknowns() const { return !Unknowns.empty(); }

  /// Nothing if it overflows, or divides by zero.
  std::optional<int64_t> operator[](Value Term) const;

  /// Runs `Holds` on each combination until it fails. False too if there are too many.
  bool all(llvm::function_ref<bool()> Holds);

  /// If the program rounds an unknown up to make the term, it expects numbers that need rounding,
  /// unless these paths have tested its form, as by `n % 64`. From now on only those are tried, and
  /// the answer is true.
  bool keepUneven(Value Rounded);

private:
  struct Entry {
    int64_t Number;
    /// A term that rounds it up, or `Absent`.
    Value RoundedIn = Absent;
  };

  std::optional<int64_t> evaluate(Sym Id) const;
  /// The term's value if the unknown were greater by so much.
  std::optional<int64_t> withMore(Value Term, Entry &Unknown, int64_t More);
  bool isEven();
  /// True if the term does more with the symbol than add and multiply.
  bool computesWith(Value Term, Sym Id, bool IsInner = false) const;

  Machine &M;
  Values &V;
  llvm::SmallMapVector<Sym, Entry, 8> Unknowns;
};

} // namespace cllint::symbolic
