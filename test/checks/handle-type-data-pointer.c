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

// Legal look-alikes.

void portedFromCuda(float *OnDevice, float *Out) {
  clEnqueueReadBuffer(Queue, (cl_mem)OnDevice, CL_TRUE, 0, Size, Out, 0, NULL, NULL);
}

float *grown(float *Old) {
  cl_mem New = clCreateBuffer(Context, CL_MEM_READ_WRITE, 2 * Size, NULL, NULL);
  clEnqueueCopyBuffer(Queue, (cl_mem)Old, New, 0, 0, Size, 0, NULL, NULL);
  return (float *)New;
}
