// Reads, writes, copies and fills.
#include "checker/Hooks.h"
#include "checker/Submission.h"

namespace run::checker {
namespace {

/// A read has a `void *` host side, and a write has a `const void *` one.
template <typename Host> constexpr bool IsRead = !std::is_const_v<Host>;
template <typename Host> constexpr Use::Role Direction = IsRead<Host> ? Use::Download : Use::Upload;

Span range(size_t Offset, size_t Size) { return {Offset, Offset + Size}; }

/// A box of rows in host memory. A pitch of 0 means no gap.
template <typename Host>
void usesBox(Submission &Own, Host *Pointer, const size_t *Origin, std::array<size_t, 3> Box,
             size_t RowPitch, size_t SlicePitch) {
  if (!Pointer || !Box[0] || !Box[1] || !Box[2])
    return;
  RowPitch = RowPitch ? RowPitch : Box[0];
  SlicePitch = SlicePitch ? SlicePitch : RowPitch * Box[1];
  const size_t Size = (Box[2] - 1) * SlicePitch + (Box[1] - 1) * RowPitch + Box[0];
  Own.usesHost(spanOf(Pointer, Size)
                   .shifted(Origin ? Origin[2] * SlicePitch + Origin[1] * RowPitch + Origin[0] : 0),
               IsRead<Host>, Size == Box[0] * Box[1] * Box[2]);
}

template <auto Entry, typename Host, typename... Rest>
cl_int transferBuffer(cl_command_queue On, cl_mem Buffer, cl_bool Blocking, size_t Offset,
                      size_t Size, Host *Pointer, Rest... Events) {
  Submission Own(requestOf(Blocking, On, Events...));
  Own.uses(Buffer, Direction<Host>, range(Offset, Size));
  Own.usesHost(spanOf(Pointer, Size), IsRead<Host>);
  return Own.run(forwardTo<Entry>(On, Buffer, Blocking, Offset, Size, Pointer, Events...));
}

template <auto Entry, typename Host, typename... Rest>
cl_int transferRect(cl_command_queue On, cl_mem Buffer, cl_bool Blocking, const size_t *Origin,
                    const size_t *HostOrigin, const size_t *Box, size_t RowPitch, size_t SlicePitch,
                    size_t HostRowPitch, size_t HostSlicePitch, Host *Pointer, Rest... Events) {
  Submission Own(requestOf(Blocking, On, Events...));
  Own.uses(Buffer, Direction<Host>);
  if (Box)
    usesBox(Own, Pointer, HostOrigin, {Box[0], Box[1], Box[2]}, HostRowPitch, HostSlicePitch);
  return Own.run(forwardTo<Entry>(On, Buffer, Blocking, Origin, HostOrigin, Box, RowPitch,
                                  SlicePitch, HostRowPitch, HostSlicePitch, Pointer, Events...));
}

template <auto Entry, typename Host, typename... Rest>
cl_int transferImage(cl_command_queue On, cl_mem Image, cl_bool Blocking, const size_t *Origin,
                     const size_t *Box, size_t RowPitch, size_t SlicePitch, Host *Pointer,
                     Rest... Events) {
  Submission Own(requestOf(Blocking, On, Events...));
  if (Own.uses(Image, Direction<Host>) && Box) {
    const size_t RowBytes =
        Box[0] * ask<size_t>(Driver.clGetImageInfo, Image, CL_IMAGE_ELEMENT_SIZE);
    // The rows of an array of 1D images are its slices.
    const bool IsArray =
        askMemory<cl_mem_object_type>(Image, CL_MEM_TYPE) == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    usesBox(Own, Pointer, nullptr, {RowBytes, Box[1], Box[2]},
            IsArray && SlicePitch ? SlicePitch : RowPitch, SlicePitch);
  }
  return Own.run(
      forwardTo<Entry>(On, Image, Blocking, Origin, Box, RowPitch, SlicePitch, Pointer, Events...));
}

template <typename... Rest>
cl_int copyBuffer(cl_command_queue On, cl_mem From, cl_mem To, size_t FromOffset, size_t ToOffset,
                  size_t Size, Rest... Events) {
  Submission Own(requestOf(CL_FALSE, On, Events...));
  Own.uses(From, Use::Source, range(FromOffset, Size));
  Own.uses(To, Use::Target, range(ToOffset, Size));
  return Own.run(forwardTo<&Dispatch::clEnqueueCopyBuffer>(On, From, To, FromOffset, ToOffset, Size,
                                                           Events...));
}

template <auto Entry, typename... Rest>
cl_int copyBox(cl_command_queue On, cl_mem From, cl_mem To, Rest... Args) {
  Submission Own(requestOf(CL_FALSE, On, Args...));
  Own.uses(From, Use::Source);
  Own.uses(To, Use::Target);
  return Own.run(forwardTo<Entry>(On, From, To, Args...));
}

template <typename... Rest>
cl_int fillBuffer(cl_command_queue On, cl_mem Buffer, const void *Pattern, size_t PatternSize,
                  size_t Offset, size_t Size, Rest... Events) {
  Submission Own(requestOf(CL_FALSE, On, Events...));
  Own.uses(Buffer, Use::Target, range(Offset, Size));
  return Own.run(forwardTo<&Dispatch::clEnqueueFillBuffer>(On, Buffer, Pattern, PatternSize, Offset,
                                                           Size, Events...));
}

template <typename... Rest> cl_int fillImage(cl_command_queue On, cl_mem Image, Rest... Args) {
  Submission Own(requestOf(CL_FALSE, On, Args...));
  Own.uses(Image, Use::Target);
  return Own.run(forwardTo<&Dispatch::clEnqueueFillImage>(On, Image, Args...));
}

/// On some devices it brings an object and its host memory into step, as a map does.
template <typename... Rest>
cl_int migrate(cl_command_queue On, cl_uint Count, const cl_mem *Objects, Rest... Args) {
  Submission Own(requestOf(CL_FALSE, On, Args...));
  for (cl_uint Each = 0; Objects && Each < Count; ++Each) {
    if (const cl_int Status = checkHandle(Kind::Memory, Objects[Each]); Status != CL_SUCCESS)
      return Status;
    Own.uses(Objects[Each], Use::Migration);
  }
  return Own.run(forwardTo<&Dispatch::clEnqueueMigrateMemObjects>(On, Count, Objects, Args...));
}

} // namespace

void hookTransfers(Dispatch &Table) {
  using D = Dispatch;
  Table.clEnqueueReadBuffer = transferBuffer<&D::clEnqueueReadBuffer>;
  Table.clEnqueueWriteBuffer = transferBuffer<&D::clEnqueueWriteBuffer>;
  Table.clEnqueueReadBufferRect = transferRect<&D::clEnqueueReadBufferRect>;
  Table.clEnqueueWriteBufferRect = transferRect<&D::clEnqueueWriteBufferRect>;
  Table.clEnqueueReadImage = transferImage<&D::clEnqueueReadImage>;
  Table.clEnqueueWriteImage = transferImage<&D::clEnqueueWriteImage>;
  Table.clEnqueueCopyBuffer = copyBuffer;
  Table.clEnqueueCopyBufferRect = copyBox<&D::clEnqueueCopyBufferRect>;
  Table.clEnqueueCopyImage = copyBox<&D::clEnqueueCopyImage>;
  Table.clEnqueueCopyImageToBuffer = copyBox<&D::clEnqueueCopyImageToBuffer>;
  Table.clEnqueueCopyBufferToImage = copyBox<&D::clEnqueueCopyBufferToImage>;
  Table.clEnqueueFillBuffer = fillBuffer;
  Table.clEnqueueFillImage = fillImage;
  Table.clEnqueueMigrateMemObjects = migrate;
}

} // namespace run::checker
