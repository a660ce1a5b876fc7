// A runtime test fails when its platform is missing; it neither skips nor takes another one.
//
// RUN: %compile -o %t
// RUN: %plain %t
// RUN: not env CL_LINT_PLATFORM=Absent %plain %t 2>&1 | FileCheck %s
// RUN: rm -rf %t.drivers && mkdir %t.drivers
// RUN: not env OCL_ICD_VENDORS=%t.drivers %plain %t 2>&1 | FileCheck %s
//
// CHECK: no OpenCL platform is named

#include "Inputs/rig.h"

int main(void) { return findDevice() ? 0 : 1; }
