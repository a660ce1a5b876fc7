// What is done around every call: it is counted, its handles are checked, and so is its status.
#include "checker/Hooks.h"
#include "checker/Objects.h"

#include <tuple>

namespace run::checker {
namespace {

/// The driver's functions, or the checker's own in front of them.
Dispatch Inner;
template <auto Entry> const char *EntryName;

/// Gives the error with which a driver should refuse the argument, if it might crash instead.
template <typename Param> cl_int admit(Param Argument) {
  if constexpr (requires { kindOf(Argument); })
    return checkHandle(kindOf(Argument), Argument);
  else
    return CL_SUCCESS;
}

template <auto Entry, typename Result, typename... Params> Result intercept(Params... Args) {
  Call Now(EntryName<Entry>);
  cl_int Status = CL_SUCCESS;
  ((Status = Status == CL_SUCCESS ? admit(Args) : Status), ...);
  if constexpr (std::is_same_v<Result, cl_int>) {
    if (Status == CL_SUCCESS)
      Status = (Inner.*Entry)(Args...);
    Now.noteStatus(Status);
    return Status;
  } else if constexpr (std::tuple Given(Args...);
                       std::is_same_v<std::tuple_element_t<sizeof...(Args) - 1, decltype(Given)>,
                                      cl_int *>) {
    cl_int *Out = std::exchange(std::get<sizeof...(Args) - 1>(Given), &Status);
    const Result Made = Status == CL_SUCCESS ? std::apply(Inner.*Entry, Given) : nullptr;
    Now.noteStatus(Status);
    if (Out)
      *Out = Status;
    return Made;
  } else {
    return Status == CL_SUCCESS ? (Inner.*Entry)(Args...) : Result();
  }
}

template <auto Entry> void hookEntry(Dispatch &Table, const char *Name) {
  EntryName<Entry> = Name;
  if (Driver.*Entry)
    Table.*Entry = intercept<Entry>;
}

} // namespace

void hook(Dispatch &Table) {
  Inner = Driver;
  for (auto Hook : {hookBuffers, hookKernels, hookLaunches, hookMaps, hookPrograms, hookQueries,
                    hookQueues, hookReferences, hookSvm, hookTransfers, hookWaits})
    Hook(Inner);

#define ENTRY(Name)                                                                                \
  {                                                                                                \
    hookEntry<&Dispatch::Name>, #Name                                                              \
  }
  static constexpr std::pair<void (*)(Dispatch &, const char *), const char *> Entries[] = {
      ENTRY(clBuildProgram),
      ENTRY(clCloneKernel),
      ENTRY(clCompileProgram),
      ENTRY(clCreateBuffer),
      ENTRY(clCreateBufferWithProperties),
      ENTRY(clCreateCommandQueue),
      ENTRY(clCreateCommandQueueWithProperties),
      ENTRY(clCreateContext),
      ENTRY(clCreateContextFromType),
      ENTRY(clCreateEventFromEGLSyncKHR),
      ENTRY(clCreateEventFromGLsyncKHR),
      ENTRY(clCreateFromEGLImageKHR),
      ENTRY(clCreateFromGLBuffer),
      ENTRY(clCreateFromGLRenderbuffer),
      ENTRY(clCreateFromGLTexture),
      ENTRY(clCreateFromGLTexture2D),
      ENTRY(clCreateFromGLTexture3D),
      ENTRY(clCreateImage),
      ENTRY(clCreateImage2D),
      ENTRY(clCreateImage3D),
      ENTRY(clCreateImageWithProperties),
      ENTRY(clCreateKernel),
      ENTRY(clCreateKernelsInProgram),
      ENTRY(clCreatePipe),
      ENTRY(clCreateProgramWithBinary),
      ENTRY(clCreateProgramWithBuiltInKernels),
      ENTRY(clCreateProgramWithIL),
      ENTRY(clCreateProgramWithSource),
      ENTRY(clCreateSampler),
      ENTRY(clCreateSamplerWithProperties),
      ENTRY(clCreateSubBuffer),
      ENTRY(clCreateSubDevices),
      ENTRY(clCreateSubDevicesEXT),
      ENTRY(clCreateUserEvent),
      ENTRY(clEnqueueAcquireEGLObjectsKHR),
      ENTRY(clEnqueueAcquireGLObjects),
      ENTRY(clEnqueueBarrier),
      ENTRY(clEnqueueBarrierWithWaitList),
      ENTRY(clEnqueueCopyBuffer),
      ENTRY(clEnqueueCopyBufferRect),
      ENTRY(clEnqueueCopyBufferToImage),
      ENTRY(clEnqueueCopyImage),
      ENTRY(clEnqueueCopyImageToBuffer),
      ENTRY(clEnqueueFillBuffer),
      ENTRY(clEnqueueFillImage),
      ENTRY(clEnqueueMapBuffer),
      ENTRY(clEnqueueMapImage),
      ENTRY(clEnqueueMarker),
      ENTRY(clEnqueueMarkerWithWaitList),
      ENTRY(clEnqueueMigrateMemObjects),
      ENTRY(clEnqueueNDRangeKernel),
      ENTRY(clEnqueueNativeKernel),
      ENTRY(clEnqueueReadBuffer),
      ENTRY(clEnqueueReadBufferRect),
      ENTRY(clEnqueueReadImage),
      ENTRY(clEnqueueReleaseEGLObjectsKHR),
      ENTRY(clEnqueueReleaseGLObjects),
      ENTRY(clEnqueueSVMFree),
      ENTRY(clEnqueueSVMMap),
      ENTRY(clEnqueueSVMMemFill),
      ENTRY(clEnqueueSVMMemcpy),
      ENTRY(clEnqueueSVMMigrateMem),
      ENTRY(clEnqueueSVMUnmap),
      ENTRY(clEnqueueTask),
      ENTRY(clEnqueueUnmapMemObject),
      ENTRY(clEnqueueWaitForEvents),
      ENTRY(clEnqueueWriteBuffer),
      ENTRY(clEnqueueWriteBufferRect),
      ENTRY(clEnqueueWriteImage),
      ENTRY(clFinish),
      ENTRY(clFlush),
      ENTRY(clGetCommandQueueInfo),
      ENTRY(clGetContextInfo),
      ENTRY(clGetDeviceAndHostTimer),
      ENTRY(clGetDeviceIDs),
      ENTRY(clGetDeviceInfo),
      ENTRY(clGetEventInfo),
      ENTRY(clGetEventProfilingInfo),
      ENTRY(clGetExtensionFunctionAddress),
      ENTRY(clGetExtensionFunctionAddressForPlatform),
      ENTRY(clGetGLContextInfoKHR),
      ENTRY(clGetGLObjectInfo),
      ENTRY(clGetGLTextureInfo),
      ENTRY(clGetHostTimer),
      ENTRY(clGetImageInfo),
      ENTRY(clGetKernelArgInfo),
      ENTRY(clGetKernelInfo),
      ENTRY(clGetKernelSubGroupInfo),
      ENTRY(clGetKernelSubGroupInfoKHR),
      ENTRY(clGetKernelWorkGroupInfo),
      ENTRY(clGetMemObjectInfo),
      ENTRY(clGetPipeInfo),
      ENTRY(clGetPlatformIDs),
      ENTRY(clGetPlatformInfo),
      ENTRY(clGetProgramBuildInfo),
      ENTRY(clGetProgramInfo),
      ENTRY(clGetSamplerInfo),
      ENTRY(clGetSupportedImageFormats),
      ENTRY(clLinkProgram),
      ENTRY(clReleaseCommandQueue),
      ENTRY(clReleaseContext),
      ENTRY(clReleaseDevice),
      ENTRY(clReleaseDeviceEXT),
      ENTRY(clReleaseEvent),
      ENTRY(clReleaseKernel),
      ENTRY(clReleaseMemObject),
      ENTRY(clReleaseProgram),
      ENTRY(clReleaseSampler),
      ENTRY(clRetainCommandQueue),
      ENTRY(clRetainContext),
      ENTRY(clRetainDevice),
      ENTRY(clRetainDeviceEXT),
      ENTRY(clRetainEvent),
      ENTRY(clRetainKernel),
      ENTRY(clRetainMemObject),
      ENTRY(clRetainProgram),
      ENTRY(clRetainSampler),
      ENTRY(clSVMAlloc),
      ENTRY(clSVMFree),
      ENTRY(clSetCommandQueueProperty),
      ENTRY(clSetContextDestructorCallback),
      ENTRY(clSetDefaultDeviceCommandQueue),
      ENTRY(clSetEventCallback),
      ENTRY(clSetKernelArg),
      ENTRY(clSetKernelArgSVMPointer),
      ENTRY(clSetKernelExecInfo),
      ENTRY(clSetMemObjectDestructorCallback),
      ENTRY(clSetProgramReleaseCallback),
      ENTRY(clSetProgramSpecializationConstant),
      ENTRY(clSetUserEventStatus),
      ENTRY(clUnloadCompiler),
      ENTRY(clUnloadPlatformCompiler),
      ENTRY(clWaitForEvents)};
#undef ENTRY
  for (const auto &[Hook, Name] : Entries)
    Hook(Table, Name);
}

} // namespace run::checker
