// RUN: %expect overlapping-map %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

// Faults.

struct View {
  View(cl::CommandQueue &Q, cl::Buffer &Buffer) : Q(Q), B(Buffer) {
    Data = Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_WRITE, 0, Size);
  }
  ~View() { Q.enqueueUnmapMemObject(B, Data); }
  cl::CommandQueue Q;
  cl::Buffer B;
  void *Data;
};

void nestedGuards(cl::CommandQueue &Q, cl::Buffer &B) {
  View Outer(Q, B);
  View Inner(Q, B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: in this call to 'View', {{.*}}[opencl-overlapping-map]
}

// Legal look-alikes.

struct Counted {
  void open() {
    if (Users++ == 0)
      Data = Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_WRITE, 0, Size);
  }
  void close() {
    if (--Users == 0)
      Q.enqueueUnmapMemObject(B, Data);
  }
  cl::CommandQueue Q;
  cl::Buffer B;
  void *Data;
  unsigned Users;
};

void countsUsers(Counted &C) {
  C.open();
  C.open();
  C.close();
  C.close();
}

void eachBuffer(cl::CommandQueue &Q, std::vector<cl::Buffer> &All, std::vector<void *> &Out) {
  for (cl::Buffer &B : All)
    Out.push_back(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_WRITE, 0, Size));
}
