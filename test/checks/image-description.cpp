// RUN: %expect image-description %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

// Faults.

void swapped(cl::Context &C) {
  cl::Image2D I(C, CL_MEM_READ_WRITE, cl::ImageFormat(CL_FLOAT, CL_RGBA), 8, 8);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the format has CL_FLOAT as its order and CL_RGBA as its type{{.*}}[opencl-image-description]
}

void pitchInPixels(cl::Context &C, size_t W, size_t H, void *P) {
  cl::ImageFormat F(CL_RGBA, CL_FLOAT);
  cl::Image2D I(C, CL_MEM_COPY_HOST_PTR, F, W, H, W, P);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the row pitch is less than the bytes of one row{{.*}}[opencl-image-description]
}

void noDepth(cl::Context &C) {
  cl::Image3D I(C, CL_MEM_READ_WRITE, cl::ImageFormat(CL_R, CL_FLOAT), 8, 8, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: image_depth is 0, but an image3d_t needs at least 1{{.*}}[opencl-image-description]
}

// Legal look-alikes.

void eachType(cl::Context &C, size_t W, size_t H, void *P, cl::Buffer &B) {
  cl::ImageFormat F(CL_RGBA, CL_FLOAT);
  cl::Image1D Line(C, CL_MEM_READ_WRITE, F, W);
  cl::Image1DArray Lines(C, CL_MEM_READ_WRITE, F, 4, W, 0);
  cl::Image1DBuffer Long(C, CL_MEM_READ_WRITE, F, W, B);
  cl::Image2D Flat(C, CL_MEM_COPY_HOST_PTR, F, W, H, W * 16, P);
  cl::Image2D Over(C, F, B, W, H, W * 16);
  cl::Image2D View(C, CL_BGRA, Flat);
  cl::Image2DArray Planes(C, CL_MEM_READ_WRITE, F, 4, W, H, 0, 0);
  cl::Image3D Solid(C, CL_MEM_READ_WRITE, F, W, H, 2);
}

// The member is set by code that the order of calls does not show.
struct Weights {
  cl_mem Data = nullptr;
  Weights() {}
  ~Weights() { clReleaseMemObject(Data); }
};

cl_mem viewOf(cl_context In, void *Extra, const cl_image_format *Format) {
  Weights *Own = static_cast<Weights *>(Extra);
  cl_image_desc D = {CL_MEM_OBJECT_IMAGE1D_BUFFER, 16};
  D.buffer = Own->Data;
  return clCreateImage(In, CL_MEM_READ_ONLY, Format, &D, nullptr, nullptr);
}
