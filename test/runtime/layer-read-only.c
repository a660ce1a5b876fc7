// A kernel reads the current contents of a READ_ONLY buffer, and its stores there are lost.
//
// RUN: %compile -o %t
// RUN: %strict %t 2>&1 | %nothing-left

#include "Inputs/rig.h"

static Rig R;

/// Copies its second argument to its first through local memory, adds its third, and clears the
/// second.
static cl_kernel Move;

static void buildMove(void) {
  const char *Source =
      "kernel void move(global int *To, global int *From, long Add, local int *T) {"
      "  *T = *From + Add; *From = 0; *To = *T;"
      "}";
  cl_int Status;
  cl_program Program = clCreateProgramWithSource(R.Context, 1, &Source, NULL, &Status);
  MUST(Status);
  MUST(clBuildProgram(Program, 1, &R.Device, NULL, NULL, NULL));
  Move = clCreateKernel(Program, "move", &Status);
  MUST(Status);
  MUST(clReleaseProgram(Program));
  const cl_long Add = 1;
  MUST(clSetKernelArg(Move, 2, sizeof(Add), &Add));
  MUST(clSetKernelArg(Move, 3, sizeof(cl_int), NULL));
}

static cl_mem createReadOnlyCell(cl_int Value) {
  cl_int Status;
  cl_mem Cell = clCreateBuffer(R.Context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, sizeof(Value),
                               &Value, &Status);
  MUST(Status);
  return Cell;
}

static void checkContentsAtLaunch(cl_command_queue_properties Order, cl_mem To) {
  cl_int Status;
  cl_command_queue Queue = clCreateCommandQueue(R.Context, R.Device, Order, &Status);
  MUST(Status);
  cl_mem From = createReadOnlyCell(0);
  MUST(clSetKernelArg(Move, 1, sizeof(cl_mem), &From));
  for (cl_int Value = 1; Value <= 2; ++Value) {
    cl_event Written, Ran;
    MUST(clEnqueueWriteBuffer(Queue, From, CL_FALSE, 0, sizeof(Value), &Value, 0, NULL, &Written));
    MUST(clEnqueueTask(Queue, Move, 1, &Written, &Ran));
    MUST(clWaitForEvents(1, &Ran));
    EXPECT(readInt(&R, To, 0), Value + 1);
    EXPECT(readInt(&R, From, 0), Value);
    MUST(clReleaseEvent(Ran));
    MUST(clReleaseEvent(Written));
  }
  MUST(clReleaseMemObject(From));
  MUST(clReleaseCommandQueue(Queue));
}

static void checkReplacedArgument(cl_mem To) {
  cl_mem ReadOnly = createReadOnlyCell(7);
  cl_mem Writable = createCell(&R, 41);
  MUST(clSetKernelArg(Move, 1, sizeof(cl_mem), &ReadOnly));
  MUST(clSetKernelArg(Move, 1, sizeof(cl_mem), &Writable));
  MUST(clEnqueueTask(R.Queue, Move, 0, NULL, NULL));
  EXPECT(readInt(&R, To, 0), 42);
  EXPECT(readInt(&R, Writable, 0), 0);
  MUST(clReleaseMemObject(Writable));
  MUST(clReleaseMemObject(ReadOnly));
}

static void checkSvmArgument(void) {
  cl_int *To = clSVMAlloc(R.Context, CL_MEM_SVM_FINE_GRAIN_BUFFER, sizeof(cl_int), 0);
  cl_mem From = createReadOnlyCell(41);
  MUST(clSetKernelArg(Move, 0, sizeof(cl_mem), &From));
  MUST(clSetKernelArgSVMPointer(Move, 0, To));
  MUST(clSetKernelArg(Move, 1, sizeof(cl_mem), &From));
  MUST(clEnqueueTask(R.Queue, Move, 0, NULL, NULL));
  MUST(clReleaseMemObject(From));
  MUST(clFinish(R.Queue));
  EXPECT(*To, 42);
  clSVMFree(R.Context, To);
}

static void checkRejectedLaunch(void) {
  cl_mem From = createReadOnlyCell(0);
  MUST(clSetKernelArg(Move, 1, sizeof(cl_mem), &From));
  EXPECT(clEnqueueTask(R.Queue, Move, 0, NULL, NULL), CL_INVALID_KERNEL_ARGS);
  MUST(clReleaseMemObject(From));
}

int main(void) {
  openRig(&R);
  buildMove();
  checkRejectedLaunch();
  cl_mem To = createCell(&R, 0);
  MUST(clSetKernelArg(Move, 0, sizeof(cl_mem), &To));
  checkContentsAtLaunch(0, To);
  checkContentsAtLaunch(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, To);
  checkReplacedArgument(To);
  checkSvmArgument();
  MUST(clReleaseMemObject(To));
  MUST(clReleaseKernel(Move));
  closeRig(&R);
  return 0;
}
