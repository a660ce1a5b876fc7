// The calls by which a program learns that commands are complete.
#include "checker/Hooks.h"
#include "checker/Queries.h"
#include "checker/Timeline.h"

#include <span>

namespace run::checker {
namespace {

/// Null if the event is not known.
CommandRef commandOf(cl_event Handle) {
  const Locked Lock;
  const std::shared_ptr<Event> Known = find<Event>(Handle);
  return Known ? Known->Signals : nullptr;
}

void learnAll(std::span<const CommandRef> Ended) {
  const Locked Lock;
  for (const CommandRef &Each : Ended)
    if (Each)
      learn(*Each);
}

cl_int finish(cl_command_queue Handle) {
  Call::current().noteBlocking();
  std::vector<CommandRef> Tails;
  if (const Locked Lock; const std::shared_ptr<Queue> Known = find<Queue>(Handle))
    Tails = Known->tails();
  const cl_int Status = Driver.clFinish(Handle);
  learnAll(Tails);
  return Status;
}

cl_int waitForEvents(cl_uint Count, const cl_event *Events) {
  Call::current().noteBlocking();
  std::vector<CommandRef> Awaited;
  for (cl_event Each : std::span(Events, Events ? Count : 0)) {
    if (const cl_int Refusal = checkHandle(Kind::Event, Each); Refusal != CL_SUCCESS)
      return Refusal;
    Awaited.push_back(commandOf(Each));
  }
  const cl_int Status = Driver.clWaitForEvents(Count, Events);
  learnAll(Awaited);
  return Status;
}

cl_int getEventInfo(cl_event Handle, cl_event_info Name, size_t Room, void *Out, size_t *SizeOut) {
  const cl_int Status = query<&Dispatch::clGetEventInfo>(Handle, Name, Room, Out, SizeOut);
  if (Status == CL_SUCCESS && Out && Name == CL_EVENT_COMMAND_EXECUTION_STATUS &&
      *static_cast<cl_int *>(Out) <= CL_COMPLETE)
    learnAll({{commandOf(Handle)}});
  return Status;
}

cl_int getProfilingInfo(cl_event Handle, cl_profiling_info Name, size_t Room, void *Out,
                        size_t *SizeOut) {
  const CommandRef Timed = commandOf(Handle);
  if (const Locked Lock; Timed && Timed->name() == "clCreateUserEvent")
    explain(
        fault(Check::Profiling, "a user event has no times").note(Timed->Where, "created here"));
  else if (Timed && !Timed->isFinished())
    explain(fault(Check::Profiling,
                  "the times of " + Timed->name() +
                      " are asked for while it may still be running; wait for its event first")
                .note(Timed->Where, "enqueued here, and nothing has waited for it since"));
  const cl_int Status = query<&Dispatch::clGetEventProfilingInfo>(Handle, Name, Room, Out, SizeOut);
  if (Status == CL_SUCCESS)
    learnAll({{Timed}});
  return Status;
}

struct EventCallback {
  void (*Notify)(cl_event, cl_int, void *);
  void *Data;
  CommandRef Signals;
};

void runCallback(cl_event Handle, cl_int Outcome, void *Data) {
  const std::unique_ptr<EventCallback> Due(static_cast<EventCallback *>(Data));
  if (Outcome <= CL_COMPLETE)
    learnAll({{Due->Signals}});
  const OnSide Inside(Side::Callback);
  Due->Notify(Handle, Outcome, Due->Data);
}

cl_int setEventCallback(cl_event Handle, cl_int Trigger, void (*Notify)(cl_event, cl_int, void *),
                        void *Data) {
  if (const Locked Lock; const std::shared_ptr<Object> Known = findObject(Handle))
    Known->IsBorrowed = true;
  auto *Due = new EventCallback{Notify, Data, commandOf(Handle)};
  const cl_int Status =
      Driver.clSetEventCallback(Handle, Trigger, Notify ? runCallback : nullptr, Due);
  if (Status != CL_SUCCESS)
    delete Due;
  return Status;
}

cl_event createUserEvent(cl_context Context, cl_int *Status) {
  cl_event Made = Driver.clCreateUserEvent(Context, Status);
  if (const Locked Lock; Made)
    create<Event>(Made, Context, addUserCommand(), nullptr);
  return Made;
}

/// It is noted first, since the commands behind it may run their callbacks at once.
cl_int setUserEventStatus(cl_event Handle, cl_int Outcome) {
  learnAll({{commandOf(Handle)}});
  return Driver.clSetUserEventStatus(Handle, Outcome);
}

} // namespace

void hookWaits(Dispatch &Table) {
  Table.clFinish = finish;
  Table.clWaitForEvents = waitForEvents;
  Table.clGetEventInfo = getEventInfo;
  Table.clGetEventProfilingInfo = getProfilingInfo;
  Table.clSetEventCallback = setEventCallback;
  Table.clCreateUserEvent = createUserEvent;
  Table.clSetUserEventStatus = setUserEventStatus;
}

} // namespace run::checker
