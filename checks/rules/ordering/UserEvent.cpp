#include "rules/Rule.h"
#include "rules/ordering/Obstacles.h"

namespace cllint::rules {
namespace {

/// Only the host can complete a user event, and only once.
class UserEvent final : public TrackingCheck {
  static constexpr Fact Behind{.Name = "behind-user-event", .Widens = Fact::Widen::UnknownAtOnce};
  /// Of a user event: the call that has set its status.
  static constexpr Fact SetBy{.Name = "status-set-by", .Widens = Fact::Widen::UnknownAtOnce};

  static bool isUserEvent(const Object &Event, const State &S) {
    const Command *Gate = Event.event().Signals;
    return Gate && Gate->IsUserEvent && !S.Calls[Event.MadeBy].Code->api().has(Role::Foreign);
  }

  /// Another thread, or a callback, may set one that it can get at.
  static bool isStuck(const Object &Event, const State &S) {
    return isUserEvent(Event, S) && S.Commands.isPending(*Event.event().Signals) &&
           !Event.Escaped && (!S.Program.Uses.SignalsUserEvents || !S.isWithinReach(Event.Id));
  }

  static void signal(const Call &C, const State &S, Reporter &Report) {
    const Object *Event = S.Objects.of(C[Role::Event]);
    const std::string Name = quoted(C.spelling(Role::Event), "the event");
    if (S.constant(C[Role::EventStatus]) > 0)
      return void(Report(C.Where,
                         "{0} is given a status that only a command can have; pass CL_COMPLETE, or "
                         "a negative error",
                         Name));
    if (!Event || !Event->event().Signals)
      return;
    if (!Event->event().Signals->IsUserEvent)
      return void(Report(C.Where,
                         "{0} is a command's event, whose status only the device sets; use one "
                         "from clCreateUserEvent",
                         Name)
                      .note(Event->MadeAt, "created here"));
    if (const auto Earlier = S.Facts.id<CallId>(SetBy, Event->Id); Earlier && S.mode().isNormal())
      Report(C.Where,
             "the status of {0} is set a second time, which is an error; create a new event", Name)
          .note(S.Calls[Earlier].Where, "first set here");
    S.Facts.setNumber(SetBy, Event->Id, C.Id);
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    if (C.Function.Does == api::Action::SignalEvent)
      return signal(C, S, Report);
    HasUserEvent |= C.Function.Makes == api::ObjectKind::Event;
    if (!HasUserEvent)
      return;
    const auto Starts = [&](const Object &Event) { return isUserEvent(Event, S); };
    const auto Remains = [&](const Object &Event) { return isStuck(Event, S); };
    if (const Object *Event = Obstacles(Behind).pass(C, S, Starts, Remains))
      Report(C.Where,
             "this call waits for the user event {0}, which nothing has completed, so it never "
             "returns; "
             "call clSetUserEventStatus first",
             quoted(S.Objects.nameOf(*Event), "made earlier"))
          .note(Event->MadeAt, "created here")
          .causedBy(Event->MadeAt);
  }

  bool HasUserEvent = false;
};

const Register<UserEvent> UserEventRule(
    {"opencl-user-event", Category::Correctness,
     "The host waits for a user event that it has not completed, or sets one wrongly"});

} // namespace
} // namespace cllint::rules
