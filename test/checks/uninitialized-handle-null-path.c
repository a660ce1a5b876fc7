// RUN: %expect uninitialized-handle %s

#include "Inputs/common.h"

void setOnOnePath(cl_mem B, int *Host, int N, int Sends) {
  cl_event Done = NULL;
  if (Sends) {
    for (int I = 0; I < N; ++I)
      Host[I] = I;
    clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Host, 0, NULL, &Done);
  }
  MUST(clReleaseEvent(Done));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Done' may be null when
  // clReleaseEvent{{.*}}[opencl-uninitialized-handle]
}

void usedUnderAnotherCondition(int Profiles, int Reports) {
  cl_event Done = NULL;
  if (Profiles)
    clEnqueueMarkerWithWaitList(Queue, 0, NULL, &Done);
  if (Reports)
    MUST(clReleaseEvent(Done));
}
