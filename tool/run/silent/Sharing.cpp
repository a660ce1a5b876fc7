// A stand-in for OpenGL's buffers, for a driver without cl_khr_gl_sharing. A memory object made
// from one has its contents only while it is acquired, and holds poison otherwise.
#include "driver/Bytes.h"
#include "silent/Commands.h"
#include "silent/Hooks.h"
#include "silent/Objects.h"
#include "silent/Shared.h"

#include <map>
#include <span>
#include <string_view>
#include <vector>

namespace run::silent {
namespace {

using Contents = std::span<std::byte>;

/// Far above the names that OpenGL gives out, which are left to the driver.
constexpr cl_GLuint FirstName = 0x40000000;

struct StandIns {
  /// Never erased, since queued commands point into them.
  std::map<cl_GLuint, std::vector<std::byte>> Buffers;
  std::map<cl_mem, Contents> Sharers;
};

Shared<StandIns> Gl;

/// Takes the place of glGenBuffers and glBufferData.
cl_GLuint createGlBuffer(size_t Size, const void *Data) {
  const auto *Bytes = static_cast<const std::byte *>(Data);
  auto State = Gl.lock();
  const cl_GLuint Name = FirstName + State->Buffers.size();
  State->Buffers[Name].assign(Bytes, Bytes + Size);
  return Name;
}

void *findExtensionFunction(cl_platform_id Platform, const char *Name) {
  if (Name && std::string_view(Name) == "clCreateGLBufferSTRICT")
    return reinterpret_cast<void *>(createGlBuffer);
  return Driver.clGetExtensionFunctionAddressForPlatform(Platform, Name);
}

/// Empty unless Key belongs to a stand-in.
template <auto Table, typename Handle> Contents contentsOf(Handle Key) {
  auto State = Gl.lock();
  auto &All = (*State).*Table;
  auto It = All.find(Key);
  return It == All.end() ? Contents() : Contents(It->second);
}

void dropSharer(cl_mem Object, void *) { Gl.lock()->Sharers.erase(Object); }

cl_mem createFromGlBuffer(cl_context Context, cl_mem_flags Flags, cl_GLuint Name,
                          cl_int *StatusOut) {
  const Contents Held = contentsOf<&StandIns::Buffers>(Name);
  if (Held.empty())
    return Driver.clCreateFromGLBuffer(Context, Flags, Name, StatusOut);
  std::vector<unsigned char> Undefined(Held.size(), Poison);
  cl_mem Object = Driver.clCreateBuffer(Context, Flags | CL_MEM_COPY_HOST_PTR, Undefined.size(),
                                        Undefined.data(), StatusOut);
  if (Object) {
    Gl.lock()->Sharers.emplace(Object, Held);
    Driver.clSetMemObjectDestructorCallback(Object, dropSharer, nullptr);
    noteCreated(Kind::Memory, Object);
  }
  return Object;
}

cl_int acquire(cl_command_queue Queue, cl_mem Object, cl_uint WaitCount, const cl_event *WaitList,
               cl_event *Done) {
  const Contents Held = contentsOf<&StandIns::Sharers>(Object);
  return Driver.clEnqueueWriteBuffer(Queue, Object, CL_FALSE, 0, Held.size(), Held.data(),
                                     WaitCount, WaitList, Done);
}

cl_int release(cl_command_queue Queue, cl_mem Object, cl_uint WaitCount, const cl_event *WaitList,
               cl_event *Done) {
  const Contents Held = contentsOf<&StandIns::Sharers>(Object);
  cl_event Saved = nullptr;
  cl_int Status = Driver.clEnqueueReadBuffer(Queue, Object, CL_FALSE, 0, Held.size(), Held.data(),
                                             WaitCount, WaitList, &Saved);
  if (Status != CL_SUCCESS)
    return Status;
  const unsigned char Pattern = Poison;
  Status = Driver.clEnqueueFillBuffer(Queue, Object, &Pattern, 1, 0, Held.size(), 1, &Saved, Done);
  Driver.clReleaseEvent(Saved);
  return Status;
}

bool isSharer(cl_mem Object) { return !contentsOf<&StandIns::Sharers>(Object).empty(); }

/// Enqueues Move for each object, and a marker that waits for them all.
template <auto Entry, auto Move, cl_command_type Type>
cl_int handOver(cl_command_queue Queue, cl_uint Count, const cl_mem *Objects, cl_uint WaitCount,
                const cl_event *WaitList, cl_event *Event) {
  if (!Count || !Objects || !std::all_of(Objects, Objects + Count, isSharer))
    return (Driver.*Entry)(Queue, Count, Objects, WaitCount, WaitList, Event);
  const auto Enqueue = [&](cl_uint AfterCount, const cl_event *After) {
    std::vector<cl_event> Moved;
    cl_int Status = CL_SUCCESS;
    for (cl_mem Object : std::span(Objects, Count)) {
      cl_event Done = nullptr;
      Status = Move(Queue, Object, AfterCount, After, &Done);
      if (Status != CL_SUCCESS)
        break;
      Moved.push_back(Done);
    }
    if (Status == CL_SUCCESS)
      Status = Driver.clEnqueueMarkerWithWaitList(Queue, Moved.size(), Moved.data(), Event);
    for (cl_event Done : Moved)
      Driver.clReleaseEvent(Done);
    return Status;
  };
  return submit({Queue, CL_FALSE, WaitCount, WaitList, Event, Type}, Enqueue);
}

} // namespace

void hookSharing(Dispatch &Table) {
  Table.clGetExtensionFunctionAddressForPlatform = findExtensionFunction;
  Table.clCreateFromGLBuffer = createFromGlBuffer;
  Table.clEnqueueAcquireGLObjects =
      handOver<&Dispatch::clEnqueueAcquireGLObjects, acquire, CL_COMMAND_ACQUIRE_GL_OBJECTS>;
  Table.clEnqueueReleaseGLObjects =
      handOver<&Dispatch::clEnqueueReleaseGLObjects, release, CL_COMMAND_RELEASE_GL_OBJECTS>;
}

} // namespace run::silent
