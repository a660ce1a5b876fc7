// RUN: %expect command-buffer %s

#include "Inputs/kernels.h"
#include <CL/cl_ext.h>

static cl_command_buffer_khr newBatch(void) {
  return clCreateCommandBufferKHR(1, &Queue, NULL, NULL);
}

#define RECORD(B)                                                                                  \
  clCommandNDRangeKernelKHR(B, NULL, NULL, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL, NULL)
#define REPLAY(B) clEnqueueCommandBufferKHR(0, NULL, B, 0, NULL, NULL)

// Faults.

void notFinalized(void) {
  cl_command_buffer_khr Batch = newBatch();
  MUST(RECORD(Batch));
  MUST(REPLAY(Batch));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Batch' is enqueued before it is finalized; call clFinalizeCommandBufferKHR first{{.*}}[opencl-command-buffer]
}

void recordsLate(cl_command_buffer_khr Batch) {
  clFinalizeCommandBufferKHR(Batch);
  RECORD(Batch);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Batch' has been finalized, so it takes no more commands; record them first, or in a new one{{.*}}[opencl-command-buffer]
}

void finalizesEachFrame(int Frames) {
  cl_command_buffer_khr Batch = newBatch();
  RECORD(Batch);
  for (int I = 0; I < Frames; ++I) {
    clFinalizeCommandBufferKHR(Batch);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Batch' has been finalized, so it cannot be finalized again; remove this call{{.*}}[opencl-command-buffer]
    REPLAY(Batch);
    clFinish(Queue);
  }
}

void updatesEarly(const void *Changes) {
  cl_command_buffer_khr Batch = newBatch();
  RECORD(Batch);
  clUpdateMutableCommandsKHR(Batch, Changes);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Batch' is updated before it is finalized; call clFinalizeCommandBufferKHR first{{.*}}[opencl-command-buffer]
}

// Legal look-alikes.

void recordsInFirstFrame(int Frames) {
  cl_command_buffer_khr Batch = newBatch();
  int IsReady = 0;
  for (int I = 0; I < Frames; ++I) {
    if (!IsReady) {
      MUST(RECORD(Batch));
      MUST(clFinalizeCommandBufferKHR(Batch));
      IsReady = 1;
    }
    MUST(REPLAY(Batch));
    clFinish(Queue);
  }
}

void newEachFrame(int Frames, int Steps) {
  for (int I = 0; I < Frames; ++I) {
    cl_command_buffer_khr Batch = newBatch();
    for (int J = 0; J < Steps; ++J)
      RECORD(Batch);
    clFinalizeCommandBufferKHR(Batch);
    REPLAY(Batch);
    clReleaseCommandBufferKHR(Batch);
  }
}

void submitsEverySoOften(int Steps) {
  cl_command_buffer_khr Batch = newBatch();
  for (int I = 1; I <= Steps; ++I) {
    RECORD(Batch);
    if (I % 8 == 0 || I == Steps) {
      clFinalizeCommandBufferKHR(Batch);
      REPLAY(Batch);
      clReleaseCommandBufferKHR(Batch);
      Batch = newBatch();
    }
  }
}

void seal(cl_command_buffer_khr);
void finalizedElsewhere(void) {
  cl_command_buffer_khr Batch = newBatch();
  seal(Batch);
  REPLAY(Batch);
}

void asksForState(void) {
  cl_command_buffer_khr Batch = newBatch();
  cl_command_buffer_state_khr State;
  clGetCommandBufferInfoKHR(Batch, CL_COMMAND_BUFFER_STATE_KHR, sizeof(State), &State, NULL);
  if (State == CL_COMMAND_BUFFER_STATE_RECORDING_KHR)
    clFinalizeCommandBufferKHR(Batch);
  REPLAY(Batch);
}

void fromOutside(cl_command_buffer_khr Batch) { REPLAY(Batch); }

void updatesWhenFinalized(const void *Changes) {
  cl_command_buffer_khr Batch = newBatch();
  RECORD(Batch);
  clFinalizeCommandBufferKHR(Batch);
  clUpdateMutableCommandsKHR(Batch, Changes);
}
