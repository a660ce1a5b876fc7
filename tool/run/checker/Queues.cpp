// Queues, and the commands that only order others.
#include "checker/Hooks.h"
#include "checker/Submission.h"

namespace run::checker {
namespace {

template <auto Entry, typename... Params>
cl_command_queue createQueue(cl_context Context, Params... Args) {
  cl_command_queue Made = (Driver.*Entry)(Context, Args...);
  if (Made)
    create<Queue>(Made, Context, isInOrder(Made));
  return Made;
}

/// Some drivers ignore a name that they do not know.
cl_command_queue createWithProperties(cl_context Context, cl_device_id Device,
                                      const cl_queue_properties *List, cl_int *Status) {
  constexpr cl_queue_properties LeastName = 0x1000;
  if (List && *List && *List < LeastName) {
    const Locked Lock;
    explain(fault(Check::PropertyList,
                  "the list of properties starts with " + std::to_string(*List) +
                      ", which is no property's name; pass {CL_QUEUE_PROPERTIES, flags, 0}"));
  }
  return createQueue<&Dispatch::clCreateCommandQueueWithProperties>(Context, Device, List, Status);
}

/// With no wait list, a marker or a barrier waits for all earlier commands.
template <auto Entry, bool IsBarrier>
cl_int enqueueSyncPoint(cl_command_queue On, cl_uint WaitCount, const cl_event *WaitList,
                        cl_event *Event) {
  return Submission({On, CL_FALSE, WaitCount, WaitList, Event}, {WaitCount == 0, IsBarrier})
      .run(forwardTo<Entry>(On, WaitCount, WaitList, Event));
}

cl_int enqueueMarker(cl_command_queue On, cl_event *Event) {
  return Submission({On, CL_FALSE, 0, nullptr, Event}, {true, false})
      .run(forwardTo<&Dispatch::clEnqueueMarker>(On, Event));
}

cl_int enqueueBarrier(cl_command_queue On) {
  return Submission({On, CL_FALSE, 0, nullptr, nullptr}, {true, true}).run([&](cl_event *) {
    return Driver.clEnqueueBarrier(On);
  });
}

cl_int enqueueWait(cl_command_queue On, cl_uint Count, const cl_event *Events) {
  return Submission({On, CL_FALSE, Count, Events, nullptr}, {false, true}).run([&](cl_event *) {
    return Driver.clEnqueueWaitForEvents(On, Count, Events);
  });
}

} // namespace

void hookQueues(Dispatch &Table) {
  using D = Dispatch;
  Table.clCreateCommandQueue = createQueue<&D::clCreateCommandQueue>;
  Table.clCreateCommandQueueWithProperties = createWithProperties;
  Table.clEnqueueMarkerWithWaitList = enqueueSyncPoint<&D::clEnqueueMarkerWithWaitList, false>;
  Table.clEnqueueBarrierWithWaitList = enqueueSyncPoint<&D::clEnqueueBarrierWithWaitList, true>;
  Table.clEnqueueMarker = enqueueMarker;
  Table.clEnqueueBarrier = enqueueBarrier;
  Table.clEnqueueWaitForEvents = enqueueWait;
  Table.clEnqueueAcquireGLObjects = enqueuePlain<&D::clEnqueueAcquireGLObjects>;
  Table.clEnqueueReleaseGLObjects = enqueuePlain<&D::clEnqueueReleaseGLObjects>;
  Table.clEnqueueAcquireEGLObjectsKHR = enqueuePlain<&D::clEnqueueAcquireEGLObjectsKHR>;
  Table.clEnqueueReleaseEGLObjectsKHR = enqueuePlain<&D::clEnqueueReleaseEGLObjectsKHR>;
}

} // namespace run::checker
