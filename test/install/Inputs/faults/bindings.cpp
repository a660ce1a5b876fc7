#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

int first(cl::CommandQueue &queue, cl::Buffer &buffer) {
  auto *p = static_cast<int *>(queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ, 0, 4));
  queue.enqueueUnmapMemObject(buffer, p);
  return *p;
}
