// RUN: %expect info-query %s

#include "Inputs/common.h"

// Faults.

size_t sizeForValue(void) {
  size_t Most;
  clGetDeviceInfo(Device, CL_DEVICE_MAX_WORK_GROUP_SIZE, 0, NULL, &Most);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Most' gets the size of CL_DEVICE_MAX_WORK_GROUP_SIZE, which is always 8, and not its value{{.*}}[opencl-info-query]
  return Most;
}

size_t argumentsSwapped(void) {
  size_t Most;
  clGetKernelWorkGroupInfo(Kernel, Device, CL_KERNEL_WORK_GROUP_SIZE, sizeof Most, NULL, &Most);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Most' gets the size of CL_KERNEL_WORK_GROUP_SIZE, which is always 8, and not its value{{.*}}[opencl-info-query]
  return Most;
}

void sizePrintedAsValue(void) {
  size_t Most;
  if (clGetDeviceInfo(Device, CL_DEVICE_MAX_NUM_SUB_GROUPS, 0, NULL, &Most) == CL_SUCCESS)
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Most' gets the size of CL_DEVICE_MAX_NUM_SUB_GROUPS, which is always 4, and not its value{{.*}}[opencl-info-query]
    printf("%zu", Most);
}

// Legal look-alikes.

size_t twoSteps(void) {
  size_t Bytes, Most;
  clGetDeviceInfo(Device, CL_DEVICE_MAX_WORK_GROUP_SIZE, 0, NULL, &Bytes);
  clGetDeviceInfo(Device, CL_DEVICE_MAX_WORK_GROUP_SIZE, Bytes, &Most, NULL);
  return Most;
}

size_t sizeOfList(void) {
  size_t Bytes;
  clGetContextInfo(Context, CL_CONTEXT_DEVICES, 0, NULL, &Bytes);
  return Bytes / sizeof(cl_device_id);
}

static size_t sizeOf(cl_device_info Name) {
  size_t Bytes;
  clGetDeviceInfo(Device, Name, 0, NULL, &Bytes);
  return Bytes;
}
void *roomForAnyQuery(void) { return malloc(sizeOf(CL_DEVICE_TYPE)); }

int isSupported(void) {
  size_t Unused;
  return clGetDeviceInfo(Device, CL_DEVICE_MAX_NUM_SUB_GROUPS, 0, NULL, &Unused) == CL_SUCCESS;
}
