// RUN: %expect wait-list %s

#include "Inputs/common.h"

// Faults.

void countWithoutList(void) {
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 1, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the wait list is null, but its count is not 0{{.*}}[opencl-wait-list]
}

void listWithoutCount(cl_event E) {
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, &E, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'E' is passed with a count of 0{{.*}}[opencl-wait-list]
}

void waitsForNothing(cl_event *List) {
  clWaitForEvents(0, List);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clWaitForEvents is given no event to wait for{{.*}}[opencl-wait-list]
}

void outputIsInput(cl_event E) {
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 1, &E, &E);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the output event is inside 'E'{{.*}}[opencl-wait-list]
}

void outputInsideArray(cl_event *List) {
  clEnqueueMarkerWithWaitList(Queue, 3, List, &List[2]);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the output event is inside 'List'{{.*}}[opencl-wait-list]
}

void unfilledEntry(cl_event E) {
  cl_event List[2] = {E};
  MUST(clWaitForEvents(2, List));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: entry 1 of 'List' is null{{.*}}[opencl-wait-list]
}

void nullOnFirstIteration(int N) {
  cl_event Previous = NULL, Next;
  for (int I = 0; I < N; ++I) {
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 1, &Previous, &Next);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Previous' is null{{.*}}[opencl-wait-list]
    Previous = Next;
  }
}

void emptyOnFirstIteration(void) {
  cl_event List[4];
  for (int I = 0; I < 4; ++I) {
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, I, List, &List[I]);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'List' is passed with a count of 0{{.*}}[opencl-wait-list]
  }
}

static void launchAfter(cl_uint Length, const cl_event *List) {
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, Length, List, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the wait list is null{{.*}}[opencl-wait-list]
  // CHECK: note: through this call to 'launchAfter'
}

void inCallee(void) {
  launchAfter(2, NULL);
}

// Legal look-alikes.

void listOnlyWhenCounted(cl_event *List, cl_uint N) {
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, N, N ? List : NULL, NULL);
}

void chains(int N) {
  cl_event Previous = NULL, Next;
  for (int I = 0; I < N; ++I) {
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, Previous ? 1 : 0,
                           Previous ? &Previous : NULL, &Next);
    Previous = Next;
  }
}

void outputAfterList(cl_event *List) {
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 2, List, &List[2]);
}

void completedThenReleased(void) {
  cl_event E = NULL;
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &E);
  clWaitForEvents(1, &E);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 1, &E, NULL);
  clReleaseEvent(E);
}

void collects(cl_event A, cl_event B) {
  cl_event List[2] = {0};
  cl_uint N = 0;
  if (A)
    List[N++] = A;
  if (B)
    List[N++] = B;
  if (N)
    clWaitForEvents(N, List);
}
