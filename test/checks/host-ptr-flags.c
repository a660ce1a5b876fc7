// RUN: %expect host-ptr-flags %s

#include "Inputs/common.h"

// Faults.

cl_mem copyWithoutPointer(void) {
  return clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Size, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_MEM_COPY_HOST_PTR needs a host pointer, but it is null; pass the data, or remove the flag{{.*}}[opencl-host-ptr-flags]
}

cl_mem imageWithoutPointer(void) {
  return clCreateImage(Context, CL_MEM_USE_HOST_PTR, &Format, &Shape, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_MEM_USE_HOST_PTR needs a host pointer{{.*}}[opencl-host-ptr-flags]
}

cl_mem pointerWithoutFlag(void) {
  int Host[Count] = {0};
  return clCreateBuffer(Context, CL_MEM_READ_ONLY, Size, Host, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Host' is passed without CL_MEM_USE_HOST_PTR or CL_MEM_COPY_HOST_PTR; add one{{.*}}[opencl-host-ptr-flags]
}

cl_mem pinsOwnMemory(void) {
  int *Host = malloc(Size);
  return clCreateBuffer(Context, CL_MEM_ALLOC_HOST_PTR, Size, Host, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Host' is passed without {{.*}}; add CL_MEM_COPY_HOST_PTR, or pass NULL and map{{.*}}[opencl-host-ptr-flags]
}

cl_mem useAndCopy(int *Host) {
  return clCreateBuffer(Context, CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR, Size, Host, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_MEM_USE_HOST_PTR cannot be combined with CL_MEM_COPY_HOST_PTR{{.*}}[opencl-host-ptr-flags]
}

cl_mem builtInSteps(int *Host, int Pin) {
  cl_mem_flags Flags = CL_MEM_USE_HOST_PTR;
  if (Pin)
    Flags |= CL_MEM_ALLOC_HOST_PTR;
  return clCreateBuffer(Context, Flags, Size, Host, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_MEM_USE_HOST_PTR cannot be combined with CL_MEM_ALLOC_HOST_PTR{{.*}}[opencl-host-ptr-flags]
}

cl_mem subBuffer(cl_mem B) {
  const cl_buffer_region Part = {0, 128};
  return clCreateSubBuffer(B, CL_MEM_USE_HOST_PTR, CL_BUFFER_CREATE_TYPE_REGION, &Part, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: a sub-buffer takes its host-pointer flags from its buffer; remove CL_MEM_USE_HOST_PTR{{.*}}[opencl-host-ptr-flags]
}

static cl_mem make(cl_mem_flags Flags, void *Data) {
  return clCreateBuffer(Context, Flags | CL_MEM_COPY_HOST_PTR, Size, Data, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_MEM_COPY_HOST_PTR needs{{.*}}[opencl-host-ptr-flags]
  // CHECK: note: through this call to 'make'
}

cl_mem inCallee(void) {
  return make(CL_MEM_WRITE_ONLY, NULL);
}

cl_mem otherCreators(void) {
  clCreateImage2D(Context, CL_MEM_COPY_HOST_PTR, &Format, 8, 8, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_MEM_COPY_HOST_PTR needs{{.*}}[opencl-host-ptr-flags]
  return clCreateBufferWithProperties(Context, NULL, CL_MEM_USE_HOST_PTR, Size, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_MEM_USE_HOST_PTR needs{{.*}}[opencl-host-ptr-flags]
}

// Legal look-alikes.

cl_mem allocAndCopy(int *Host) {
  return clCreateBuffer(Context, CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR, Size, Host, NULL);
}

cl_mem allocAlone(void) {
  return clCreateBuffer(Context, CL_MEM_ALLOC_HOST_PTR, Size, NULL, NULL);
}

cl_mem oneCondition(int *Host, int Share) {
  return clCreateBuffer(Context, Share ? CL_MEM_USE_HOST_PTR : CL_MEM_ALLOC_HOST_PTR, Size,
                        Share ? Host : NULL, NULL);
}

cl_mem flagFollowsPointer(int *Host) {
  return clCreateBuffer(Context, Host ? CL_MEM_COPY_HOST_PTR : 0, Size, Host, NULL);
}

cl_mem unknownFlags(cl_mem_flags Flags) {
  return clCreateBuffer(Context, Flags, Size, NULL, NULL);
}

cl_mem vendorPointer(void) {
  static int Extension[4];
  return clCreateBuffer(Context, 1u << 31, Size, Extension, NULL);
}
