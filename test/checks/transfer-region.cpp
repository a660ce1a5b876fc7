// RUN: %expect transfer-region %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

// Faults.

void depthLeftOut(cl::CommandQueue &Q, cl::Image2D &I, void *P) {
  std::array<size_t, 3> O{}, R{8, 8};
  Q.enqueueReadImage(I, CL_TRUE, O, R, 0, 0, P);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: entry 2 of 'R' is 0, which is an error{{.*}}[opencl-transfer-region]
}

void pastTheWidth(cl::Context &C, cl::CommandQueue &Q, void *P) {
  cl::Image2D I(C, CL_MEM_READ_WRITE, cl::ImageFormat(CL_R, CL_FLOAT), 8, 8);
  Q.enqueueReadImage(I, CL_TRUE, {0, 0, 0}, {32, 8, 1}, 0, 0, P);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the region ends past the image_width of 'I'{{.*}}[opencl-transfer-region]
}

void overlaps(cl::CommandQueue &Q, cl::Buffer &B) {
  Q.enqueueCopyBuffer(B, B, 0, 4, Size);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is copied onto a part of itself that it overlaps, which is an error{{.*}}[opencl-transfer-region]
}

// Legal look-alikes.

void assigned(cl::Context &C, cl::CommandQueue &Q, size_t W, size_t H, void *P) {
  cl::Image2DArray I(C, CL_MEM_READ_WRITE, cl::ImageFormat(CL_R, CL_FLOAT), 4, W, H, 0, 0);
  std::array<size_t, 3> O, R;
  O.fill(0);
  R = {W, H, 4};
  Q.enqueueReadImage(I, CL_TRUE, O, R, W * 4, W * H * 4, P);
}

void regionInVector(cl_mem I, std::vector<size_t> R, void *P) {
  R.resize(3, 1);
  clEnqueueReadImage(Queue, I, CL_TRUE, Origin, R.data(), 0, 0, P, 0, NULL, NULL);
}
