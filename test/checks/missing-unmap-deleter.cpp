// RUN: %expect missing-unmap %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <memory>

int unmapsInDeleter(cl::CommandQueue &Q, cl::Buffer &B) {
  auto Unmap = [&](int *P) { Q.enqueueUnmapMemObject(B, P); };
  std::unique_ptr<int, decltype(Unmap)> P(
      static_cast<int *>(Q.enqueueMapBuffer(B, CL_TRUE, CL_MAP_READ, 0, Size)), Unmap);
  return *P;
}
