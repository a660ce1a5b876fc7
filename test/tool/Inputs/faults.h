// Short spellings of calls, for tests that need a finding but are not about the checks.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#define NO_POINTER(c) clCreateBuffer(c, CL_MEM_USE_HOST_PTR, 4, 0, 0)
#define BUFFER(c) clCreateBuffer(c, CL_MEM_READ_WRITE, 4, 0, 0)
#define MAP(q, m) clEnqueueMapBuffer(q, m, CL_TRUE, CL_MAP_WRITE, 0, 4, 0, 0, 0, 0)
#define UNMAP(q, m, p) clEnqueueUnmapMemObject(q, m, p, 0, 0, 0)
