// RUN: %expect use-after-unmap,missing-unmap,leak %s
// Mappings and launches through the C++ bindings.
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS
#include "Inputs/probes.h"

#include <CL/opencl.hpp>

static int *map(cl::CommandQueue q, cl::Buffer b) {
  return (int *)q.enqueueMapBuffer(b, CL_TRUE, CL_MAP_WRITE, 0, 256);
}

void throughCopy(cl::CommandQueue &q, cl::Buffer &b) {
  int *p = map(q, b);
  cl::Memory same = b;
  q.enqueueUnmapMemObject(same, p);
  p[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void mixedWithC(cl::Buffer &b) {
  int *p = MAP(b());
  cl::enqueueUnmapMemObject(b, p);
  p[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void forgotten(cl::CommandQueue &q, cl::Buffer &b) {
  int *p = (int *)q.enqueueMapBuffer(b, CL_TRUE, CL_MAP_WRITE, 0, 256);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-missing-unmap]
  p[0] = 1;
}

void functor(cl::Context &c, cl::CommandQueue &q, cl::Program &program, int n) {
  cl::KernelFunctor<cl::Buffer, int> run(program, "run");
  cl::Buffer b(c, CL_MEM_READ_WRITE, 256);
  while (n--) {
    int *p = map(q, b);
    p[0] = n;
    q.enqueueUnmapMemObject(b, p);
    run(cl::EnqueueArgs(q, cl::NDRange(64)), b, n).wait();
  }
}

void copies(cl::Context &c, cl::CommandQueue &q, std::vector<int> &v) {
  cl::Buffer b(c, v.begin(), v.end(), false);
  cl::copy(q, v.begin(), v.end(), b);
  cl::copy(q, b, v.begin(), v.end());
}

void copiesFromStale(cl::CommandQueue &q, cl::Buffer &a, cl::Buffer &b) {
  int *p = map(q, a);
  q.enqueueUnmapMemObject(a, p);
  cl::copy(q, p, p + 64, b);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-after-unmap]
}

void manyBuffers(cl::Context &c, cl::CommandQueue &q, cl::Kernel &k, int n) {
  std::vector<cl::Buffer> b;
  std::vector<int *> p;
  for (int i = 0; i < n; i++) {
    b.emplace_back(c, CL_MEM_READ_WRITE, 256);
    k.setArg(i, b[i]);
    p.push_back(map(q, b.back()));
  }
  for (int i = 0; i < n; i++) {
    p[i][0] = i;
    q.enqueueUnmapMemObject(b[i], p[i]);
  }
}

void handled(cl::CommandQueue &q, cl::Buffer &b) {
  int *p = map(q, b);
  try {
    q.finish();
  } catch (const cl::Error &e) {
    p[0] = e.err();
  }
  q.enqueueUnmapMemObject(b, p);
}

void outlivesFirstWrapper(cl::Context &c, cl::CommandQueue &q, cl::Kernel &k) {
  cl::Buffer kept;
  int *p;
  {
    cl::Buffer b(c, CL_MEM_READ_WRITE, 256);
    k.setArg(0, b);
    p = map(q, b);
    kept = b;
  }
  p[0] = 1;
  q.enqueueUnmapMemObject(kept, p);
}
