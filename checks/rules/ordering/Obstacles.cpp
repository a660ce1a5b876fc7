#include "rules/ordering/Obstacles.h"

namespace cllint::rules {

const Object *Obstacles::pass(const Call &C, const State &S, Test Starts, Test Remains) const {
  const bool Waits = C.Function.Does == api::Action::Finish || C.Function.Does == api::Action::Wait;
  if (!S.mode().isNormal() || (!Waits && !C.Queued))
    return nullptr;
  const Object *Found = nullptr;
  const auto LookBehind = [&](Sym Owner) {
    if (const Object *Event = Found ? nullptr : S.Objects.known(S.Facts.id<Sym>(Behind, Owner)))
      Found = Remains(*Event) ? Event : nullptr;
  };
  if (C.has(Role::WaitList) && S.isListed(C[Role::WaitCount], C[Role::WaitList])) {
    for (int64_t Index = 0; !Found && Index < S.constant(C[Role::WaitCount]); ++Index) {
      const Object *Event = S.Objects.of(S.entry(C[Role::WaitList], Index, EventType));
      if (!Event || !Event->event().Signals)
        continue;
      Found = Starts(*Event) && Remains(*Event) ? Event : nullptr;
      LookBehind(Event->event().Signals->Id);
    }
  }
  const Object *Queue = C.has(Role::Queue) ? S.Objects.of(C[Role::Queue]) : nullptr;
  if (Queue && (Waits || Queue->queue().Flags.lacks(api::queue::OutOfOrder)))
    LookBehind(Queue->Id);
  if (!Found || Waits || S.isNonZero(C[Role::Blocking]))
    return Found;
  S.Facts.setNumber(Behind, C.Queued->Id, Found->Id);
  if (Queue)
    S.Facts.setNumber(Behind, Queue->Id, Found->Id);
  return nullptr;
}

} // namespace cllint::rules
