// RUN: %expect kernel-access-flags %s

#include "Inputs/kernels.h"

static cl_mem image(void) {
  return clCreateImage(Context, CL_MEM_READ_WRITE, &Format, &Shape, NULL, NULL);
}
static cl_kernel filter(void) {
  return kernelOf("kernel void k(read_only image2d_t In, write_only image2d_t Out) {\n"
                  "  write_imagei(Out, (int2)(0), read_imagei(In, (int2)(1))); }");
}

// Faults.

void inPlace(void) {
  cl_mem I = image();
  cl_kernel K = filter();
  SET(K, 0, I);
  SET(K, 1, I);
  LAUNCH(K);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' reads 'I' through 'In' and writes it through 'Out', which is undefined{{.*}}[opencl-kernel-access-flags]
}

void secondPassKeepsOutput(void) {
  cl_mem A = image(), B = image();
  cl_kernel K = filter();
  SET(K, 0, A);
  SET(K, 1, B);
  LAUNCH(K);
  SET(K, 0, B);
  LAUNCH(K);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' reads 'B' through 'In' and writes it through 'Out', which is undefined{{.*}}[opencl-kernel-access-flags]
}

// Legal look-alikes.

void pingPong(int Steps) {
  cl_mem Both[2] = {image(), image()};
  cl_kernel K = filter();
  for (int I = 0; I < Steps; ++I) {
    SET(K, 0, Both[I % 2]);
    SET(K, 1, Both[(I + 1) % 2]);
    LAUNCH(K);
  }
}

void swapsHandles(int Steps) {
  cl_mem A = image(), B = image();
  cl_kernel K = filter();
  while (Steps--) {
    SET(K, 0, A);
    SET(K, 1, B);
    LAUNCH(K);
    cl_mem Old = A;
    A = B;
    B = Old;
  }
}

void bufferInPlace(void) {
  cl_mem B = bufferOf(0);
  cl_kernel K = kernelOf("kernel void k(global int *In, global int *Out) { *Out = *In; }");
  SET(K, 0, B);
  SET(K, 1, B);
  LAUNCH(K);
}
