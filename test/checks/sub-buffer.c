// RUN: %expect sub-buffer %s

#include "Inputs/common.h"

static cl_mem partOf(cl_mem B, size_t Start, size_t Bytes) {
  cl_buffer_region R = {Start, Bytes};
  return clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &R, NULL);
}

// Faults.

cl_mem afterHeader(cl_mem B) {
  cl_buffer_region R = {sizeof(int), Size};
  return clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &R, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the sub-buffer starts at byte 4, which no device has to accept{{.*}}[opencl-sub-buffer]
}

cl_mem nested(cl_mem B) {
  cl_mem Half = partOf(B, 0, 1024);
  cl_buffer_region R = {0, 512};
  return clCreateSubBuffer(Half, 0, CL_BUFFER_CREATE_TYPE_REGION, &R, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Half' is itself a sub-buffer, and cannot have any{{.*}}[opencl-sub-buffer]
}

void shortRows(cl_mem B, cl_mem *Rows) {
  for (int I = 0; I < 4; ++I) {
    cl_buffer_region R = {I * 10 * sizeof(int), 10 * sizeof(int)};
    Rows[I] = clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &R, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the sub-buffer starts at byte 40, which no device has to accept{{.*}}[opencl-sub-buffer]
  }
}

void shortRowPerDevice(cl_mem B, cl_mem *Rows, int N) {
  for (int I = 0; I < N; ++I) {
    cl_buffer_region R = {I * 10 * sizeof(int), 10 * sizeof(int)};
    Rows[I] = clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &R, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the sub-buffer starts at byte 40, which no device has to accept{{.*}}[opencl-sub-buffer]
  }
}

cl_mem givesUp(cl_mem B) {
  cl_int Status;
  cl_buffer_region R = {16, Size};
  cl_mem Part = clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &R, &Status);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the sub-buffer starts at byte 16, which no device has to accept{{.*}}[opencl-sub-buffer]
  MUST(Status);
  return Part;
}

// Legal look-alikes.

void siblings(cl_mem B, cl_mem *Out, size_t Start) {
  Out[0] = partOf(B, 0, 10);
  Out[1] = partOf(B, 64, 10);
  Out[2] = partOf(B, Start, 10);
}

cl_mem rounded(cl_mem B) {
  cl_uint Bits;
  MUST(clGetDeviceInfo(Device, CL_DEVICE_MEM_BASE_ADDR_ALIGN, sizeof Bits, &Bits, NULL));
  size_t Align = Bits / 8;
  return partOf(B, (100 + Align - 1) / Align * Align, Size);
}

cl_mem copiesIfRefused(cl_mem B) {
  cl_int Status;
  cl_buffer_region R = {16, Size};
  cl_mem Part = clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &R, &Status);
  if (Status != CL_SUCCESS) {
    Part = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
    clEnqueueCopyBuffer(Queue, B, Part, 16, 0, Size, 0, NULL, NULL);
  }
  return Part;
}
