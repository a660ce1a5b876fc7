#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Timestamps exist once a command of a profiling queue is complete.
class Profiling final : public Check {
  bool spansCalls() const override { return true; }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    const Object *Event = C.has(Role::TimedEvent) ? S.Objects.of(C[Role::TimedEvent]) : nullptr;
    const Command *Timed = Event ? Event->event().Signals : nullptr;
    if (!Timed || S.References.releasedBy(*Event))
      return;
    const std::string Name = quoted(C.spelling(Role::TimedEvent), "the event");
    const Object *Queue = Timed->Queue;
    if (Timed->IsUserEvent) {
      Report(C.Where, "{0} is a user event, which has no timestamps; time a command's event", Name)
          .note(Event->MadeAt, "created here")
          .causedBy(Event->MadeAt);
    } else if (Queue->queue().Flags.lacks(api::queue::Profiling) && !Queue->Escaped) {
      Draft &D =
          Report(C.Where, "{0} has no timestamps, because its queue does not profile", Name)
              .note(Queue->MadeAt, "the queue is created here; add CL_QUEUE_PROFILING_ENABLE")
              .causedBy(Queue->MadeAt);
      // Enabling profiling would not help while the command is not waited for.
      if (!S.Commands.isPending(*Timed))
        D.fix(S.Calls[Queue->MadeBy], Rewrite::EnableProfiling);
    } else if (S.Commands.isPending(*Timed)) {
      Report(C.Where,
             "{0} is asked for a timestamp before its command is complete; wait for it first", Name)
          .note(Event->MadeAt, "enqueued here, and nothing has waited for it since")
          .causedBy(Event->MadeAt);
    }
  }
};

const Register<Profiling> ProfilingRule({"opencl-profiling", Category::Correctness,
                                         "An event is asked for timestamps that it does not have"});

} // namespace
} // namespace cllint::rules
