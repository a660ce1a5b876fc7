#include "silent/Commands.h"
#include "silent/Activity.h"
#include "silent/Gates.h"
#include "silent/Hooks.h"
#include "silent/Objects.h"

#include <optional>
#include <tuple>
#include <vector>

namespace run::silent {
namespace {

/// Any command that never blocks and whose parameters end in a wait list and an event.
template <auto Entry, typename... Params> cl_int enqueue(cl_command_queue Queue, Params... Args) {
  constexpr size_t Last = sizeof...(Params) - 1;
  std::tuple Call(Queue, Args...);
  auto &WaitCount = std::get<Last - 1>(Call);
  auto &WaitList = std::get<Last>(Call);
  return submit({Queue, CL_FALSE, WaitCount, WaitList, std::get<Last + 1>(Call)},
                [&](cl_uint Count, const cl_event *List) {
                  WaitCount = Count;
                  WaitList = List;
                  return std::apply(Driver.*Entry, Call);
                });
}

/// Without a wait list, a marker or barrier waits for all earlier commands, which hold it back.
/// Adding the gate would make it wait for the gate alone.
template <auto Entry>
cl_int enqueueSyncPoint(cl_command_queue Queue, cl_uint WaitCount, const cl_event *WaitList,
                        cl_event *Event) {
  return submit({Queue, CL_FALSE, WaitCount, WaitList, Event},
                [&](cl_uint Count, const cl_event *List) {
                  return WaitCount == 0 ? (Driver.*Entry)(Queue, 0, WaitList, Event)
                                        : (Driver.*Entry)(Queue, Count, List, Event);
                });
}

cl_int enqueueMarker(cl_command_queue Queue, cl_event *Event) {
  return submit({Queue, CL_FALSE, 0, nullptr, Event},
                [&](cl_uint, const cl_event *) { return Driver.clEnqueueMarker(Queue, Event); });
}

template <auto... Entries> void hookEnqueues(Dispatch &Table) {
  ((Table.*Entries = enqueue<Entries>), ...);
}

} // namespace

cl_int submit(const Command &Asked, const Enqueuer &Enqueue) {
  // Adding the gate would mend a malformed list, which the driver has to reject.
  if ((Asked.WaitCount == 0) != (Asked.WaitList == nullptr))
    return Enqueue(Asked.WaitCount, Asked.WaitList);

  Visit Call(Asked.Queue);
  std::optional<Draining> Drain;
  if (Asked.Blocking)
    Drain.emplace(Asked.Queue);
  std::vector<cl_event> After(Asked.WaitList, Asked.WaitList + Asked.WaitCount);
  const Gate Closed = gateFor(Asked.Queue);
  if (Closed)
    After.push_back(Closed.get());

  const cl_int Status = Enqueue(After.size(), After.empty() ? nullptr : After.data());
  if (Status == CL_SUCCESS && Asked.Event)
    noteCreated(Kind::Event, *Asked.Event, {Asked.Queue, Asked.Type});
  if (Status == CL_SUCCESS && Asked.Blocking && isInOrder(Asked.Queue))
    Call.sawEmpty();
  return Status;
}

void hookCommands(Dispatch &Table) {
  using D = Dispatch;
  hookEnqueues<&D::clEnqueueNativeKernel, &D::clEnqueueCopyBuffer, &D::clEnqueueCopyBufferRect,
               &D::clEnqueueCopyImage, &D::clEnqueueCopyImageToBuffer,
               &D::clEnqueueCopyBufferToImage, &D::clEnqueueFillBuffer, &D::clEnqueueFillImage,
               &D::clEnqueueMigrateMemObjects, &D::clEnqueueSVMMemFill, &D::clEnqueueSVMMigrateMem>(
      Table);
  Table.clEnqueueMarkerWithWaitList = enqueueSyncPoint<&D::clEnqueueMarkerWithWaitList>;
  Table.clEnqueueBarrierWithWaitList = enqueueSyncPoint<&D::clEnqueueBarrierWithWaitList>;
  Table.clEnqueueMarker = enqueueMarker;
}

} // namespace run::silent
