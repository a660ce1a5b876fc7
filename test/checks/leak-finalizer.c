// RUN: %expect leak %s

#include "Inputs/common.h"

// A function that releases its structure's context is the last to see the other members.
struct Blur { cl_context Owner; cl_mem Weights; cl_sampler Edge; };
void openBlur(struct Blur *Self, cl_context C) {
  clRetainContext(C);
  Self->Owner = C;
  Self->Edge = clCreateSampler(C, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, NULL);
  if (Self->Weights)
    clReleaseMemObject(Self->Weights);
  Self->Weights = clCreateBuffer(C, CL_MEM_READ_ONLY, Size, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: buffer 'Self->Weights' is not released{{.*}}[opencl-leak]
}
void closeBlur(struct Blur *Self) {
  clReleaseSampler(Self->Edge);
  clReleaseContext(Self->Owner);
  Self->Edge = NULL;
  Self->Owner = NULL;
}

// Legal look-alikes.

struct Sharpen { cl_context Owner; cl_mem Weights; cl_sampler Edge; };
void openSharpen(struct Sharpen *Self, cl_context C) {
  clRetainContext(C);
  Self->Owner = C;
  Self->Edge = clCreateSampler(C, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, NULL);
  if (Self->Weights)
    clReleaseMemObject(Self->Weights);
  Self->Weights = clCreateBuffer(C, CL_MEM_READ_ONLY, Size, NULL, NULL);
}
void closeSharpen(struct Sharpen *Self) {
  clReleaseMemObject(Self->Weights);
  Self->Weights = NULL;
  clReleaseSampler(Self->Edge);
  clReleaseContext(Self->Owner);
  Self->Edge = NULL;
  Self->Owner = NULL;
}

// A function of its own releases the buffer.
struct Emboss { cl_context Owner; cl_mem Weights; cl_sampler Edge; };
void openEmboss(struct Emboss *Self, cl_context C) {
  clRetainContext(C);
  Self->Owner = C;
  Self->Edge = clCreateSampler(C, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, NULL);
  if (Self->Weights)
    clReleaseMemObject(Self->Weights);
  Self->Weights = clCreateBuffer(C, CL_MEM_READ_ONLY, Size, NULL, NULL);
}
void closeEmboss(struct Emboss *Self) {
  clReleaseSampler(Self->Edge);
  clReleaseContext(Self->Owner);
  Self->Edge = NULL;
  Self->Owner = NULL;
}
void dropWeights(struct Emboss *Self) {
  clReleaseMemObject(Self->Weights);
  Self->Weights = NULL;
}
