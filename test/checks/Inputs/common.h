// What the tests of the checks take as given: a device that is set up, and a kernel whose source
// is unknown.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { Count = 64, Size = Count * sizeof(int) };

extern const cl_device_id Device;
extern const cl_context Context;
extern const cl_command_queue Queue, OtherQueue;
extern const cl_kernel Kernel;

static const size_t Global = Count;
static const size_t Origin[3] = {0, 0, 0}, Region[3] = {8, 8, 1};
static const cl_image_format Format = {CL_R, CL_SIGNED_INT32};
static const cl_image_desc Shape = {CL_MEM_OBJECT_IMAGE2D, 8, 8};

#define MUST(Call)                                                                                 \
  do {                                                                                             \
    if ((Call) != CL_SUCCESS)                                                                      \
      exit(1);                                                                                     \
  } while (0)
