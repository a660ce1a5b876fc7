// A run says which of cl-lint's findings it has seen happen.
//
// RUN: rm -rf %t && mkdir %t && cd %S
// RUN: not cl-lint --format=json confirm.c -- > %t/static.json
// RUN: cd %t && %compile -o program
// RUN: %status %run --confirm=static.json --format=json --output=run.json ./program > log
// RUN: FileCheck %s < log
// RUN: FileCheck %s --check-prefix=JSON < run.json

#include "../runtime/Inputs/rig.h"

// So small a leak is shown without --strict, since it confirms a finding.
// CHECK: warning: {{.*}} [opencl-leak]

static void release(cl_mem Buffer) { MUST(clReleaseMemObject(Buffer)); }

static void measure(cl_mem Buffer) {
  size_t Size;
  MUST(clGetMemObjectInfo(Buffer, CL_MEM_SIZE, sizeof(Size), &Size, NULL));
}

/// Shares its helpers with a caller that runs, which is no confirmation.
void neverCalled(const Rig *R) {
  cl_mem Cell = createCell(R, 0);
  release(Cell);
  // CHECK-DAG: not seen in this run: {{.*}}confirm.c:[[@LINE+1]]:{{.*}} [opencl-use-after-release]
  measure(Cell);
}

/// The gated command keeps the driver's object alive.
static void called(const Rig *R) {
  cl_mem Cell = createCell(R, 0);
  cl_event Gate = clCreateUserEvent(R->Context, NULL);
  MUST(clEnqueueMigrateMemObjects(R->Queue, 1, &Cell, 0, 1, &Gate, NULL));
  release(Cell);
  // CHECK-DAG: confirmed: {{.*}}confirm.c:[[@LINE+1]]:{{.*}} [opencl-use-after-release]
  measure(Cell);
  MUST(clSetUserEventStatus(Gate, CL_COMPLETE));
  MUST(clReleaseEvent(Gate));
}

int main(int Count, char **Words) {
  (void)Words;
  Rig R;
  openRig(&R);
  cl_mem Cell = createCell(&R, 7);
  if (Count > 1) {
    MUST(clReleaseMemObject(Cell));
    // CHECK-DAG: not seen in this run: {{.*}}confirm.c:[[@LINE+1]]:{{.*}} [opencl-double-release]
    MUST(clReleaseMemObject(Cell));
    exit(0);
  }

  cl_int *Mapped = mapInts(&R, Cell, CL_MAP_READ, 0, 1);
  unmap(&R, Cell, Mapped);
  // CHECK-DAG: confirmed: {{.*}}confirm.c:[[@LINE+1]]:{{.*}} [opencl-use-after-unmap]
  printf("%d\n", *Mapped);

  for (int Round = 0; Round < 2; ++Round) {
    cl_event Done;
    // CHECK-DAG: confirmed: {{.*}}confirm.c:[[@LINE+1]]:{{.*}} [opencl-leak]
    MUST(clEnqueueMarkerWithWaitList(R.Queue, 0, NULL, &Done));
  }
  called(&R);

  cl_event Last;
  // CHECK-DAG: confirmed: {{.*}}confirm.c:[[@LINE+1]]:{{.*}} [opencl-leak]
  MUST(clEnqueueMarkerWithWaitList(R.Queue, 0, NULL, &Last));
  // The first event is lost here. The second, which is only left at the exit, stays hidden.
  MUST(clEnqueueMarkerWithWaitList(R.Queue, 0, NULL, &Last));
  MUST(clReleaseMemObject(Cell));
  closeRig(&R);
  return 0;
}

// CHECK:      cl-lint-run: 4 of 6 static findings confirmed
// CHECK-NEXT: cl-lint-run: 4 findings, and 1 more with --strict;
// CHECK-NEXT: status 1

// JSON:      "staticFindings": [
// JSON:      "check": "opencl-double-release",
// JSON:      "confirmed":
// JSON-SAME: false
// JSON:      "check": "opencl-use-after-unmap",
// JSON:      "confirmed":
// JSON-SAME: true
