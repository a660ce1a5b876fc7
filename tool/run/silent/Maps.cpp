// Map and unmap. Each becomes two commands: the driver's own, and a step that copies the region.
#include "silent/Commands.h"
#include "silent/Hooks.h"
#include "silent/Mapping.h"

namespace run::silent {
namespace {

struct DriverMap {
  void *Pointer;
  cl_int Status;
  cl_event Done;
  Region Shape;
};

/// Enqueues the driver's map, without blocking.
using Mapper = std::function<DriverMap(cl_uint WaitCount, const cl_event *WaitList)>;

/// Enqueues the step that follows the driver's map, whose event the program gets as the map's.
cl_int enqueueFetch(const Command &Asked, cl_event After, const std::shared_ptr<Mapping> &View) {
  cl_event Fetched = nullptr;
  cl_int Status = enqueueStep(Asked.Queue, 1, &After, &Fetched, [View] { View->fetch(); });
  if (Status != CL_SUCCESS)
    return Status;
  if (Asked.Blocking)
    Status = Driver.clWaitForEvents(1, &Fetched);
  if (Status == CL_SUCCESS && Asked.Event)
    *Asked.Event = Fetched;
  else
    Driver.clReleaseEvent(Fetched);
  return Status;
}

void *map(const Command &Asked, cl_mem Object, cl_map_flags Flags, cl_int *StatusOut,
          const Mapper &Map) {
  std::shared_ptr<Mapping> View;
  const cl_int Status = submit(Asked, [&](cl_uint Count, const cl_event *List) {
    const DriverMap Mapped = Map(Count, List);
    if (Mapped.Status != CL_SUCCESS)
      return Mapped.Status;
    View = std::make_shared<Mapping>(Object, Flags, Mapped.Pointer, Mapped.Shape);
    const cl_int Fetching = enqueueFetch(Asked, Mapped.Done, View);
    Driver.clReleaseEvent(Mapped.Done);
    return Fetching;
  });
  if (StatusOut)
    *StatusOut = Status;
  if (Status != CL_SUCCESS)
    return nullptr;
  addOpenMapping(View);
  return View->host();
}

void *mapBuffer(cl_command_queue Queue, cl_mem Buffer, cl_bool Blocking, cl_map_flags Flags,
                size_t Offset, size_t Size, cl_uint WaitCount, const cl_event *WaitList,
                cl_event *Event, cl_int *StatusOut) {
  const auto Map = [&](cl_uint Count, const cl_event *List) {
    DriverMap Mapped{};
    Mapped.Pointer = Driver.clEnqueueMapBuffer(Queue, Buffer, CL_FALSE, Flags, Offset, Size, Count,
                                               List, &Mapped.Done, &Mapped.Status);
    Mapped.Shape.RowBytes = Size;
    return Mapped;
  };
  return map({Queue, Blocking, WaitCount, WaitList, Event, CL_COMMAND_MAP_BUFFER}, Buffer, Flags,
             StatusOut, Map);
}

void *mapImage(cl_command_queue Queue, cl_mem Image, cl_bool Blocking, cl_map_flags Flags,
               const size_t *Origin, const size_t *Box, size_t *RowPitch, size_t *SlicePitch,
               cl_uint WaitCount, const cl_event *WaitList, cl_event *Event, cl_int *StatusOut) {
  const auto Map = [&](cl_uint Count, const cl_event *List) {
    DriverMap Mapped{};
    Mapped.Pointer =
        Driver.clEnqueueMapImage(Queue, Image, CL_FALSE, Flags, Origin, Box, RowPitch, SlicePitch,
                                 Count, List, &Mapped.Done, &Mapped.Status);
    if (Mapped.Status == CL_SUCCESS)
      Mapped.Shape = mappedShape(Image, Box, RowPitch, SlicePitch);
    return Mapped;
  };
  return map({Queue, Blocking, WaitCount, WaitList, Event, CL_COMMAND_MAP_IMAGE}, Image, Flags,
             StatusOut, Map);
}

cl_int unmap(cl_command_queue Queue, cl_mem Object, void *Pointer, cl_uint WaitCount,
             const cl_event *WaitList, cl_event *Event) {
  const std::shared_ptr<Mapping> View = takeOpenMapping(Object, Pointer);
  const auto Enqueue = [&](cl_uint Count, const cl_event *List) {
    // The driver does not know this pointer either, and chooses the error code.
    if (!View)
      return Driver.clEnqueueUnmapMemObject(Queue, Object, Pointer, Count, List, Event);
    cl_event Published = nullptr;
    cl_int Status = enqueueStep(Queue, Count, List, &Published, [View] { View->publish(); });
    if (Status != CL_SUCCESS)
      return Status;
    Status = Driver.clEnqueueUnmapMemObject(Queue, Object, View->device(), 1, &Published, Event);
    Driver.clReleaseEvent(Published);
    return Status;
  };
  const cl_int Status = submit({Queue, CL_FALSE, WaitCount, WaitList, Event}, Enqueue);
  if (View && Status == CL_SUCCESS)
    View->revoke();
  else if (View)
    addOpenMapping(View);
  return Status;
}

} // namespace

void hookMaps(Dispatch &Table) {
  Table.clEnqueueMapBuffer = mapBuffer;
  Table.clEnqueueMapImage = mapImage;
  Table.clEnqueueUnmapMemObject = unmap;
}

} // namespace run::silent
