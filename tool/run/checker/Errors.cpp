#include "checker/Errors.h"

#include <CL/cl_ext.h>
#include <CL/cl_gl.h>

namespace run::checker {

std::string errorName(cl_int Status) {
#define NAMED(Code)                                                                                \
  {                                                                                                \
    Code, #Code                                                                                    \
  }
  static constexpr std::pair<cl_int, const char *> Names[] = {
      NAMED(CL_DEVICE_NOT_FOUND),
      NAMED(CL_DEVICE_NOT_AVAILABLE),
      NAMED(CL_COMPILER_NOT_AVAILABLE),
      NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
      NAMED(CL_OUT_OF_RESOURCES),
      NAMED(CL_OUT_OF_HOST_MEMORY),
      NAMED(CL_PROFILING_INFO_NOT_AVAILABLE),
      NAMED(CL_MEM_COPY_OVERLAP),
      NAMED(CL_IMAGE_FORMAT_MISMATCH),
      NAMED(CL_IMAGE_FORMAT_NOT_SUPPORTED),
      NAMED(CL_BUILD_PROGRAM_FAILURE),
      NAMED(CL_MAP_FAILURE),
      NAMED(CL_MISALIGNED_SUB_BUFFER_OFFSET),
      NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
      NAMED(CL_COMPILE_PROGRAM_FAILURE),
      NAMED(CL_LINKER_NOT_AVAILABLE),
      NAMED(CL_LINK_PROGRAM_FAILURE),
      NAMED(CL_DEVICE_PARTITION_FAILED),
      NAMED(CL_KERNEL_ARG_INFO_NOT_AVAILABLE),
      NAMED(CL_INVALID_VALUE),
      NAMED(CL_INVALID_DEVICE_TYPE),
      NAMED(CL_INVALID_PLATFORM),
      NAMED(CL_INVALID_DEVICE),
      NAMED(CL_INVALID_CONTEXT),
      NAMED(CL_INVALID_QUEUE_PROPERTIES),
      NAMED(CL_INVALID_COMMAND_QUEUE),
      NAMED(CL_INVALID_HOST_PTR),
      NAMED(CL_INVALID_MEM_OBJECT),
      NAMED(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR),
      NAMED(CL_INVALID_IMAGE_SIZE),
      NAMED(CL_INVALID_SAMPLER),
      NAMED(CL_INVALID_BINARY),
      NAMED(CL_INVALID_BUILD_OPTIONS),
      NAMED(CL_INVALID_PROGRAM),
      NAMED(CL_INVALID_PROGRAM_EXECUTABLE),
      NAMED(CL_INVALID_KERNEL_NAME),
      NAMED(CL_INVALID_KERNEL_DEFINITION),
      NAMED(CL_INVALID_KERNEL),
      NAMED(CL_INVALID_ARG_INDEX),
      NAMED(CL_INVALID_ARG_VALUE),
      NAMED(CL_INVALID_ARG_SIZE),
      NAMED(CL_INVALID_KERNEL_ARGS),
      NAMED(CL_INVALID_WORK_DIMENSION),
      NAMED(CL_INVALID_WORK_GROUP_SIZE),
      NAMED(CL_INVALID_WORK_ITEM_SIZE),
      NAMED(CL_INVALID_GLOBAL_OFFSET),
      NAMED(CL_INVALID_EVENT_WAIT_LIST),
      NAMED(CL_INVALID_EVENT),
      NAMED(CL_INVALID_OPERATION),
      NAMED(CL_INVALID_GL_OBJECT),
      NAMED(CL_INVALID_BUFFER_SIZE),
      NAMED(CL_INVALID_MIP_LEVEL),
      NAMED(CL_INVALID_GLOBAL_WORK_SIZE),
      NAMED(CL_INVALID_PROPERTY),
      NAMED(CL_INVALID_IMAGE_DESCRIPTOR),
      NAMED(CL_INVALID_COMPILER_OPTIONS),
      NAMED(CL_INVALID_LINKER_OPTIONS),
      NAMED(CL_INVALID_DEVICE_PARTITION_COUNT),
      NAMED(CL_INVALID_PIPE_SIZE),
      NAMED(CL_INVALID_DEVICE_QUEUE),
      NAMED(CL_INVALID_SPEC_ID),
      NAMED(CL_MAX_SIZE_RESTRICTION_EXCEEDED),
      NAMED(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR),
      NAMED(CL_PLATFORM_NOT_FOUND_KHR)};
#undef NAMED
  for (const auto &[Code, Name] : Names)
    if (Code == Status)
      return Name;
  return "error " + std::to_string(Status);
}

Check checkFor(std::string_view Function, cl_int Status) {
  const bool Enqueues = Function.starts_with("clEnqueue");
  switch (Status) {
  case CL_INVALID_HOST_PTR:
    return Check::HostPtrFlags;
  case CL_INVALID_EVENT_WAIT_LIST:
    return Check::WaitList;
  case CL_INVALID_CONTEXT:
    return Enqueues ? Check::ContextMismatch : Check::FailedCall;
  case CL_INVALID_WORK_DIMENSION:
  case CL_INVALID_WORK_GROUP_SIZE:
  case CL_INVALID_WORK_ITEM_SIZE:
  case CL_INVALID_GLOBAL_WORK_SIZE:
    return Check::WorkSize;
  case CL_INVALID_KERNEL_ARGS:
    return Check::KernelArgUnset;
  case CL_INVALID_KERNEL_NAME:
    return Check::KernelName;
  case CL_INVALID_ARG_INDEX:
    return Check::KernelSignature;
  case CL_INVALID_ARG_SIZE:
  case CL_INVALID_ARG_VALUE:
    return Check::KernelArgValue;
  case CL_INVALID_PROGRAM_EXECUTABLE:
    return Check::ProgramNotBuilt;
  case CL_BUILD_PROGRAM_FAILURE:
  case CL_COMPILE_PROGRAM_FAILURE:
  case CL_INVALID_BUILD_OPTIONS:
    return Check::ProgramSource;
  case CL_INVALID_IMAGE_FORMAT_DESCRIPTOR:
  case CL_INVALID_IMAGE_DESCRIPTOR:
    return Check::ImageDescription;
  case CL_MISALIGNED_SUB_BUFFER_OFFSET:
    return Check::SubBuffer;
  case CL_MEM_COPY_OVERLAP:
    return Check::TransferRegion;
  case CL_PROFILING_INFO_NOT_AVAILABLE:
    return Check::Profiling;
  case CL_INVALID_PROPERTY:
    return Check::PropertyList;
  case CL_INVALID_VALUE:
    return Function == "clCreateCommandQueueWithProperties" ? Check::PropertyList
                                                            : Check::FailedCall;
  default:
    return Check::FailedCall;
  }
}

bool isAnswer(std::string_view Function, cl_int Status) {
  return Status == CL_DEVICE_NOT_FOUND || Status == CL_PLATFORM_NOT_FOUND_KHR ||
         Status == CL_KERNEL_ARG_INFO_NOT_AVAILABLE || Status == CL_IMAGE_FORMAT_NOT_SUPPORTED ||
         (Status == CL_INVALID_OPERATION && Function.starts_with("clCreateImage")) ||
         (Status == CL_INVALID_VALUE && Function.starts_with("clGet") &&
          Function.ends_with("Info"));
}

} // namespace run::checker
