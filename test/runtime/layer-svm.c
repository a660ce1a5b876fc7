// Legal uses of SVM behave as they do on plain PoCL, although the layer closes its pages.
//
// RUN: %compile -o %t
// RUN: %plain %t
// RUN: %strict %t 2>&1 | %nothing-left

#include "Inputs/rig.h"

#include <pthread.h>

static Rig R;

static void *allocate(cl_svm_mem_flags Flags, size_t Size) {
  void *Block = clSVMAlloc(R.Context, CL_MEM_READ_WRITE | Flags, Size, 0);
  EXPECT(Block != NULL, 1);
  return Block;
}

static void mapSvm(void *Pointer, size_t Size) {
  MUST(clEnqueueSVMMap(R.Queue, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, Pointer, Size, 0, NULL, NULL));
}

static void unmapSvm(void *Pointer) { MUST(clEnqueueSVMUnmap(R.Queue, Pointer, 0, NULL, NULL)); }

static void finishAndFree(void *Block) {
  MUST(clFinish(R.Queue));
  clSVMFree(R.Context, Block);
}

static void launch(cl_kernel Kernel, void *Argument) {
  MUST(clSetKernelArgSVMPointer(Kernel, 0, Argument));
  MUST(clEnqueueTask(R.Queue, Kernel, 0, NULL, NULL));
}

static void kernelFollowsStoredPointer(void) {
  const char *Source = "kernel void follow(global ulong *Link) { *(global int *)*Link = 42; }";
  cl_int Status;
  cl_program Program = clCreateProgramWithSource(R.Context, 1, &Source, NULL, &Status);
  MUST(Status);
  MUST(clBuildProgram(Program, 1, &R.Device, NULL, NULL, NULL));
  cl_kernel Follow = clCreateKernel(Program, "follow", &Status);
  MUST(Status);

  cl_int *Target = allocate(0, sizeof(cl_int));
  cl_ulong *Link = allocate(0, sizeof(cl_ulong));
  mapSvm(Link, sizeof(*Link));
  *Link = (uintptr_t)Target;
  unmapSvm(Link);
  MUST(clSetKernelExecInfo(Follow, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(Target), &Target));
  launch(Follow, Link);
  mapSvm(Target, sizeof(*Target));
  EXPECT(*Target, 42);
  unmapSvm(Target);

  finishAndFree(Link);
  finishAndFree(Target);
  MUST(clReleaseKernel(Follow));
  MUST(clReleaseProgram(Program));
}

static void oneOfTwoMapsEnds(void) {
  cl_int *Pair = allocate(0, 2 * sizeof(cl_int));
  mapSvm(Pair, sizeof(cl_int));
  mapSvm(Pair + 1, sizeof(cl_int));
  unmapSvm(Pair);
  MUST(clFinish(R.Queue));
  Pair[1] = 42;
  unmapSvm(Pair + 1);
  finishAndFree(Pair);
}

static void fineGrainNeedsNoMap(void) {
  cl_int *Value = allocate(CL_MEM_SVM_FINE_GRAIN_BUFFER, sizeof(cl_int));
  *Value = 41;
  launch(R.Increment, Value);
  MUST(clFinish(R.Queue));
  EXPECT(*Value, 42);
  finishAndFree(Value);
}

static void otherQueueFinishesFirst(void) {
  cl_int Status;
  cl_command_queue Side = clCreateCommandQueue(R.Context, R.Device, 0, &Status);
  MUST(Status);
  cl_event Start = clCreateUserEvent(R.Context, &Status);
  MUST(Status);
  cl_int *Value = allocate(0, sizeof(cl_int));
  const cl_int Wanted = 42;
  MUST(clEnqueueSVMMemcpy(Side, CL_FALSE, Value, &Wanted, sizeof(Wanted), 1, &Start, NULL));
  MUST(clFlush(Side));
  MUST(clEnqueueBarrierWithWaitList(R.Queue, 0, NULL, NULL));
  MUST(clFinish(R.Queue));
  MUST(clSetUserEventStatus(Start, CL_COMPLETE));
  MUST(clFinish(Side));
  mapSvm(Value, sizeof(*Value));
  EXPECT(*Value, 42);
  unmapSvm(Value);
  finishAndFree(Value);
  MUST(clReleaseEvent(Start));
  MUST(clReleaseCommandQueue(Side));
}

static void freeQueuedBehindKernel(void) {
  void *Freed[] = {allocate(0, sizeof(cl_int))};
  launch(R.Increment, Freed[0]);
  MUST(clEnqueueSVMFree(R.Queue, 1, Freed, NULL, NULL, 0, NULL, NULL));
  MUST(clFinish(R.Queue));
}

/// Frees more blocks than the layer keeps, so that their memory comes round again.
static void *fillNewBlocks(void *Unused) {
  for (cl_int Round = 0; Round < 200; ++Round) {
    cl_int *Value = allocate(0, sizeof(cl_int));
    MUST(clEnqueueSVMMemFill(R.Queue, Value, &Round, sizeof(Round), sizeof(Round), 0, NULL, NULL));
    mapSvm(Value, sizeof(*Value));
    EXPECT(*Value, Round);
    unmapSvm(Value);
    finishAndFree(Value);
  }
  return Unused;
}

static void threadsShareOneQueue(void) {
  pthread_t Threads[4];
  for (int I = 0; I < 4; ++I)
    EXPECT(pthread_create(&Threads[I], NULL, fillNewBlocks, NULL), 0);
  for (int I = 0; I < 4; ++I)
    EXPECT(pthread_join(Threads[I], NULL), 0);
}

int main(void) {
  openRig(&R);
  EXPECT(clSVMAlloc(R.Context, CL_MEM_READ_WRITE, 0, 0) == NULL, 1);
  kernelFollowsStoredPointer();
  oneOfTwoMapsEnds();
  fineGrainNeedsNoMap();
  otherQueueFinishesFirst();
  freeQueuedBehindKernel();
  threadsShareOneQueue();
  closeRig(&R);
  return 0;
}
