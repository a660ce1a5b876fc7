// RUN: %expect host-access-flags %s

#include "Inputs/common.h"

// Faults.

void readsWriteOnly(int *Out) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_HOST_WRITE_ONLY, Size, NULL, NULL);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Out, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is CL_MEM_HOST_WRITE_ONLY, so the host may not
  // read it{{.*}}[opencl-host-access-flags] CHECK: note: created here
}

static void upload(cl_mem To, const int *In) {
  clEnqueueWriteBuffer(Queue, To, CL_TRUE, 0, Size, In, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'To' is CL_MEM_HOST_READ_ONLY, so the host may not
  // write it{{.*}}[opencl-host-access-flags]
}

void writesReadOnly(const int *In) {
  upload(clCreateBuffer(Context, CL_MEM_HOST_READ_ONLY, Size, NULL, NULL), In);
}

void mapsBothWays(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_HOST_READ_ONLY, Size, NULL, NULL);
  cl_map_flags Both = CL_MAP_READ | CL_MAP_WRITE;
  clEnqueueMapBuffer(Queue, B, CL_TRUE, Both, 0, Size, 0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is
  // CL_MEM_HOST_READ_ONLY{{.*}}[opencl-host-access-flags]
}

void readsImage(int *Out) {
  cl_mem Image = clCreateImage(Context, CL_MEM_HOST_NO_ACCESS, &Format, &Shape, NULL, NULL);
  clEnqueueReadImage(Queue, Image, CL_TRUE, Origin, Region, 0, 0, Out, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Image' is
  // CL_MEM_HOST_NO_ACCESS{{.*}}[opencl-host-access-flags]
}

void subBufferInherits(int *Out) {
  cl_buffer_region All = {0, Size};
  cl_mem B = clCreateBuffer(Context, CL_MEM_HOST_NO_ACCESS, Size, NULL, NULL);
  cl_mem Part = clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &All, NULL);
  clEnqueueReadBuffer(Queue, Part, CL_TRUE, 0, Size, Out, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Part' is
  // CL_MEM_HOST_NO_ACCESS{{.*}}[opencl-host-access-flags]
}

static cl_mem Scratch;

void setUp(void) { Scratch = clCreateBuffer(Context, CL_MEM_HOST_NO_ACCESS, Size, NULL, NULL); }

void madeElsewhere(int *Out) {
  clEnqueueReadBuffer(Queue, Scratch, CL_TRUE, 0, Size, Out, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Scratch' is
  // CL_MEM_HOST_NO_ACCESS{{.*}}[opencl-host-access-flags]
}

// Legal look-alikes.

void deviceCommands(int *In, cl_mem Staging) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_HOST_NO_ACCESS | CL_MEM_COPY_HOST_PTR, Size, In, NULL);
  clEnqueueFillBuffer(Queue, B, In, sizeof(int), 0, 16, 0, NULL, NULL);
  clEnqueueCopyBuffer(Queue, B, Staging, 0, 0, Size, 0, NULL, NULL);
  clEnqueueCopyBuffer(Queue, Staging, B, 0, 0, Size, 0, NULL, NULL);
  clEnqueueMigrateMemObjects(Queue, 1, &B, CL_MIGRATE_MEM_OBJECT_HOST, 0, NULL, NULL);
}

void kernelFlagsDoNotBindHost(int *Data) {
  cl_mem In = clCreateBuffer(Context, CL_MEM_READ_ONLY | CL_MEM_HOST_WRITE_ONLY, Size, NULL, NULL);
  cl_mem Out = clCreateBuffer(Context, CL_MEM_WRITE_ONLY | CL_MEM_HOST_READ_ONLY, Size, NULL, NULL);
  clEnqueueWriteBuffer(Queue, In, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
  clEnqueueReadBuffer(Queue, Out, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
  clEnqueueMapBuffer(Queue, In, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0, Size, 0, NULL, NULL,
                     NULL);
  clEnqueueMapBuffer(Queue, Out, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
}

void readsOnlyWhenDebugging(int Debug, int *Out) {
  cl_mem B = clCreateBuffer(Context, Debug ? 0 : CL_MEM_HOST_NO_ACCESS, Size, NULL, NULL);
  if (Debug)
    clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Out, 0, NULL, NULL);
}

static cl_mem createFor(int Download) {
  return clCreateBuffer(Context, Download ? CL_MEM_HOST_READ_ONLY : CL_MEM_HOST_WRITE_ONLY, Size,
                        NULL, NULL);
}
void callerChoosesTheFlags(int Download, const int *Data) {
  clEnqueueWriteBuffer(Queue, createFor(Download), CL_TRUE, 0, Size, Data, 0, NULL, NULL);
}
