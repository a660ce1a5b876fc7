// The calls by which a program waits for commands or asks after them, and so lets them run.
#include "silent/Activity.h"
#include "silent/Gates.h"
#include "silent/Hooks.h"
#include "silent/Objects.h"

#include <cstring>

namespace run::silent {
namespace {

void flushQueueOf(cl_event Event) { flush(sourceOf(Event).Queue); }

cl_int flushQueue(cl_command_queue Queue) {
  flush(Queue);
  return Driver.clFlush(Queue);
}

cl_int finish(cl_command_queue Queue) {
  Visit Call(Queue);
  const Draining Drain(Queue);
  const cl_int Status = Driver.clFinish(Queue);
  if (Status == CL_SUCCESS)
    Call.sawEmpty();
  return Status;
}

cl_int waitForEvents(cl_uint Count, const cl_event *Events) {
  for (cl_uint I = 0; Events && I < Count; ++I)
    flushQueueOf(Events[I]);
  return Driver.clWaitForEvents(Count, Events);
}

// A poll is answered before it flushes, so the first one always finds a held command unfinished.

cl_int getEventInfo(cl_event Event, cl_event_info Name, size_t Room, void *Out, size_t *SizeOut) {
  const cl_int Status = Driver.clGetEventInfo(Event, Name, Room, Out, SizeOut);
  if (Status != CL_SUCCESS || !Out)
    return Status;
  const EventSource Source = sourceOf(Event);
  if (Name == CL_EVENT_COMMAND_EXECUTION_STATUS)
    flush(Source.Queue);
  if (Name == CL_EVENT_COMMAND_TYPE && Source.Type)
    std::memcpy(Out, &Source.Type, sizeof(Source.Type));
  return Status;
}

cl_int getProfilingInfo(cl_event Event, cl_profiling_info Name, size_t Room, void *Out,
                        size_t *SizeOut) {
  const cl_int Status = Driver.clGetEventProfilingInfo(Event, Name, Room, Out, SizeOut);
  if (Status == CL_PROFILING_INFO_NOT_AVAILABLE)
    flushQueueOf(Event);
  return Status;
}

/// The program may go on to wait for the callback by means that the layer cannot see.
cl_int setEventCallback(cl_event Event, cl_int Trigger, void (*Notify)(cl_event, cl_int, void *),
                        void *Data) {
  // Looked up first, as the callback may run at once and release the event.
  cl_command_queue Queue = sourceOf(Event).Queue;
  const cl_int Status = Driver.clSetEventCallback(Event, Trigger, Notify, Data);
  flush(Queue);
  return Status;
}

/// A failed user event ends the commands that wait for it. PoCL frees them without unlinking them
/// from their other events, so no gate may still refer to them.
cl_int setUserEventStatus(cl_event Event, cl_int Outcome) {
  if (Outcome < 0)
    flushAll();
  return Driver.clSetUserEventStatus(Event, Outcome);
}

} // namespace

void hookWaits(Dispatch &Table) {
  Table.clFlush = flushQueue;
  Table.clFinish = finish;
  Table.clWaitForEvents = waitForEvents;
  Table.clGetEventInfo = getEventInfo;
  Table.clGetEventProfilingInfo = getProfilingInfo;
  Table.clSetEventCallback = setEventCallback;
  Table.clSetUserEventStatus = setUserEventStatus;
}

} // namespace run::silent
