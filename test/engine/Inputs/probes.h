// Short forms of the calls with which the engine's tests probe what it knows.
#ifndef PROBES_H
#define PROBES_H

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern cl_context context;
extern cl_command_queue queue;

#define TRY_CREATE(status) clCreateBuffer(context, CL_MEM_READ_WRITE, 256, NULL, status)
#define CREATE() TRY_CREATE(NULL)
#define RELEASE(buffer) clReleaseMemObject(buffer)
#define TRY_MAP(buffer, status)                                                                    \
  ((int *)clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, 256, 0, NULL,  \
                             NULL, status))
#define MAP(buffer) TRY_MAP(buffer, NULL)
#define UNMAP(buffer, pointer) clEnqueueUnmapMemObject(queue, buffer, pointer, 0, NULL, NULL)
#define MARK(event) clEnqueueMarkerWithWaitList(queue, 0, NULL, event)

#endif
