// RUN: %expect uninitialized-handle %s

#include "Inputs/common.h"

// Faults.

void unsetIndex(cl_command_queue *Queues) {
  int Chosen;
  clFinish(Queues[Chosen]);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Queues[Chosen]' is picked by 'Chosen', which has never been set; set it first{{.*}}[opencl-uninitialized-handle]
}

void counterNotStarted(cl_mem *Buffers, int N) {
  for (int I; I < N; ++I)
    clReleaseMemObject(Buffers[I]);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Buffers[I]' is picked by 'I', which has never been set{{.*}}[opencl-uninitialized-handle]
}

void indexIntoRecords(void) {
  extern struct Lane { int Load; cl_command_queue Q; } Lanes[4];
  int Chosen;
  clFinish(Lanes[Chosen].Q);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Lanes[Chosen].Q' is picked by 'Chosen', which has never been set{{.*}}[opencl-uninitialized-handle]
}

// Legal look-alikes.

void indexFromSearch(cl_command_queue *Queues, const int *Loads, int N) {
  int Chosen;
  for (int I = 0; I < N; ++I)
    if (Loads[I] == 0)
      Chosen = I;
  clFinish(Queues[Chosen]);
}

void indexFromInput(cl_command_queue *Queues) {
  int Chosen;
  if (scanf("%d", &Chosen) == 1)
    clFinish(Queues[Chosen]);
}
