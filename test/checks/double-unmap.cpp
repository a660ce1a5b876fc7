// RUN: %expect double-unmap %s

#include "Inputs/common.h"

// A fault: the implicit copy unmaps too.

struct Copied {
  explicit Copied(cl_mem B)
      : B(B),
        Data(clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL)) {}
  ~Copied() {
    clEnqueueUnmapMemObject(Queue, B, Data, 0, NULL, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' is unmapped a second time{{.*}}[opencl-double-unmap]
  }
  cl_mem B;
  void *Data;
};

void copiesGuard(cl_mem B) {
  Copied First(B);
  Copied Second = First;
}

// Legal: a move leaves one owner.

struct Moved {
  explicit Moved(cl_mem B)
      : B(B),
        Data(clEnqueueMapBuffer(Queue, B, CL_TRUE, CL_MAP_READ, 0, Size, 0, NULL, NULL, NULL)) {}
  Moved(Moved &&From) : B(From.B), Data(From.Data) { From.Data = nullptr; }
  ~Moved() {
    if (Data)
      clEnqueueUnmapMemObject(Queue, B, Data, 0, NULL, NULL);
  }
  cl_mem B;
  void *Data;
};

void movesGuard(cl_mem B) {
  Moved First(B);
  Moved Second(static_cast<Moved &&>(First));
}
