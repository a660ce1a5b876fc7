// Reads and writes between host memory and buffers or images.
#include "silent/Commands.h"
#include "silent/Counters.h"
#include "silent/Hooks.h"
#include "silent/Mapping.h"

#include <type_traits>

namespace run::silent {
namespace {

/// A read has a `void *` host side and a write has a `const void *` one.
template <typename Host> cl_int count(cl_int Status, size_t Bytes) {
  if (Status == CL_SUCCESS)
    (std::is_const_v<Host> ? Totals.BytesToDevice : Totals.BytesToHost) += Bytes;
  return Status;
}

size_t volume(const size_t *Box) { return Box ? Box[0] * Box[1] * Box[2] : 0; }

template <auto Entry, typename Host>
cl_int transferBuffer(cl_command_queue Queue, cl_mem Buffer, cl_bool Blocking, size_t Offset,
                      size_t Size, Host *Pointer, cl_uint WaitCount, const cl_event *WaitList,
                      cl_event *Event) {
  const auto Enqueue = [&](cl_uint Count, const cl_event *List) {
    return (Driver.*Entry)(Queue, Buffer, Blocking, Offset, Size, forDriver(Pointer), Count, List,
                           Event);
  };
  return count<Host>(submit({Queue, Blocking, WaitCount, WaitList, Event}, Enqueue), Size);
}

template <auto Entry, typename Host>
cl_int transferRect(cl_command_queue Queue, cl_mem Buffer, cl_bool Blocking, const size_t *Origin,
                    const size_t *HostOrigin, const size_t *Box, size_t RowPitch, size_t SlicePitch,
                    size_t HostRowPitch, size_t HostSlicePitch, Host *Pointer, cl_uint WaitCount,
                    const cl_event *WaitList, cl_event *Event) {
  const auto Enqueue = [&](cl_uint Count, const cl_event *List) {
    return (Driver.*Entry)(Queue, Buffer, Blocking, Origin, HostOrigin, Box, RowPitch, SlicePitch,
                           HostRowPitch, HostSlicePitch, forDriver(Pointer), Count, List, Event);
  };
  return count<Host>(submit({Queue, Blocking, WaitCount, WaitList, Event}, Enqueue), volume(Box));
}

template <auto Entry, typename Host>
cl_int transferImage(cl_command_queue Queue, cl_mem Image, cl_bool Blocking, const size_t *Origin,
                     const size_t *Box, size_t RowPitch, size_t SlicePitch, Host *Pointer,
                     cl_uint WaitCount, const cl_event *WaitList, cl_event *Event) {
  const auto Enqueue = [&](cl_uint Count, const cl_event *List) {
    return (Driver.*Entry)(Queue, Image, Blocking, Origin, Box, RowPitch, SlicePitch,
                           forDriver(Pointer), Count, List, Event);
  };
  const size_t PixelBytes = ask<size_t>(Driver.clGetImageInfo, Image, CL_IMAGE_ELEMENT_SIZE);
  return count<Host>(submit({Queue, Blocking, WaitCount, WaitList, Event}, Enqueue),
                     volume(Box) * PixelBytes);
}

} // namespace

void hookTransfers(Dispatch &Table) {
  Table.clEnqueueReadBuffer = transferBuffer<&Dispatch::clEnqueueReadBuffer>;
  Table.clEnqueueWriteBuffer = transferBuffer<&Dispatch::clEnqueueWriteBuffer>;
  Table.clEnqueueReadBufferRect = transferRect<&Dispatch::clEnqueueReadBufferRect>;
  Table.clEnqueueWriteBufferRect = transferRect<&Dispatch::clEnqueueWriteBufferRect>;
  Table.clEnqueueReadImage = transferImage<&Dispatch::clEnqueueReadImage>;
  Table.clEnqueueWriteImage = transferImage<&Dispatch::clEnqueueWriteImage>;
}

} // namespace run::silent
