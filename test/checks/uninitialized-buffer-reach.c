// What a launch can be taken to read, and to fill.
// RUN: %expect uninitialized-buffer %s

#include "Inputs/kernels.h"

static int *share(void) { return clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0); }

// Faults.

int launchesOnOtherMemory(void) {
  int *Unused = share(), *Used = share();
  clSetKernelArgSVMPointer(Kernel, 0, Used);
  LAUNCH(Kernel);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_READ, Unused, Size, 0, NULL, NULL);
  return Unused[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the host reads 'Unused'{{.*}}[opencl-uninitialized-buffer]
}

int copiesItOut(void) {
  int *Shared = share(), Data[Count];
  clEnqueueSVMMemcpy(Queue, CL_TRUE, Data, Shared, Size, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueSVMMemcpy reads 'Shared'{{.*}}[opencl-uninitialized-buffer]
  return Data[0];
}

// Legal look-alikes.

void timesACopy(void) {
  int *Shared = share(), Data[Count];
  clEnqueueSVMMemcpy(Queue, CL_TRUE, Data, Shared, Size, 0, NULL, NULL);
}

int reachesItThroughAList(void) {
  int *Leaf = share(), **List = (int **)share();
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_WRITE, List, Size, 0, NULL, NULL);
  List[0] = Leaf;
  clEnqueueSVMUnmap(Queue, List, 0, NULL, NULL);
  clSetKernelArgSVMPointer(Kernel, 0, List);
  LAUNCH(Kernel);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_READ, Leaf, Size, 0, NULL, NULL);
  return Leaf[0];
}

int announcesIt(void) {
  int *Shared = share();
  clSetKernelExecInfo(Kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(Shared), &Shared);
  LAUNCH(Kernel);
  clEnqueueSVMMap(Queue, CL_TRUE, CL_MAP_READ, Shared, Size, 0, NULL, NULL);
  return Shared[0];
}

void wipesItsOnlyBuffer(cl_uint Length) {
  cl_mem B = bufferOf(CL_MEM_READ_ONLY);
  SET(Kernel, 0, B);
  SET(Kernel, 1, Length);
  LAUNCH(Kernel);
}

int losesTheKernel(size_t Address) {
  cl_kernel K = *(cl_kernel *)Address;
  cl_mem In = bufferOf(CL_MEM_READ_ONLY), Out = bufferOf(CL_MEM_WRITE_ONLY);
  SET(K, 0, In);
  SET(K, 1, Out);
  LAUNCH(K);
  int Data[Count];
  clEnqueueReadBuffer(Queue, Out, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
  return Data[0];
}

void copiesToABufferThatIsLost(size_t Address) {
  cl_mem From = bufferOf(CL_MEM_READ_ONLY);
  clEnqueueCopyBuffer(Queue, From, *(cl_mem *)Address, 0, 0, Size, 0, NULL, NULL);
}
