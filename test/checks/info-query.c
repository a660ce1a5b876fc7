// RUN: %expect info-query %s

#include "Inputs/common.h"

// Faults.

void narrow(void) {
  cl_uint Bytes;
  clGetDeviceInfo(Device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof Bytes, &Bytes, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_DEVICE_GLOBAL_MEM_SIZE is a cl_ulong of 8 bytes, but 'Bytes' has 4 bytes{{.*}}[opencl-info-query]
}

void narrowWithRightSize(void) {
  int Most;
  clGetDeviceInfo(Device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof(size_t), &Most, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_DEVICE_MAX_WORK_GROUP_SIZE is a size_t of 8 bytes, but 'Most' has 4 bytes{{.*}}[opencl-info-query]
}

void wide(void) {
  size_t Units;
  clGetDeviceInfo(Device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof Units, &Units, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_DEVICE_MAX_COMPUTE_UNITS is a cl_uint, which fills only 4 of the 8 bytes of 'Units' and leaves the rest as it was{{.*}}[opencl-info-query]
}

void wideButZeroed(void) {
  size_t Units = 0;
  clGetDeviceInfo(Device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof Units, &Units, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_DEVICE_MAX_COMPUTE_UNITS is a cl_uint, which fills only 4 of the 8 bytes of 'Units', the right ones only on a little-endian host{{.*}}[opencl-info-query]
}

void sameOnlyOn64Bits(void) {
  size_t Bytes;
  clGetDeviceInfo(Device, CL_DEVICE_LOCAL_MEM_SIZE, sizeof Bytes, &Bytes, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_DEVICE_LOCAL_MEM_SIZE is a cl_ulong, and 'Bytes' has that size only on a 64-bit host{{.*}}[opencl-info-query]
}

void sizeOfOneElement(void) {
  size_t Most[3];
  clGetDeviceInfo(Device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof(cl_uint), Most, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_DEVICE_MAX_WORK_ITEM_SIZES is a size_t[3] of 24 bytes, but the size is 4 bytes{{.*}}[opencl-info-query]
}

void narrowElements(void) {
  int Most[8];
  clGetDeviceInfo(Device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof Most, Most, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_DEVICE_MAX_WORK_ITEM_SIZES is a size_t[3], but 'Most' has elements of 4 bytes{{.*}}[opencl-info-query]
}

void claimsTooMuch(cl_program P) {
  char Log[512];
  clGetProgramBuildInfo(P, Device, CL_PROGRAM_BUILD_LOG, 5120, Log, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the size is 5120 bytes, but 'Log' has 512 bytes{{.*}}[opencl-info-query]
}

void sizeOfPointer(void) {
  char *Name = malloc(256);
  clGetDeviceInfo(Device, CL_DEVICE_NAME, sizeof(Name), Name, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the size is made of sizeof 'Name', which does not measure what it points to{{.*}}[opencl-info-query]
}

void otherFunctionsQuery(void) {
  size_t Most;
  clGetKernelWorkGroupInfo(Kernel, Device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof Most, &Most, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_DEVICE_MAX_WORK_GROUP_SIZE is a query for clGetDeviceInfo, not for clGetKernelWorkGroupInfo{{.*}}[opencl-info-query]
}

static cl_uint askNumber(cl_device_info Name) {
  cl_uint Value;
  clGetDeviceInfo(Device, Name, sizeof Value, &Value, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_DEVICE_MAX_MEM_ALLOC_SIZE is a cl_ulong of 8 bytes, but 'Value' has 4 bytes{{.*}}[opencl-info-query]
  return Value;
}

void wrongHelper(void) { askNumber(CL_DEVICE_MAX_MEM_ALLOC_SIZE); }

// Legal look-alikes.

void sizeFirst(void) {
  size_t N;
  clGetDeviceInfo(Device, CL_DEVICE_NAME, 0, NULL, &N);
  char *Name = malloc(N + 1);
  clGetDeviceInfo(Device, CL_DEVICE_NAME, N, Name, NULL);
  clGetDeviceInfo(Device, CL_DEVICE_NAME, N + 1, Name, NULL);
}

void roomy(void) {
  size_t Most[16];
  char Name[256];
  cl_device_id All[8];
  clGetDeviceInfo(Device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof Most, Most, NULL);
  clGetDeviceInfo(Device, CL_DEVICE_NAME, sizeof Name - 1, &Name, NULL);
  clGetContextInfo(Context, CL_CONTEXT_DEVICES, sizeof All, All, NULL);
}

void onlyDevice(void) {
  cl_device_id D;
  clGetContextInfo(Context, CL_CONTEXT_DEVICES, sizeof D, &D, NULL);
}

void onlyBinary(cl_program P) {
  size_t N;
  clGetProgramInfo(P, CL_PROGRAM_BINARY_SIZES, sizeof N, &N, NULL);
  unsigned char *Binary = malloc(N);
  clGetProgramInfo(P, CL_PROGRAM_BINARIES, sizeof Binary, &Binary, NULL);
}

void equivalentTypes(void) {
  int Units;
  unsigned long long Bytes;
  clGetDeviceInfo(Device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof Units, &Units, NULL);
  clGetDeviceInfo(Device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof Bytes, &Bytes, NULL);
}

void membersAndElements(cl_event E, cl_mem Image) {
  struct {
    cl_ulong Times[2];
    cl_image_format F;
  } S;
  clGetEventProfilingInfo(E, CL_PROFILING_COMMAND_START, sizeof(cl_ulong), S.Times, NULL);
  clGetEventProfilingInfo(E, CL_PROFILING_COMMAND_END, sizeof(cl_ulong), &S.Times[1], NULL);
  clGetImageInfo(Image, CL_IMAGE_FORMAT, sizeof S.F, &S.F, NULL);
}

void anyResult(void) {
  union {
    cl_uint U;
    cl_ulong L;
  } Value;
  char Bytes[64];
  clGetDeviceInfo(Device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof Value, &Value, NULL);
  clGetDeviceInfo(Device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof Bytes, Bytes, NULL);
}

static void show(cl_device_info Name, int Wide) {
  cl_uint U;
  cl_ulong L;
  if (Wide)
    clGetDeviceInfo(Device, Name, sizeof L, &L, NULL);
  else
    clGetDeviceInfo(Device, Name, sizeof U, &U, NULL);
}

void chosenTogether(void) {
  show(CL_DEVICE_GLOBAL_MEM_SIZE, 1);
  show(CL_DEVICE_VENDOR_ID, 0);
}

void vendorQuery(void) {
  cl_uint Warp;
  clGetDeviceInfo(Device, 0x4003, sizeof Warp, &Warp, NULL);
}

void appends(void) {
  char Text[256];
  size_t Used;
  clGetDeviceInfo(Device, CL_DEVICE_VENDOR, sizeof Text, Text, &Used);
  clGetDeviceInfo(Device, CL_DEVICE_NAME, sizeof Text - Used, Text + Used, NULL);
}

void oneDimension(void) {
  size_t Groups = 2, Local;
  clGetKernelSubGroupInfo(Kernel, Device, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, sizeof Groups,
                          &Groups, sizeof Local, &Local, NULL);
}
