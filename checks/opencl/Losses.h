// Finds the references and mappings that the program can no longer give back.
#pragma once

#include "opencl/Domain.h"

namespace cllint::opencl {

/// What became of the duty to give back one object or mapping, over all paths.
struct Debt {
  /// The paths on which it was given back or handed on, and those on which it was lost.
  Guard Settled = Never, Lost = Never;
  /// The paths on which the root returned with it still in reach.
  Guard Kept = Never;
  /// On some normal path its last pointer or handle went while the program ran on.
  bool IsAbandoned = false;
  llvm::SmallVector<LossRecord, 0> Losses;
};

class LossFinder : Domain {
public:
  using Domain::Domain;

  const Debt &of(const Entity &Owed) const;

  /// The current paths give it back.
  void settle(const Entity &Owed) { settle(Owed, M.Now.Condition); }
  /// Those of them that still have it pass it to code that is not followed.
  void handOn(const Entity &Owed) { settle(Owed, M.G.without(M.Now.Condition, of(Owed).Lost)); }
  void lose(const Entity &Owed, LossRecord::Cause How, SiteId At, Guard When);
  /// Looks for suspects that nothing holds any more. `InUse` tells those in an outer register.
  void sweep(llvm::function_ref<SiteId()> Where, bool AtExit, llvm::function_ref<bool(Sym)> InUse);
  /// A root returns; what it has not lost is its caller's now.
  void handOver(Value Result);
  /// The process ends, with whatever it still has.
  void exit(SiteId Where);
  /// Raises `onLoss`, now that all the root's paths are known.
  void finish();

private:
  const Entity *entity(Sym Id) const;
  void settle(const Entity &Owed, Guard When);
  bool isAfterError(const LossRecord &Of) const;
  Guard owed(const Entity &Owed) const;
  Guard couldBeMade(const Object &O) const;
  Guard unheld(const Entity &Owed) const;
  void raise(const Entity &Owed, Loss Event);
  void findHome(const Entity &Owed, Loss &Event) const;

  std::map<Sym, Debt> Debts;
};

} // namespace cllint::opencl
