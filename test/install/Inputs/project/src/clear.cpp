#include <CL/cl.h>

void clear(cl_context context, cl_command_queue queue, cl_mem out) {
  cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof(int), nullptr, nullptr);
  void *p = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, sizeof(int), 0, 0, 0, 0);
  *static_cast<int *>(p) = 0;
  clEnqueueUnmapMemObject(queue, buffer, p, 0, nullptr, nullptr);
  clEnqueueCopyBuffer(queue, buffer, out, 0, 0, sizeof(int), 0, 0, 0);
  clReleaseMemObject(buffer);
}
