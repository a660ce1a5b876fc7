// RUN: %expect property-list %s

#include "Inputs/common.h"

// Faults.

void noEnd(cl_platform_id P) {
  cl_context_properties List[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)P};
  clCreateContext(List, 1, &Device, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'List' does not end in 0{{.*}}[opencl-property-list]
}

void valueTakenForEnd(void) {
  cl_queue_properties List[] = {CL_QUEUE_PROPERTIES, 0};
  clCreateCommandQueueWithProperties(Context, Device, List, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'List' does not end in 0{{.*}}[opencl-property-list]
}

void endNeverSet(void) {
  cl_queue_properties List[3];
  List[0] = CL_QUEUE_PROPERTIES;
  List[1] = CL_QUEUE_PROFILING_ENABLE;
  clCreateCommandQueueWithProperties(Context, Device, List, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'List' does not end in 0{{.*}}[opencl-property-list]
}

void addressOfFlags(void) {
  cl_queue_properties Flags = CL_QUEUE_PROFILING_ENABLE;
  clCreateCommandQueueWithProperties(Context, Device, &Flags, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Flags' has 2 where the name of a property belongs{{.*}}[opencl-property-list]
}

void flagsForList(void) {
  clCreateCommandQueueWithProperties(Context, Device,
                                     (cl_queue_properties *)CL_QUEUE_PROFILING_ENABLE, NULL);
  // CHECK: :[[@LINE-2]]:{{[0-9]+}}: warning: clCreateCommandQueueWithProperties is given a number where it takes a list{{.*}}[opencl-property-list]
}

void nameTwice(void) {
  cl_queue_properties List[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, CL_QUEUE_PROPERTIES,
                                CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
  clCreateCommandQueueWithProperties(Context, Device, List, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'List' names the property 0x1093 twice, which is an error{{.*}}[opencl-property-list]
}

void narrowEntries(void) {
  int List[] = {CL_SAMPLER_NORMALIZED_COORDS, CL_TRUE, 0};
  clCreateSamplerWithProperties(Context, (cl_sampler_properties *)List, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'List' has entries of 4 bytes, but clCreateSamplerWithProperties reads entries of 8{{.*}}[opencl-property-list]
}

static cl_command_queue openQueue(const cl_queue_properties *List) {
  return clCreateCommandQueueWithProperties(Context, Device, List, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'List' does not end in 0{{.*}}[opencl-property-list]
}

void noEndInCaller(void) {
  cl_queue_properties List[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE};
  openQueue(List);
}

// Legal look-alikes.

void empty(void) {
  cl_queue_properties List[] = {0}, One = 0;
  clCreateCommandQueueWithProperties(Context, Device, NULL, NULL);
  clCreateCommandQueueWithProperties(Context, Device, 0, NULL);
  clCreateCommandQueueWithProperties(Context, Device, List, NULL);
  clCreateCommandQueueWithProperties(Context, Device, &One, NULL);
}

void implicitTail(void) {
  cl_queue_properties List[3] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE};
  clCreateCommandQueueWithProperties(Context, Device, List, NULL);
}

void valueOfZero(void) {
  clCreateCommandQueueWithProperties(Context, Device,
                                     (cl_queue_properties[]){CL_QUEUE_PROPERTIES, 0, 0}, NULL);
}

void equalValues(void) {
  cl_queue_properties List[] = {0x1096, 1, 0x1097, 1, 0};
  clCreateCommandQueueWithProperties(Context, Device, List, NULL);
}

void filledLater(int Profile, int Deep) {
  cl_queue_properties List[5];
  int N = 0;
  if (Profile) {
    List[N++] = CL_QUEUE_PROPERTIES;
    List[N++] = CL_QUEUE_PROFILING_ENABLE;
  }
  if (Deep) {
    List[N++] = CL_QUEUE_SIZE;
    List[N++] = 4096;
  }
  List[N] = 0;
  clCreateCommandQueueWithProperties(Context, Device, List, NULL);
}

void throughCursor(cl_platform_id P) {
  cl_context_properties List[8], *At = List;
  *At++ = CL_CONTEXT_PLATFORM;
  *At++ = (cl_context_properties)P;
  *At = 0;
  clCreateContextFromType(List, CL_DEVICE_TYPE_ALL, NULL, NULL, NULL);
}

void cleared(void) {
  cl_queue_properties List[3], *Block = calloc(3, sizeof *Block);
  memset(List, 0, sizeof List);
  List[0] = Block[0] = CL_QUEUE_PROPERTIES;
  clCreateCommandQueueWithProperties(Context, Device, List, NULL);
  clCreateCommandQueueWithProperties(Context, Device, Block, NULL);
}

void copied(const cl_queue_properties *From, size_t N) {
  cl_queue_properties List[16];
  List[0] = CL_QUEUE_SIZE;
  List[1] = 4096;
  memcpy(List + 2, From, N * sizeof *From);
  clCreateCommandQueueWithProperties(Context, Device, List, NULL);
}

void partitionByCounts(cl_device_id *Parts) {
  cl_device_partition_property List[] = {CL_DEVICE_PARTITION_BY_COUNTS, 3, 1,
                                         CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
  clCreateSubDevices(Device, List, 2, Parts, NULL);
}

void deviceHandleList(int File, cl_device_id Second) {
  enum { OpaqueFile = 0x2060, DeviceHandleList = 0x2051 };
  cl_mem_properties List[] = {OpaqueFile, File, DeviceHandleList, (cl_mem_properties)Device, 0, 0};
  clCreateBufferWithProperties(Context, List, 0, Size, NULL, NULL);
}
