// RUN: %expect handle-type %s

#include "Inputs/common.h"

// Faults.

void hostPointerForBuffer(float *In) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  float Copy[Count] = {0};
  clEnqueueWriteBuffer(Queue, (cl_mem)In, CL_TRUE, 0, Size, Copy, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'In' is declared as a pointer to data, but clEnqueueWriteBuffer takes a cl_mem here{{.*}}[opencl-handle-type]
  clReleaseMemObject(B);
}

void inputNeverFilled(float *In, float *Copy) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY, Size, NULL, NULL);
  clEnqueueWriteBuffer(Queue, (cl_mem)In, CL_TRUE, 0, Size, Copy, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'In' is declared as a pointer to data, but clEnqueueWriteBuffer takes a cl_mem here; pass 'B'{{.*}}[opencl-handle-type]
  clSetKernelArg(Kernel, 0, sizeof B, &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clReleaseMemObject(B);
}

// Legal look-alikes.

void portedFromCuda(float *OnDevice, float *Out) {
  clEnqueueReadBuffer(Queue, (cl_mem)OnDevice, CL_TRUE, 0, Size, Out, 0, NULL, NULL);
}

float *grown(float *Old) {
  cl_mem New = clCreateBuffer(Context, CL_MEM_READ_WRITE, 2 * Size, NULL, NULL);
  clEnqueueCopyBuffer(Queue, (cl_mem)Old, New, 0, 0, Size, 0, NULL, NULL);
  return (float *)New;
}

void inputFilledLater(float *OnDevice, float *Copy) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_ONLY, Size, NULL, NULL);
  clEnqueueReadBuffer(Queue, (cl_mem)OnDevice, CL_TRUE, 0, Size, Copy, 0, NULL, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Copy, 0, NULL, NULL);
  clReleaseMemObject(B);
}

void scratchUsedLater(float *OnDevice, float *Copy) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clEnqueueWriteBuffer(Queue, (cl_mem)OnDevice, CL_TRUE, 0, Size, Copy, 0, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof B, &B);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
  clReleaseMemObject(B);
}
