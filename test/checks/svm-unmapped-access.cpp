// RUN: %expect svm-unmapped-access %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <algorithm>

// Faults.

void fills() {
  int *P = static_cast<int *>(clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0));
  std::fill(P, P + Count, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is coarse-grain{{.*}}[opencl-svm-unmapped-access]
}

int readsResult(cl::CommandQueue &Q, cl::Kernel &K) {
  int *P = static_cast<int *>(clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0));
  K.setArg(0, P);
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(Count));
  Q.finish();
  return *P;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'P' is coarse-grain{{.*}}[opencl-svm-unmapped-access]
}

// Legal look-alikes.

int allocatorStartsMapped(cl::CommandQueue &Q) {
  cl::coarse_svm_vector<int> V(Count);
  V[0] = 1;
  cl::unmapSVM(V);
  cl::mapSVM(V);
  return V[0];
}

struct Mapped {
  Mapped(cl::CommandQueue &Q, int *P) : Q(Q), P(P) {
    Q.enqueueMapSVM(P, CL_TRUE, CL_MAP_WRITE, Size);
  }
  ~Mapped() { Q.enqueueUnmapSVM(P); }
  cl::CommandQueue &Q;
  int *P;
};

void guardMaps(cl::CommandQueue &Q) {
  int *P = static_cast<int *>(clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0));
  int &First = P[0];
  Mapped Guard(Q, P);
  First = 1;
}
