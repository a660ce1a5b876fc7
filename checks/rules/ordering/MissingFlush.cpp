#include "api/Queries.h"
#include "rules/Rule.h"
#include "rules/ordering/Obstacles.h"

namespace cllint::rules {
namespace {

/// A driver may keep a command to itself until its queue is flushed. A wait on that queue does so;
/// a wait on another queue, and a look at the event's status, do not.
class MissingFlush final : public TrackingCheck {
  static constexpr Fact Behind{.Name = "behind-unflushed", .Widens = Fact::Widen::UnknownAtOnce};
  /// Of a queue: the last call that has flushed it.
  static constexpr Fact FlushedBy{.Name = "flushed-by", .Widens = Fact::Widen::UnknownAtOnce};

  static bool isUnflushed(const Object &Event, const State &S) {
    const Command *Held = Event.event().Signals;
    if (!Held || Held->IsUserEvent || !Held->Queue->MadeAt || Held->Queue->Escaped ||
        !S.Commands.isPending(*Held))
      return false;
    const Value Flush = S.pick(S.Facts.get(FlushedBy, Held->Queue->Id));
    return Flush == Absent || S.constant(Flush).value_or(INT64_MAX) < Held->MadeBy;
  }

  void noteFlush(const Call &C, const State &S) {
    using enum api::Action;
    const api::Action Does = C.Function.Does;
    const bool Flushes =
        C.has(Role::Queue) && (Does == Flush || Does == Finish ||
                               (Does == Release && C.Code.From == ir::Origin::Direct) ||
                               (C.has(Role::Blocking) && !S.isZero(C[Role::Blocking])));
    if (!Flushes && Does != Wait)
      return;
    const auto Mark = [&](const Object *Queue) {
      for (const Object *Each : Signalling)
        if (!Queue || !S.Objects.areDistinct(*Queue, *Each))
          S.Facts.setNumber(FlushedBy, Each->Id, C.Id);
    };
    if (Flushes || !S.isListed(C[Role::WaitCount], C[Role::WaitList]))
      return Mark(S.Objects.of(C[Role::Queue]));
    S.forEachAwaited(C, [&](int64_t, Value Handle) {
      const Object *Event = S.Objects.of(Handle);
      Awaited.insert(Event);
      Mark(Event && Event->event().Signals ? Event->event().Signals->Queue : nullptr);
    });
  }

  /// The first look completes the command as far as the model knows, so that is when to judge it.
  void poll(const Call &C, const State &S, Reporter &Report) {
    const api::Query *Asked = api::findQuery(S.constant(C[Role::QueryName]).value_or(0));
    const Object *Event = S.Objects.of(C[Role::Event]);
    if (!Event || !Asked || Asked->answer() != api::Answer::ExecutionStatus)
      return;
    if (isUnflushed(*Event, S))
      LastPoll = {Event, C.Id};
    else if (LastPoll == std::pair(Event, static_cast<CallId>(C.Id - 1)) &&
             S.Stack.isInLoopSince(Event->MadeBy))
      Report(C.Where,
             "{0} is polled, but its queue has not been flushed, so its command may never start; "
             "call clFlush first",
             quoted(C.spelling(Role::Event), "the event"))
          .note(Event->MadeAt, "enqueued here")
          // A loop that is followed by a wait is one that gives up.
          .unless([this, Event] { return Awaited.contains(Event); });
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    if (C.Queued && C.Queued->Queue->MadeAt && C.has(Role::EventOut) &&
        !S.isZero(C[Role::EventOut]))
      Signalling.insert(C.Queued->Queue);
    if (Signalling.empty())
      return;
    if (C.has(Role::Event) && C.has(Role::QueryName))
      return poll(C, S, Report);
    noteFlush(C, S);
    const auto Starts = [&](const Object &Event) {
      return C.Queued && C.Queued->Queue->MadeAt && C.Queued->Queue != Event.event().Signals->Queue;
    };
    const auto Remains = [&](const Object &Event) { return isUnflushed(Event, S); };
    if (const Object *Event = Obstacles(Behind).pass(C, S, Starts, Remains))
      Report(C.Where,
             "{0} waits for a command on {1}, which has not been flushed, so it may never return; "
             "call clFlush on that queue first",
             C.name(), quoted(S.Objects.nameOf(*Event->event().Signals->Queue), "another queue"))
          .note(Event->MadeAt, "the command is enqueued here")
          .causedBy(Event->MadeAt);
  }

  /// The root's own queues that have given out an event.
  llvm::SetVector<const Object *> Signalling;
  llvm::DenseSet<const Object *> Awaited;
  std::pair<const Object *, CallId> LastPoll{};
};

const Register<MissingFlush>
    MissingFlushRule({"opencl-missing-flush", Category::Portability,
                      "The host waits for a command whose queue has not been flushed"});

} // namespace
} // namespace cllint::rules
