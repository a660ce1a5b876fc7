// Follows something that keeps a command from starting, on to the commands and the host's waits
// that surely stand behind it. `Commands` cannot tell that: it knows only what may come first.
#pragma once

#include "rules/Rule.h"

namespace cllint::rules {

class Obstacles {
public:
  /// The fact is the check's own: of a queue or a command, the event that holds it up.
  explicit Obstacles(const Fact &Behind) : Behind(Behind) {}

  /// Tells whether an event is still an obstacle.
  using Test = llvm::function_ref<bool(const Object &Event)>;

  /// Notes what holds the call's command up. Gives the obstacle if the host waits for it here.
  /// `Starts` picks those among the events that the call itself waits for.
  const Object *pass(const Call &C, const State &S, Test Starts, Test Remains) const;

private:
  const Fact &Behind;
};

} // namespace cllint::rules
