#include "silent/Storage.h"
#include "driver/Bytes.h"
#include "silent/Counters.h"
#include "silent/Hooks.h"
#include "silent/Objects.h"
#include "silent/Shared.h"
#include "silent/SvmBlocks.h"

#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <tuple>

namespace run::silent {
namespace {

struct HostStorage {
  std::byte *Start;
  size_t Size;
};

/// Keyed by the device copy, highest first, so that lower_bound finds the copy around a pointer.
Shared<std::map<void *, HostStorage, std::greater<>>> DeviceCopies;

/// The objects to whose flags the layer has added CL_MEM_COPY_HOST_PTR.
Shared<std::set<cl_mem>> Poisoned;

/// Repeats the program's creating call with other flags and another host pointer.
using Creator = std::function<cl_mem(cl_mem_flags, void *Host)>;

struct Free {
  void operator()(void *Memory) const { std::free(Memory); }
};
using Block = std::unique_ptr<void, Free>;

Block allocate(size_t Size) {
  constexpr size_t Alignment = 4096;
  return Block(std::aligned_alloc(Alignment, (Size + Alignment - 1) / Alignment * Alignment));
}

cl_mem parentOf(cl_mem Object) { return askMemory<cl_mem>(Object, CL_MEM_ASSOCIATED_MEMOBJECT); }

void dropDeviceCopy(cl_mem, void *Copy) {
  DeviceCopies.lock()->erase(Copy);
  std::free(Copy);
}

void dropPoisoned(cl_mem Object, void *) { Poisoned.lock()->erase(Object); }

cl_mem createOnDeviceCopy(const Creator &Create, cl_mem_flags Flags, Block Copy, void *Host,
                          size_t Size) {
  std::memcpy(Copy.get(), Host, Size);
  cl_mem Object = Create(Flags, Copy.get());
  if (Object) {
    DeviceCopies.lock()->emplace(Copy.get(), HostStorage{static_cast<std::byte *>(Host), Size});
    Driver.clSetMemObjectDestructorCallback(Object, dropDeviceCopy, Copy.release());
  }
  return Object;
}

cl_mem createPoisoned(const Creator &Create, cl_mem_flags Flags, Block Contents, size_t Size) {
  std::memset(Contents.get(), Poison, Size);
  cl_mem Object = Create(Flags | CL_MEM_COPY_HOST_PTR, Contents.get());
  if (Object) {
    Poisoned.lock()->insert(Object);
    Driver.clSetMemObjectDestructorCallback(Object, dropPoisoned, nullptr);
  }
  return Object;
}

/// Exchanges an object that was made as the program asked for its strict form. Making it that way
/// first has the driver check the arguments and work out the size.
cl_mem makeStrict(cl_mem Plain, void *Host, const Creator &Create, cl_int *StatusOut) {
  const auto Flags = askMemory<cl_mem_flags>(Plain, CL_MEM_FLAGS);
  const auto Size = askMemory<size_t>(Plain, CL_MEM_SIZE);
  // An image over a buffer and a buffer over SVM share that memory by definition.
  if (parentOf(Plain) || ((Flags & CL_MEM_USE_HOST_PTR) && isSvm(Host)))
    return Plain;
  if (Host)
    Totals.BytesToDevice += Size;
  if (Flags & CL_MEM_COPY_HOST_PTR)
    return Plain;

  Driver.clReleaseMemObject(Plain);
  Block Memory = allocate(Size);
  if (!Memory) {
    if (StatusOut)
      *StatusOut = CL_OUT_OF_HOST_MEMORY;
    return nullptr;
  }
  return Host ? createOnDeviceCopy(Create, Flags, std::move(Memory), Host, Size)
              : createPoisoned(Create, Flags, std::move(Memory), Size);
}

/// Any creating call whose parameters end in a host pointer and a status.
template <auto Entry, size_t FlagsIndex, typename... Params> cl_mem create(Params... Args) {
  constexpr size_t Last = sizeof...(Params) - 1;
  std::tuple Call(Args...);
  const auto Create = [&](cl_mem_flags Flags, void *Host) {
    std::get<FlagsIndex>(Call) = Flags;
    std::get<Last - 1>(Call) = Host;
    return std::apply(Driver.*Entry, Call);
  };
  cl_mem Object = (Driver.*Entry)(Args...);
  if (Object)
    Object = makeStrict(Object, std::get<Last - 1>(Call), Create, std::get<Last>(Call));
  if (!Object)
    return nullptr;
  noteCreated(Kind::Memory, Object);
  const bool IsBuffer = askMemory<cl_mem_object_type>(Object, CL_MEM_TYPE) == CL_MEM_OBJECT_BUFFER;
  ++(IsBuffer ? Totals.BuffersCreated : Totals.ImagesCreated);
  return Object;
}

bool isPoisoned(cl_mem Object) {
  while (cl_mem Parent = parentOf(Object))
    Object = Parent;
  return Poisoned.lock()->contains(Object);
}

/// Answers with what the program passed, not with what the layer put in its place.
cl_int getMemoryInfo(cl_mem Object, cl_mem_info Name, size_t Room, void *Out, size_t *SizeOut) {
  const cl_int Status = Driver.clGetMemObjectInfo(Object, Name, Room, Out, SizeOut);
  if (Status != CL_SUCCESS || !Out)
    return Status;
  if (Name == CL_MEM_HOST_PTR) {
    std::byte *Host = hostCounterpart(askMemory<std::byte *>(Object, Name));
    std::memcpy(Out, static_cast<const void *>(&Host), sizeof(Host));
  } else if (Name == CL_MEM_FLAGS && isPoisoned(Object)) {
    const cl_mem_flags Flags = askMemory<cl_mem_flags>(Object, Name) & ~CL_MEM_COPY_HOST_PTR;
    std::memcpy(Out, &Flags, sizeof(Flags));
  }
  return Status;
}

} // namespace

std::byte *hostCounterpart(std::byte *Device) {
  auto All = DeviceCopies.lock();
  auto It = All->lower_bound(Device);
  if (It == All->end())
    return Device;
  const size_t Offset = offsetFrom(It->first, Device);
  return Offset < It->second.Size ? It->second.Start + Offset : Device;
}

void hookStorage(Dispatch &Table) {
  Table.clCreateBuffer = create<&Dispatch::clCreateBuffer, 1>;
  Table.clCreateBufferWithProperties = create<&Dispatch::clCreateBufferWithProperties, 2>;
  Table.clCreateImage = create<&Dispatch::clCreateImage, 1>;
  Table.clCreateImage2D = create<&Dispatch::clCreateImage2D, 1>;
  Table.clCreateImage3D = create<&Dispatch::clCreateImage3D, 1>;
  Table.clCreateImageWithProperties = create<&Dispatch::clCreateImageWithProperties, 2>;
  Table.clGetMemObjectInfo = getMemoryInfo;
}

} // namespace run::silent
