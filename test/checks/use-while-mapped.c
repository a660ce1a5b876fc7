// RUN: %expect use-while-mapped %s

#include "Inputs/common.h"

// Faults.

void launches(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  *P = 1;
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel uses {{.*}} while it is mapped for writing; unmap it first{{.*}}[opencl-use-while-mapped]
  // CHECK: note: mapped here
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

void writesReadMapped(cl_mem B, int *Host) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} writes 'B' while it is mapped;{{.*}}[opencl-use-while-mapped]
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

void copiesFromInvalidated(cl_mem B, cl_mem To) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0, Size, 0, NULL,
                              NULL, NULL);
  clEnqueueCopyBuffer(Queue, B, To, 0, 0, Size, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} reads 'B' while it is mapped for writing{{.*}}[opencl-use-while-mapped]
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

void readsImage(cl_mem Image, int *Host) {
  size_t Pitch;
  int *P = clEnqueueMapImage(Queue, Image, CL_TRUE, CL_MAP_WRITE, Origin, Region, &Pitch, NULL, 0,
                             NULL, NULL, NULL);
  clEnqueueReadImage(Queue, Image, CL_TRUE, Origin, Region, 0, 0, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} reads 'Image' while{{.*}}[opencl-use-while-mapped]
  clEnqueueUnmapMemObject(Queue, Image, P, 0, NULL, NULL);
}

void fillsOutsideMappedPart(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, Size, 16, 0, NULL, NULL, NULL);
  clEnqueueFillBuffer(Queue, B, "", 1, 0, Size, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} writes 'B' while{{.*}}[opencl-use-while-mapped]
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

void usesParent(cl_mem B) {
  const cl_buffer_region Part = {0, 128};
  cl_mem Sub = clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &Part, NULL);
  int *P = clEnqueueMapBuffer(Queue, Sub, CL_TRUE, CL_MAP_WRITE, 0, 16, 0, NULL, NULL, NULL);
  clEnqueueFillBuffer(Queue, B, "", 1, 0, Size, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} writes 'B' while{{.*}}[opencl-use-while-mapped]
  // CHECK: note: an object that shares its memory is mapped here
  clEnqueueUnmapMemObject(Queue, Sub, P, 0, NULL, NULL);
}

void kernelWritesReadMapped(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_WRITE_ONLY, Size, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} writes 'B' while{{.*}}[opencl-use-while-mapped]
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

static void launch(cl_mem Input) {
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &Input);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} while it is mapped for writing{{.*}}[opencl-use-while-mapped]
  // CHECK: note: through this call to 'launch'
}

void forgetsOnOneBranch(cl_mem B, int Tidy) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  if (Tidy)
    clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  launch(B);
}

void remapsAtEndOfLoop(cl_mem B, int N) {
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  for (int I = 0; I < N; ++I) {
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel uses {{.*}} while it is mapped for writing{{.*}}[opencl-use-while-mapped]
    int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, Size, 0, NULL,
                                NULL, NULL);
    *P = 0;
  }
}

void uploadsOwnMapping(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} writes 'B' while{{.*}}[opencl-use-while-mapped]
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

void usesImageOverBuffer(cl_mem B, int *Host) {
  cl_image_desc Line = {
      .image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER, .image_width = Count, .buffer = B};
  cl_mem Image = clCreateImage(Context, 0, &Format, &Line, NULL, NULL);
  const size_t Region[] = {Count, 1, 1};
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueReadImage(Queue, Image, CL_TRUE, Origin, Region, 0, 0, Host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} reads 'Image' while{{.*}}[opencl-use-while-mapped]
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

// Legal look-alikes.

void readsReadMapped(cl_mem B, cl_mem To) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueCopyBuffer(Queue, B, To, 0, 0, Size, 0, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

void stagesForAnotherBuffer(cl_mem Pinned, cl_mem To) {
  int *P = clEnqueueMapBuffer(Queue, Pinned, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  clEnqueueWriteBuffer(Queue, To, CL_TRUE, 0, Size, P, 0, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &To);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueReadBuffer(Queue, To, CL_TRUE, 0, Size, P, 0, NULL, NULL);
}

void setsArgumentWhileMapped(cl_mem B) {
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

void replacesArgument(cl_mem B, cl_mem Other) {
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &Other);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

void gatesLaunch(cl_mem B) {
  cl_event Gate = clCreateUserEvent(Context, NULL);
  int *P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 1, &Gate, NULL);
  clEnqueueUnmapMemObject(OtherQueue, B, P, 0, NULL, NULL);
  clFinish(OtherQueue);
  clSetUserEventStatus(Gate, CL_COMPLETE);
}

void mapsDisjointParts(cl_mem B) {
  int *Low = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 0, 16, 0, NULL, NULL, NULL);
  int *High = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_WRITE, 16, 16, 0, NULL, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, Low, 0, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, B, High, 0, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

void alternates(cl_mem Front, cl_mem Back, int N) {
  for (int I = 0; I < N; ++I) {
    int *P = clEnqueueMapBuffer(Queue, Back, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
    clSetKernelArg(Kernel, 0, sizeof(cl_mem), &Front);
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
    clEnqueueUnmapMemObject(Queue, Back, P, 0, NULL, NULL);
    cl_mem Old = Front;
    Front = Back;
    Back = Old;
  }
}
