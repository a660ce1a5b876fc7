// Turns the state at a loop's head into one that stands for every later iteration.
#pragma once

#include "symbolic/Memory.h"

namespace cllint::symbolic {

/// What a loop does not change is kept. A counter keeps its direction and its step. An object that
/// the last iteration made stands for the newest one of its site; older ones become unknown.
class Widening {
public:
  /// Symbols from `FirstInLoop` on were made by the loop.
  Widening(Machine &M, Memory &Host, Sym FirstInLoop)
      : M(M), V(M.V), Host(Host), FirstInLoop(FirstInLoop) {}

  /// Widens the current paths, which are what one iteration made of `Before`; symbols from
  /// `FirstNew` on were made in it. Gives false if `Before` stood for them already.
  bool widen(const Store &Before, Sym FirstNew);

private:
  /// Gives the cell's new value, and sets `Grew` if the old one did not stand for it.
  Value widenCell(CellId Id, Value Old, Value New, Sym FirstNew, bool &Grew);
  Value widenFact(CellId Id, Value New, bool &Grew);
  Value widenScalar(CellId Id, Value Old, Value New, bool &Grew);
  bool advancesBy(Value Old, Value New, int64_t Step);

  struct Widened {
    /// For a counter, what each iteration adds a multiple of.
    int64_t Step = 0;
    /// For a pointer, the storage that it stays within.
    Sym Base = NoSym;
    bool HoldsNewest = false;
  };

  Machine &M;
  Values &V;
  Memory &Host;
  const Sym FirstInLoop;
  llvm::DenseMap<CellId, Widened> Known;
  /// The facts that have had their one chance to change.
  llvm::DenseSet<CellId> Settled;
};

} // namespace cllint::symbolic
