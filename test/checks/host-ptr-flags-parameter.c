// RUN: %expect host-ptr-flags %s

#include "Inputs/common.h"

cl_mem parameterWithoutFlag(int *Host) {
  Host[0] = 1;
  return clCreateBuffer(Context, CL_MEM_READ_ONLY, Size, Host, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Host' is passed without{{.*}}[opencl-host-ptr-flags]
}
