// Work on plain numbers must not cost what is known of the handles near them.
// RUN: %expect double-release,kernel-arg-value,missing-unmap %s

#include "../checks/Inputs/common.h"

#include <byteswap.h>

struct App {
  cl_uint Values[Count];
  cl_mem Buffer;
};

static unsigned fold(const cl_uint *Values, size_t Length) {
  unsigned Total = 0;
  while (Length--)
    Total += bswap_32(*Values++);
  return Total;
}

unsigned walksAnArray(void) {
  struct App A = {0};
  A.Buffer = clCreateBuffer(Context, 0, Size, NULL, NULL);
  const unsigned Total = fold(A.Values, Count);
  clReleaseMemObject(A.Buffer);
  clReleaseMemObject(A.Buffer);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} a second time{{.*}}[opencl-double-release]
  return Total;
}

void twoSettings(cl_mem B, char **Words) {
  const int Level = atoi(Words[1]), Rounds = atoi(Words[2]);
  int *P = NULL;
  if (Level < 3)
    clFlush(Queue);
  for (int I = 0; I < Rounds; ++I)
    P = clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is not unmapped{{.*}}[opencl-missing-unmap]
  clEnqueueUnmapMemObject(Queue, B, P, 0, NULL, NULL);
}

void *allocate(size_t Elements, size_t Each) __attribute__((malloc, alloc_size(1, 2)));

void ownAllocator(void) {
  float *Three = allocate(3, sizeof(float));
  clSetKernelArg(Kernel, 0, 3 * sizeof(float), Three);
  clSetKernelArg(Kernel, 1, sizeof(cl_float3), Three);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the size is 16, but 'Three' has only 12 bytes{{.*}}[opencl-kernel-arg-value]
}
