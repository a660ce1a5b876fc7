// RUN: %expect invalid-flags %s

#include "Inputs/common.h"

// Faults.

cl_mem bothDirections(void) {
  return clCreateBuffer(Context, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, Size, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} exclude each other; keep one, or use CL_MEM_READ_WRITE{{.*}}[opencl-invalid-flags]
}

cl_mem imageHostAccess(void) {
  return clCreateImage(Context, CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS, &Format, &Shape,
                       NULL, NULL);
  // CHECK: :[[@LINE-2]]:{{[0-9]+}}: warning: {{.*}} exclude each other; keep one{{.*}}[opencl-invalid-flags]
}

cl_mem logicalOr(void) {
  return clCreateBuffer(Context, CL_MEM_READ_ONLY || CL_MEM_ALLOC_HOST_PTR, Size, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: flags are joined with a logical operator{{.*}}[opencl-invalid-flags]
}

#define BOTH_WAYS (CL_MAP_READ || CL_MAP_WRITE)

void *logicalOrInMacro(cl_mem B) {
  return clEnqueueMapBuffer(Queue, B, CL_TRUE, BOTH_WAYS, 0, Size, 0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: flags are joined with a logical operator{{.*}}[opencl-invalid-flags]
}

cl_mem logicalOrInVariable(void) {
  const cl_mem_flags Flags = CL_MEM_READ_ONLY || CL_MEM_ALLOC_HOST_PTR;
  return clCreateBuffer(Context, Flags, Size, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: flags are joined with a logical operator{{.*}}[opencl-invalid-flags]
}

void *memoryFlagInMap(cl_mem B) {
  return clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MEM_READ_ONLY, 0, Size, 0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_MEM_READ_ONLY is a cl_mem_flags constant, but clEnqueueMapBuffer takes cl_map_flags and reads these bits as CL_MAP_WRITE_INVALIDATE_REGION{{.*}}[opencl-invalid-flags]
}

cl_mem mapFlagInCreate(void) {
  return clCreateBuffer(Context, CL_MAP_WRITE | CL_MEM_ALLOC_HOST_PTR, Size, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_MAP_WRITE is a cl_map_flags constant{{.*}}[opencl-invalid-flags]
}

void *wrongFamilyInVariable(cl_mem B) {
  const cl_map_flags Flags = CL_MEM_READ_WRITE;
  return clEnqueueMapBuffer(Queue, B, CL_TRUE, Flags, 0, Size, 0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_MEM_READ_WRITE is a cl_mem_flags constant{{.*}}[opencl-invalid-flags]
}

void *invalidateAndRead(cl_mem Image) {
  size_t Pitch;
  return clEnqueueMapImage(Queue, Image, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION,
                           Origin, Region, &Pitch, NULL, 0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-2]]:{{[0-9]+}}: warning: CL_MAP_WRITE_INVALIDATE_REGION cannot be combined with CL_MAP_READ{{.*}}[opencl-invalid-flags]
}

void *noMapFlags(cl_mem B) {
  return clEnqueueMapBuffer(Queue, B, CL_TRUE, 0, 0, Size, 0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: map flags of 0 promise neither{{.*}}[opencl-invalid-flags]
}

cl_mem widensAccess(void) {
  const cl_buffer_region Part = {0, 128};
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY, Size, NULL, NULL);
  return clCreateSubBuffer(B, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &Part, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: a sub-buffer cannot be CL_MEM_READ_WRITE when its buffer is CL_MEM_READ_ONLY{{.*}}[opencl-invalid-flags]
  // CHECK: note: the buffer is created here
}

static cl_mem make(cl_mem_flags Extra) {
  return clCreateBuffer(Context, CL_MEM_READ_WRITE | Extra, Size, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} exclude each other{{.*}}[opencl-invalid-flags]
  // CHECK: note: through this call to 'make'
}

cl_mem inCallee(void) {
  return make(CL_MEM_READ_ONLY);
}

void *atomicsAlone(void) {
  return clSVMAlloc(Context, CL_MEM_SVM_ATOMICS, Size, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_MEM_SVM_ATOMICS needs CL_MEM_SVM_FINE_GRAIN_BUFFER{{.*}}[opencl-invalid-flags]
}

// Legal look-alikes.

cl_mem defaults(void) {
  return clCreateBuffer(Context, 0, Size, NULL, NULL);
}

cl_mem oneOfEachGroup(void) {
  return clCreateBuffer(Context, CL_MEM_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | (1u << 31), Size, NULL,
                        NULL);
}

cl_mem logicalCondition(int A, int B) {
  return clCreateBuffer(Context, A || B ? CL_MEM_READ_ONLY : CL_MEM_WRITE_ONLY, Size, NULL, NULL);
}

cl_mem replacesBit(cl_mem_flags Flags) {
  return clCreateBuffer(Context, (Flags & ~CL_MEM_READ_WRITE) | CL_MEM_READ_ONLY, Size, NULL, NULL);
}

cl_mem narrowsAccess(void) {
  const cl_buffer_region Part = {0, 128};
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE | CL_MEM_HOST_READ_ONLY, Size, NULL, NULL);
  return clCreateSubBuffer(B, CL_MEM_READ_ONLY | CL_MEM_HOST_NO_ACCESS,
                           CL_BUFFER_CREATE_TYPE_REGION, &Part, NULL);
}

void *translatesFamilies(cl_mem B, cl_mem_flags Flags) {
  return clEnqueueMapBuffer(Queue, B, CL_TRUE,
                            Flags & CL_MEM_READ_ONLY ? CL_MAP_WRITE : CL_MAP_READ, 0, Size, 0, NULL,
                            NULL, NULL);
}
