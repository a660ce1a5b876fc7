// RUN: %expect kernel-arg-value %s --strict
// RUN: %expect kernel-arg-value %s --prefix=DEFAULT

#include "Inputs/common.h"

#include <stdint.h>

// Faults.

void plainLong(long Rows) {
  clSetKernelArg(Kernel, 0, sizeof(long), &Rows);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Rows' has 4 bytes on Windows{{.*}}cl_long [opencl-kernel-arg-value]
}

void hostSize(size_t Length) {
  clSetKernelArg(Kernel, 0, sizeof Length, &Length);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Length' has 4 bytes on a 32-bit host{{.*}}cl_ulong [opencl-kernel-arg-value]
}

// Legal look-alikes.

void fixedWidths(cl_long A, uint64_t B, long long C, size_t LocalBytes) {
  clSetKernelArg(Kernel, 0, sizeof A, &A);
  clSetKernelArg(Kernel, 1, sizeof B, &B);
  clSetKernelArg(Kernel, 2, sizeof C, &C);
  clSetKernelArg(Kernel, 3, LocalBytes, NULL);
}
