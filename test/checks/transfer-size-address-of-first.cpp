// RUN: %expect transfer-size %s
// '&V[0]' is another spelling of 'V.data()'.

#include "Inputs/common.h"
#include <vector>

void countsElements(cl_mem B, std::vector<float> &V) {
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, V.size(), &V[0], 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the size counts the elements of 'V'{{.*}}[opencl-transfer-size]
}
