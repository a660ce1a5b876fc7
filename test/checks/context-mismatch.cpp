// RUN: %expect context-mismatch %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <vector>

extern int Host[Count];

// Faults.

void twoContexts(cl::Device &D) {
  cl::Context First(D), Second(D);
  cl::CommandQueue Q(First, D);
  cl::Buffer B(Second, CL_MEM_READ_WRITE, Size);
  Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' belongs to another context than 'Q'{{.*}}[opencl-context-mismatch]
}

void bufferInDefaultContext(cl::Device &D) {
  cl::Context C(D);
  cl::CommandQueue Q(C, D);
  cl::Buffer B(CL_MEM_READ_WRITE, Size);
  Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' belongs to another context than 'Q'{{.*}}[opencl-context-mismatch]
}

void deviceBecomesContext(cl::Device &D) {
  cl::Context C(D);
  cl::CommandQueue Q(C, D);
  cl::Buffer B(cl::Context(D), CL_MEM_READ_WRITE, Size);
  Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' belongs to another context than 'Q'{{.*}}[opencl-context-mismatch]
}

// Legal look-alikes.

void copyOfContext(cl::Device &D) {
  cl::Context C(D), Copy = C;
  cl::CommandQueue Q(C, D);
  cl::Buffer B(Copy, CL_MEM_READ_WRITE, Size);
  Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Host);
}

void madeDefault(cl::Device &D) {
  cl::Context C(D);
  cl::Context::setDefault(C);
  cl::CommandQueue Q(C, D);
  cl::Buffer B(CL_MEM_READ_WRITE, Size);
  Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Host);
}

void allDefault() {
  cl::CommandQueue Q(cl::Context::getDefault());
  cl::Buffer B(CL_MEM_READ_WRITE, Size);
  Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Host);
}

void contextByQuery(cl::Device &D) {
  cl::CommandQueue Q(cl::Context(D), D);
  cl::Buffer B(Q.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE, Size);
  Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Host);
}

void bufferFromQueue(cl::Device &D, std::vector<int> &Data) {
  cl::Context C(D);
  cl::CommandQueue Q(C, D);
  cl::Buffer B(Q, Data.begin(), Data.end(), true);
  Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Host);
}

void subBuffer(cl::Device &D) {
  cl::Context C(D);
  cl::CommandQueue Q(C, D);
  cl::Buffer B(C, CL_MEM_READ_WRITE, Size);
  cl_buffer_region All = {0, Size};
  cl::Buffer Part = B.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &All);
  Q.enqueueReadBuffer(Part, CL_TRUE, 0, Size, Host);
}

static cl::Context &shared(cl::Device &D) {
  static cl::Context Once(D);
  return Once;
}

void staticContext(cl::Device &D) {
  cl::CommandQueue Q(shared(D), D);
  cl::Buffer B(shared(D), CL_MEM_READ_WRITE, Size);
  Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Host);
}
