// A layer that makes the device one without native kernels, as a GPU is.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <stdio.h>
#include <string.h>

static cl_icd_dispatch Below, Table;

static cl_int getDeviceInfo(cl_device_id Device, cl_device_info Name, size_t Room, void *Out,
                            size_t *SizeOut) {
  const cl_int Status = Below.clGetDeviceInfo(Device, Name, Room, Out, SizeOut);
  static int IsSaid;
  if (Status == CL_SUCCESS && Out && Name == CL_DEVICE_EXECUTION_CAPABILITIES) {
    *(cl_device_exec_capabilities *)Out &= ~CL_EXEC_NATIVE_KERNEL;
    if (!IsSaid++)
      fputs("mock: native kernels are hidden\n", stderr);
  }
  return Status;
}

static cl_int refuse(cl_command_queue Queue, void (*Work)(void *), void *Arguments, size_t Size,
                     cl_uint Count, const cl_mem *Objects, const void **Places, cl_uint WaitCount,
                     const cl_event *WaitList, cl_event *Event) {
  fputs("mock: a native kernel is refused\n", stderr);
  return CL_INVALID_OPERATION;
}

cl_int clGetLayerInfo(cl_layer_info Name, size_t Room, void *Out, size_t *SizeOut) {
  const cl_layer_api_version Version = CL_LAYER_API_VERSION_100;
  if (Name != CL_LAYER_API_VERSION || (Out && Room < sizeof(Version)))
    return CL_INVALID_VALUE;
  if (Out)
    memcpy(Out, &Version, sizeof(Version));
  if (SizeOut)
    *SizeOut = sizeof(Version);
  return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint Entries, const cl_icd_dispatch *Given, cl_uint *EntriesOut,
                   const cl_icd_dispatch **TableOut) {
  const cl_uint Known = sizeof(Table) / sizeof(void *);
  *EntriesOut = Entries < Known ? Entries : Known;
  memcpy(&Below, Given, *EntriesOut * sizeof(void *));
  Table = Below;
  Table.clGetDeviceInfo = getDeviceInfo;
  Table.clEnqueueNativeKernel = refuse;
  *TableOut = &Table;
  return CL_SUCCESS;
}
