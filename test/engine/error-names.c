// RUN: %expect double-release %s
// A function that puts a status into words is passed over on the way to an exit, and only there.
#include "Inputs/probes.h"
#include <stdio.h>
#include <stdlib.h>

static const char *name(cl_int e) { return e == CL_OUT_OF_RESOURCES ? "resources" : "other"; }
static int failed(cl_int e) { return e != CL_SUCCESS; }

void clean_up_after_naming(cl_command_queue q, cl_mem b) {
  cl_int e = clFinish(q);
  if (e != CL_SUCCESS) {
    clReleaseMemObject(b);
    puts(name(e));
    clReleaseMemObject(b);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-double-release]
    exit(1);
  }
}

void helper_decides(cl_command_queue q, cl_mem b) {
  cl_int e = clFinish(q);
  if (e != CL_SUCCESS) {
    clReleaseMemObject(b);
    if (failed(e))
      exit(1);
    clReleaseMemObject(b);
  }
}
