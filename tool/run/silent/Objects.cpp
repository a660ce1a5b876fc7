#include "silent/Objects.h"
#include "silent/Gates.h"
#include "silent/Hooks.h"
#include "silent/Shared.h"
#include "silent/SvmBlocks.h"

#include <algorithm>
#include <atomic>
#include <map>

namespace run::silent {
namespace {

struct Object {
  size_t References;
  size_t Serial;
  EventSource Source;
};

/// An entry outlives its last reference, since a query or a callback can hand the object back to
/// the program. It is replaced when the driver reuses the address.
Shared<std::map<std::pair<Kind, const void *>, Object>> Objects;

std::atomic<size_t> LastSerial;

constexpr Kind kindOf(cl_device_id) { return Kind::SubDevice; }
constexpr Kind kindOf(cl_context) { return Kind::Context; }
constexpr Kind kindOf(cl_command_queue) { return Kind::Queue; }
constexpr Kind kindOf(cl_mem) { return Kind::Memory; }
constexpr Kind kindOf(cl_sampler) { return Kind::Sampler; }
constexpr Kind kindOf(cl_program) { return Kind::Program; }
constexpr Kind kindOf(cl_kernel) { return Kind::Kernel; }
constexpr Kind kindOf(cl_event) { return Kind::Event; }

template <auto Entry, typename Handle, typename... Params> Handle create(Params... Args) {
  Handle Created = (Driver.*Entry)(Args...);
  noteCreated(kindOf(Created), Created);
  return Created;
}

/// Runs Create, which fills an array with new objects and stores their number.
template <typename Handle, typename Creator>
cl_int createSeveral(Handle *Created, cl_uint *CountOut, Creator Create) {
  cl_uint Count = 0;
  if (!CountOut)
    CountOut = &Count;
  const cl_int Status = Create(CountOut);
  if (Status == CL_SUCCESS && Created)
    for (cl_uint I = 0; I < *CountOut; ++I)
      noteCreated(kindOf(Created[I]), Created[I]);
  return Status;
}

cl_int createKernels(cl_program Program, cl_uint Room, cl_kernel *Kernels, cl_uint *CountOut) {
  return createSeveral(Kernels, CountOut, [&](cl_uint *Count) {
    return Driver.clCreateKernelsInProgram(Program, Room, Kernels, Count);
  });
}

cl_int createSubDevices(cl_device_id Device, const cl_device_partition_property *Partition,
                        cl_uint Room, cl_device_id *Devices, cl_uint *CountOut) {
  return createSeveral(Devices, CountOut, [&](cl_uint *Count) {
    return Driver.clCreateSubDevices(Device, Partition, Room, Devices, Count);
  });
}

template <auto Entry, typename Handle> cl_int retain(Handle Retained) {
  const cl_int Status = (Driver.*Entry)(Retained);
  auto All = Objects.lock();
  if (auto It = All->find({kindOf(Retained), Retained}); Status == CL_SUCCESS && It != All->end())
    ++It->second.References;
  return Status;
}

template <auto Entry, typename Handle> cl_int release(Handle Released) {
  // Noted first: once the driver has freed the object, another thread may get its address.
  noteReleased(kindOf(Released), Released);
  return (Driver.*Entry)(Released);
}

cl_int releaseContext(cl_context Context) {
  returnFreedSvm(Context);
  return release<&Dispatch::clReleaseContext>(Context);
}

cl_int releaseQueue(cl_command_queue Queue) {
  flush(Queue);
  return release<&Dispatch::clReleaseCommandQueue>(Queue);
}

template <auto... Entries> void hookCreators(Dispatch &Table) {
  ((Table.*Entries = create<Entries>), ...);
}

template <auto... Entries> void hookRetains(Dispatch &Table) {
  ((Table.*Entries = retain<Entries>), ...);
}

template <auto... Entries> void hookReleases(Dispatch &Table) {
  ((Table.*Entries = release<Entries>), ...);
}

} // namespace

void noteCreated(Kind Of, const void *Handle, EventSource Source) {
  if (Handle)
    Objects.lock()->insert_or_assign({Of, Handle}, Object{1, ++LastSerial, Source});
}

void noteReleased(Kind Of, const void *Handle) {
  auto All = Objects.lock();
  if (auto It = All->find({Of, Handle}); It != All->end() && It->second.References > 0)
    --It->second.References;
}

size_t serialOf(Kind Of, const void *Handle) {
  auto All = Objects.lock();
  auto It = All->find({Of, Handle});
  return It != All->end() && It->second.References > 0 ? It->second.Serial : 0;
}

EventSource sourceOf(cl_event Event) {
  auto All = Objects.lock();
  auto It = All->find({Kind::Event, Event});
  return It == All->end() ? EventSource{} : It->second.Source;
}

size_t countLive(Kind Of) {
  auto All = Objects.lock();
  return std::ranges::count_if(*All, [Of](const auto &Entry) {
    return Entry.first.first == Of && Entry.second.References > 0;
  });
}

void hookObjects(Dispatch &Table) {
  using D = Dispatch;
  hookCreators<&D::clCreateContext, &D::clCreateContextFromType, &D::clCreateCommandQueue,
               &D::clCreateCommandQueueWithProperties, &D::clCreateSubBuffer, &D::clCreatePipe,
               &D::clCreateSampler, &D::clCreateSamplerWithProperties,
               &D::clCreateProgramWithSource, &D::clCreateProgramWithBinary,
               &D::clCreateProgramWithBuiltInKernels, &D::clCreateProgramWithIL, &D::clLinkProgram,
               &D::clCreateKernel, &D::clCloneKernel, &D::clCreateUserEvent>(Table);
  Table.clCreateKernelsInProgram = createKernels;
  Table.clCreateSubDevices = createSubDevices;
  hookRetains<&D::clRetainDevice, &D::clRetainContext, &D::clRetainCommandQueue,
              &D::clRetainMemObject, &D::clRetainSampler, &D::clRetainProgram, &D::clRetainKernel,
              &D::clRetainEvent>(Table);
  hookReleases<&D::clReleaseDevice, &D::clReleaseMemObject, &D::clReleaseSampler,
               &D::clReleaseProgram, &D::clReleaseKernel, &D::clReleaseEvent>(Table);
  Table.clReleaseContext = releaseContext;
  Table.clReleaseCommandQueue = releaseQueue;
}

} // namespace run::silent
