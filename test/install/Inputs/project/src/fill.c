#include <CL/cl.h>

void fill(cl_context context, cl_command_queue queue, cl_mem out) {
  cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof(int), NULL, NULL);
  int *p = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, sizeof(int), 0, 0, 0, 0);
  *p = 1;
  clEnqueueUnmapMemObject(queue, buffer, p, 0, NULL, NULL);
  clEnqueueCopyBuffer(queue, buffer, out, 0, 0, sizeof(int), 0, 0, 0);
  clReleaseMemObject(buffer);
}
