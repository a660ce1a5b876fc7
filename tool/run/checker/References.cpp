// Retains and releases, and the creation of objects of which nothing more is kept.
#include "checker/Hooks.h"
#include "checker/Objects.h"

namespace run::checker {
namespace {

template <auto Entry, typename Handle, typename... Params> Handle createPlain(Params... Args) {
  Handle Made = (Driver.*Entry)(Args...);
  if (Made)
    create<Object>(kindOf(Made), Made);
  return Made;
}

template <auto Entry, typename Handle> cl_int retainHandle(Handle Retained) {
  const cl_int Status = (Driver.*Entry)(Retained);
  const Locked Lock;
  if (const std::shared_ptr<Object> Known = findObject(Retained); Known && Status == CL_SUCCESS)
    ++Known->References;
  return Status;
}

/// It is noted first: once the driver has freed the object, another thread may get its address. A
/// release too many is kept from the driver, so that the program can go on.
template <auto Entry, typename Handle> cl_int releaseHandle(Handle Released) {
  {
    const Locked Lock;
    const std::shared_ptr<Object> Known = findObject(Released);
    if (Known && Known->Is == kindOf(Released) && !release(*Known))
      return CL_SUCCESS;
  }
  return (Driver.*Entry)(Released);
}

template <auto... Entries> void hookPlainCreators(Dispatch &Table) {
  ((Table.*Entries = createPlain<Entries>), ...);
}

template <auto Retain, auto Release> void hookPair(Dispatch &Table) {
  Table.*Retain = retainHandle<Retain>;
  Table.*Release = releaseHandle<Release>;
}

} // namespace

void hookReferences(Dispatch &Table) {
  using D = Dispatch;
  hookPlainCreators<&D::clCreateContext, &D::clCreateContextFromType, &D::clCreateSampler,
                    &D::clCreateSamplerWithProperties, &D::clCreateProgramWithBinary,
                    &D::clCreateProgramWithBuiltInKernels, &D::clCreateProgramWithIL,
                    &D::clCreateEventFromGLsyncKHR, &D::clCreateEventFromEGLSyncKHR>(Table);
  hookPair<&D::clRetainContext, &D::clReleaseContext>(Table);
  hookPair<&D::clRetainCommandQueue, &D::clReleaseCommandQueue>(Table);
  hookPair<&D::clRetainMemObject, &D::clReleaseMemObject>(Table);
  hookPair<&D::clRetainSampler, &D::clReleaseSampler>(Table);
  hookPair<&D::clRetainProgram, &D::clReleaseProgram>(Table);
  hookPair<&D::clRetainKernel, &D::clReleaseKernel>(Table);
  hookPair<&D::clRetainEvent, &D::clReleaseEvent>(Table);
}

} // namespace run::checker
