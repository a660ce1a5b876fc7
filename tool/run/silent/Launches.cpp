// Kernel launches. A kernel works on copies of its READ_ONLY buffers, so its stores to them are
// lost.
#include "silent/Commands.h"
#include "silent/Hooks.h"
#include "silent/Objects.h"
#include "silent/Shared.h"
#include "silent/SvmBlocks.h"

#include <cstring>
#include <map>
#include <memory>
#include <type_traits>
#include <vector>

namespace run::silent {
namespace {

template <typename Handle> using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

struct Argument {
  cl_mem Buffer;
  size_t BufferSerial;
  size_t KernelSerial;
};
using Arguments = std::map<cl_uint, Argument>;

/// By kernel and index. The serials tell an entry whose kernel or buffer has been released.
Shared<std::map<cl_kernel, Arguments>> ReadOnlyArguments;

/// A buffer over SVM is left alone: a kernel may compare its address with other pointers.
bool getsCopied(cl_mem Object) {
  return askMemory<cl_mem_object_type>(Object, CL_MEM_TYPE) == CL_MEM_OBJECT_BUFFER &&
         (askMemory<cl_mem_flags>(Object, CL_MEM_FLAGS) & CL_MEM_READ_ONLY) &&
         !isSvm(askMemory<void *>(Object, CL_MEM_HOST_PTR));
}

/// Candidate is any value of a handle's size.
void noteArgument(cl_kernel Kernel, cl_uint Index, cl_mem Candidate) {
  const Argument Set{Candidate, serialOf(Kind::Memory, Candidate), serialOf(Kind::Kernel, Kernel)};
  if (Set.BufferSerial && Set.KernelSerial && getsCopied(Candidate))
    (*ReadOnlyArguments.lock())[Kernel].insert_or_assign(Index, Set);
  else
    (*ReadOnlyArguments.lock())[Kernel].erase(Index);
}

Arguments readOnlyArgumentsOf(cl_kernel Kernel) {
  Arguments Found = (*ReadOnlyArguments.lock())[Kernel];
  std::erase_if(Found, [&](const auto &Entry) {
    const Argument &Set = Entry.second;
    return Set.KernelSerial != serialOf(Kind::Kernel, Kernel) ||
           Set.BufferSerial != serialOf(Kind::Memory, Set.Buffer);
  });
  return Found;
}

cl_int setArgument(cl_kernel Kernel, cl_uint Index, size_t Size, const void *Value) {
  const cl_int Status = Driver.clSetKernelArg(Kernel, Index, Size, Value);
  if (Status != CL_SUCCESS)
    return Status;
  cl_mem Candidate = nullptr;
  if (Value && Size == sizeof(cl_mem))
    std::memcpy(static_cast<void *>(&Candidate), Value, Size);
  noteArgument(Kernel, Index, Candidate);
  return Status;
}

cl_int setSvmArgument(cl_kernel Kernel, cl_uint Index, const void *Pointer) {
  const cl_int Status = Driver.clSetKernelArgSVMPointer(Kernel, Index, Pointer);
  if (Status == CL_SUCCESS)
    noteArgument(Kernel, Index, nullptr);
  return Status;
}

struct Copy {
  Owned<cl_mem> Buffer;
  Owned<cl_event> Filled;
};

/// Filled is null if the driver refuses.
Copy enqueueCopy(cl_command_queue Queue, cl_mem Original, cl_uint WaitCount,
                 const cl_event *WaitList) {
  const auto Size = askMemory<size_t>(Original, CL_MEM_SIZE);
  cl_mem Buffer = Driver.clCreateBuffer(askMemory<cl_context>(Original, CL_MEM_CONTEXT),
                                        CL_MEM_READ_WRITE, Size, nullptr, nullptr);
  if (!Buffer)
    return {};
  Copy Made{{Buffer, Driver.clReleaseMemObject}, nullptr};
  cl_event Filled = nullptr;
  if (Driver.clEnqueueCopyBuffer(Queue, Original, Buffer, 0, 0, Size, WaitCount, WaitList,
                                 &Filled) == CL_SUCCESS)
    Made.Filled = {Filled, Driver.clReleaseEvent};
  return Made;
}

/// Repeats the program's launch with another kernel and another wait list.
using Launcher = std::function<cl_int(cl_kernel, cl_uint WaitCount, const cl_event *WaitList)>;

/// The copies go to a clone, since other threads may be launching the kernel too. If the driver
/// refuses a step, it gets the launch as the program made it, and chooses the error code.
cl_int launchOnCopies(cl_command_queue Queue, cl_kernel Kernel, cl_uint WaitCount,
                      const cl_event *WaitList, const Launcher &Launch) {
  const Arguments ReadOnly = readOnlyArgumentsOf(Kernel);
  cl_kernel Cloned = ReadOnly.empty() ? nullptr : Driver.clCloneKernel(Kernel, nullptr);
  if (!Cloned)
    return Launch(Kernel, WaitCount, WaitList);
  const Owned<cl_kernel> Clone(Cloned, Driver.clReleaseKernel);

  std::map<cl_mem, Copy> Copies;
  std::vector<cl_event> Filled;
  for (const auto &[Index, Set] : ReadOnly) {
    Copy &Made = Copies[Set.Buffer];
    if (!Made.Filled) {
      Made = enqueueCopy(Queue, Set.Buffer, WaitCount, WaitList);
      Filled.push_back(Made.Filled.get());
    }
    cl_mem Buffer = Made.Buffer.get();
    if (!Made.Filled || Driver.clSetKernelArg(Cloned, Index, sizeof(cl_mem),
                                              static_cast<const void *>(&Buffer)) != CL_SUCCESS)
      return Launch(Kernel, WaitCount, WaitList);
  }
  return Launch(Cloned, Filled.size(), Filled.data());
}

cl_int launch(const Command &Asked, cl_kernel Kernel, const Launcher &Launch) {
  return submit(Asked, [&](cl_uint Count, const cl_event *List) {
    return launchOnCopies(Asked.Queue, Kernel, Count, List, Launch);
  });
}

cl_int enqueueRange(cl_command_queue Queue, cl_kernel Kernel, cl_uint Dimensions,
                    const size_t *Offset, const size_t *Global, const size_t *Local,
                    cl_uint WaitCount, const cl_event *WaitList, cl_event *Event) {
  return launch({Queue, CL_FALSE, WaitCount, WaitList, Event}, Kernel,
                [&](cl_kernel Launched, cl_uint Count, const cl_event *List) {
                  return Driver.clEnqueueNDRangeKernel(Queue, Launched, Dimensions, Offset, Global,
                                                       Local, Count, List, Event);
                });
}

cl_int enqueueTask(cl_command_queue Queue, cl_kernel Kernel, cl_uint WaitCount,
                   const cl_event *WaitList, cl_event *Event) {
  return launch({Queue, CL_FALSE, WaitCount, WaitList, Event}, Kernel,
                [&](cl_kernel Launched, cl_uint Count, const cl_event *List) {
                  return Driver.clEnqueueTask(Queue, Launched, Count, List, Event);
                });
}

} // namespace

void hookLaunches(Dispatch &Table) {
  Table.clSetKernelArg = setArgument;
  Table.clSetKernelArgSVMPointer = setSvmArgument;
  Table.clEnqueueNDRangeKernel = enqueueRange;
  Table.clEnqueueTask = enqueueTask;
}

} // namespace run::silent
