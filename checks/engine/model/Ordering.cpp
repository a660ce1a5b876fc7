// Questions about commands that have not completed.
#include "engine/model/State.h"

#include "engine/core/Limits.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::engine {

/// After a failed call it is not clear what was enqueued, and nothing is said.
bool State::isPending(const Command &Of) const {
  return Of.Queue && !M.Now.Failed && holds(Of.Queue->Id, Fact::Pending, 1, Of.Id);
}

void State::forEachPendingUse(Sym Owner, llvm::function_ref<void(const Use &)> Each) const {
  const auto Found = Uses.find(Owner);
  if (Found == Uses.end())
    return;
  for (const Use &U : llvm::reverse(llvm::ArrayRef(Found->second).take_back(limits::RecentUses)))
    if (M.fact(U.By->Queue->Id, Fact::Pending, U.By->Id) > Unknown)
      M.cases([&] {
        if (isPending(*U.By) && constant(V.boolean(U.When)) == 1)
          Each(U);
      });
}

void State::forEachPendingUse(const Object &Of, llvm::function_ref<void(const Use &)> Each) const {
  forEachPendingUse(Of.Id, Each);
}

void State::forEachPendingUse(Value Pointer, llvm::function_ref<void(const Use &)> Each) const {
  // A handle that is taken for a pointer is another check's matter.
  if (kindOf(Pointer) == api::ObjectKind::None)
    forEachPendingUse(V.baseOf(M.pick(Pointer)), Each);
}

bool State::isInFlight(const Object &O) const {
  const CallId Last = lastUse(O);
  const auto Found = Uses.find(O.Id);
  return Found != Uses.end() && llvm::any_of(Found->second, [&](const Use &U) {
           return U.By->MadeBy == Last && isPending(*U.By);
         });
}

CallId State::lastUse(const Object &O) const { return siteIn(O.Id, Fact::LastCommand); }

bool State::mayBeHeldBack(const Command *Of) const {
  return llvm::any_of(UserEvents, [&](const Command *Gate) {
    return (!Of || Of->follows(*Gate)) && M.pick(M.fact(Gate->Queue->Id, Fact::Pending, Gate->Id));
  });
}

} // namespace cllint::engine
