// RUN: not cl-lint --checks='-*,opencl-map-access-mode' %s -- \
// RUN:   | FileCheck %s --implicit-check-not=warning:

// A `return` that a missing header breaks may hand out the variables before it, but no later one.
#include "../checks/Inputs/common.h"
#include <absent.h>

void selectDevice(int);

void declaredLater(cl_mem From, cl_mem To) {
  auto Name = [&] { return absent::lookUp("device"); };
  void *View = clEnqueueMapBuffer(Queue, To, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL);
  selectDevice(0);
  clEnqueueReadBuffer(Queue, From, CL_TRUE, 0, Size, View, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'View' is written while it is mapped only for reading, so the device may never see the change{{.*}}[opencl-map-access-mode]
  clEnqueueUnmapMemObject(Queue, To, View, 0, NULL, NULL);
}

void mappedForWriting(cl_mem From, cl_mem To) {
  auto Name = [&] { return absent::lookUp("device"); };
  void *View = clEnqueueMapBuffer(Queue, To, CL_TRUE, CL_MAP_WRITE, 0, Size, 0, NULL, NULL, NULL);
  selectDevice(0);
  clEnqueueReadBuffer(Queue, From, CL_TRUE, 0, Size, View, 0, NULL, NULL);
  clEnqueueUnmapMemObject(Queue, To, View, 0, NULL, NULL);
}
