// A finding and its notes have the file, the line and the call stack, whatever the build.
//
// DEFINE: %{check} = FileCheck %s --implicit-check-not=warning: --implicit-check-not=libOpenCL
// RUN: %compile -o %t && not %run %t 2>&1 | %{check}
// RUN: %compile -O2 -no-pie -gdwarf-4 -o %t && not %run %t 2>&1 | %{check}
// RUN: clang -g %s -lOpenCL -o %t && not %run %t 2>&1 | %{check}
// RUN: clang -g -O2 %s -lOpenCL -o %t && not %run %t 2>&1 | %{check}
//
// In a library that is loaded by a relative path, and closed before the end.
// RUN: rm -rf %t.dir && mkdir %t.dir && cd %t.dir
// RUN: %compile -shared -fPIC -o plugin.so
// RUN: cc -g %S/Inputs/load.c -o load
// RUN: not %run ./load ./plugin.so 2>&1 | %{check} --check-prefixes=CHECK,PLUGIN
//
// RUN: cc %s -lOpenCL -o bare
// RUN: not %run ./bare 2>&1 | FileCheck %s --check-prefix=BARE
// BARE:      {{^}}bare+0x{{[0-9a-f]+}}: warning: a mapped region is read after it was unmapped
// BARE-NEXT: #0 first at bare+0x
// BARE-NEXT: #1 look at bare+0x
// BARE-NEXT: #2 main at bare+0x
// BARE:      cl-lint-run: build the program with -g to get files and lines

#include "../runtime/Inputs/rig.h"

// CHECK:      stacks.c:[[@LINE+4]]:{{[0-9]+}}: warning: a mapped region is read after it was
// CHECK-NEXT: [[@LINE+3]] | static inline cl_int first(
// CHECK-NEXT: | ^
// CHECK-NEXT: #0 first at {{.*}}stacks.c:[[@LINE+1]]:
static inline cl_int first(const volatile cl_int *Values) { return *Values; }

// CHECK-NEXT: #1 look at {{.*}}stacks.c:[[@LINE+1]]:
__attribute__((noinline)) static void look(const cl_int *Values) { EXPECT(first(Values), 7); }

int main(void) {
  Rig R;
  openRig(&R);
  cl_mem Cell = createCell(&R, 7);
  for (volatile int Round = 0; Round < 100; ++Round) {
    cl_int *Mapped = mapInts(&R, Cell, CL_MAP_READ, 0, 1);
    unmap(&R, Cell, Mapped);
    look(Mapped);
    // CHECK-NEXT:  #2 main at {{.*}}stacks.c:[[@LINE-1]]:
    // PLUGIN-NEXT: #3 main at {{.*}}load.c:
    // CHECK-NEXT:  rig.h:{{[0-9:]+}} note: mapped here
    // CHECK:       #0 mapInts at {{.*}}rig.h:
    // CHECK-NEXT:  #1 main at {{.*}}stacks.c:[[@LINE-7]]:
    // CHECK:       rig.h:{{[0-9:]+}} note: unmapped here
    // CHECK:       #0 unmap at {{.*}}rig.h:
    // CHECK-NEXT:  #1 main at {{.*}}stacks.c:[[@LINE-9]]:
  }
  // CHECK:      cl-lint-run: {{.*}}stacks.c:{{[0-9:]+}} opencl-use-after-unmap was seen 100 times
  // CHECK-NEXT: cl-lint-run: 1 finding; {{[0-9]+}} OpenCL calls checked
  MUST(clReleaseMemObject(Cell));
  closeRig(&R);
  return 0;
}
