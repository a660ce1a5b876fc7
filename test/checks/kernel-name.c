// RUN: %expect kernel-name %s

#include "Inputs/kernels.h"

// Faults.

void misspelt(void) {
  cl_program P = programOf("kernel void scale_row(global int *V) {}", NULL);
  clCreateKernel(P, "scale_rows", NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program has no kernel 'scale_rows'; did you mean 'scale_row'?{{.*}}[opencl-kernel-name]
  // CHECK: :[[@LINE-3]]:41: note: 'scale_row' is defined here
}

void wrongCaseAfterEscapes(void) {
  const char *Source = "kernel void first(global int *V) {}\n"
                       "\t/* \"\x41\101\" */ kernel void vecAdd(global int *V) {}\n";
  clCreateKernel(programOf(Source, ""), "vecadd", NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program has no kernel 'vecadd'; did you mean 'vecAdd'?{{.*}}[opencl-kernel-name]
  // CHECK: :[[@LINE-3]]:58: note: 'vecAdd' is defined here
}

void stringified(void) {
#define STRINGIFY(...) #__VA_ARGS__
  // clang-format off
  const char *Source = STRINGIFY(
      int twice(int X) { return 2 * X; }   /* A comment is dropped. */
      kernel   void   doubled(global int *V) { *V = twice(*V); });
  // clang-format on
  clCreateKernel(programOf(Source, NULL), "twice", NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program has no kernel 'twice'; its only kernel is 'doubled'{{.*}}[opencl-kernel-name]
  // CHECK: :[[@LINE-4]]:23: note: 'doubled' is defined here
}

void continuedLines(void) {
  const char *Source = "kernel void \
    spliced(global int *V) {}";
  clCreateKernel(programOf(Source, NULL), "splice", NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program has no kernel 'splice'{{.*}}[opencl-kernel-name]
  // CHECK: :[[@LINE-3]]:5: note: 'spliced' is defined here
}

static cl_kernel create(cl_program P, const char *Name) {
  return clCreateKernel(P, Name, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program has no kernel 'shrink'{{.*}}[opencl-kernel-name]
}
void throughHelper(void) { create(programOf("kernel void grow() {}", NULL), "shrink"); }

void wrongProgram(void) {
  cl_program A = programOf("kernel void blur() {}", NULL);
  cl_program B = programOf("kernel void sharpen() {}", NULL);
  clCreateKernel(B, "sharpen", NULL);
  clCreateKernel(A, "sharpen", NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program has no kernel 'sharpen'{{.*}}[opencl-kernel-name]
}

void compiledOut(void) {
  const char *Source = "kernel void plain() {}\n#ifdef FAST\nkernel void fast() {}\n#endif\n";
  clCreateKernel(programOf(Source, "-DSLOW"), "fast", NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program has no kernel 'fast'{{.*}}[opencl-kernel-name]
}

void countLeavesOutAString(void) {
  const char *Parts[] = {"kernel void one() {}\n", "kernel void two() {}\n"};
  cl_program P = clCreateProgramWithSource(Context, 1, Parts, NULL, NULL);
  clBuildProgram(P, 0, NULL, NULL, NULL, NULL);
  clCreateKernel(P, "two", NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program has no kernel 'two'{{.*}}[opencl-kernel-name]
}

void tableOfNames(cl_kernel *All) {
  const char *Names[] = {"pack", "unpak"};
  cl_program P = programOf("kernel void pack() {} kernel void unpack() {}", NULL);
  for (int I = 0; I < 2; ++I)
    All[I] = clCreateKernel(P, Names[I], NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program has no kernel 'unpak'{{.*}}[opencl-kernel-name]
}

// Legal look-alikes.

void namedByMacro(void) {
  const char *Source = "#define MAKE(T) kernel void add_##T(global T *V) {}\nMAKE(int) MAKE(float)";
  clCreateKernel(programOf(Source, NULL), "add_float", NULL);
}

void namedByOption(void) {
  clCreateKernel(programOf("kernel void NAME() {}", "-D NAME=chosen"), "chosen", NULL);
  clCreateKernel(programOf("kernel void NAME() {}", AnyOptions), "chosen", NULL);
}

void switchedOn(void) {
  const char *Source = "kernel void plain() {}\n#ifdef FAST\nkernel void fast() {}\n#endif\n";
  clCreateKernel(programOf(Source, "-DFAST"), "fast", NULL);
  clCreateKernel(programOf(Source, AnyOptions), "fast", NULL);
}

void dependsOnDevice(void) {
  const char *Source = "kernel void a() {}\n#ifdef cl_amd_fp64\nkernel void wide() {}\n#endif\n";
  clCreateKernel(programOf(Source, NULL), "wide", NULL);
}

void dependsOnDriversMacro(void) {
  const char *Source = "kernel void a() {}\n#ifdef ENDIAN_X\n#elif __NV_CL_C_VERSION\n"
                       "kernel void warp() {}\n#endif\n";
  clCreateKernel(programOf(Source, NULL), "warp", NULL);
}

void unseenInclude(void) {
  clCreateKernel(programOf("#include \"made.h\"\nkernel void a() {}", NULL), "made", NULL);
}

void unknownPart(const char *More) {
  const char *Parts[] = {"kernel void a() {}\n", More};
  cl_program P = clCreateProgramWithSource(Context, 2, Parts, NULL, NULL);
  clBuildProgram(P, 0, NULL, NULL, NULL, NULL);
  clCreateKernel(P, "more", NULL);
}

void joined(void) {
  char Source[128] = "kernel void a() {}\n";
  strcat(Source, "kernel void b");
  sprintf(Source + strlen(Source), "%d() {}", 4);
  clCreateKernel(programOf(Source, NULL), "b4", NULL);
}

void patchedName(int Pass) {
  char Name[] = "passX";
  Name[4] = '0' + Pass;
  clCreateKernel(programOf("kernel void pass0() {} kernel void pass1() {}", NULL), Name, NULL);
}

void substitute(char *Text);
void patchedByUnseenCode(void) {
  char Source[64] = "kernel void op_TYPE() {}";
  substitute(Source);
  clCreateKernel(programOf(Source, NULL), "op_int", NULL);
}

void linked(cl_program Library) {
  const char *Source = "kernel void a() {}";
  cl_program Parts[] = {clCreateProgramWithSource(Context, 1, &Source, NULL, NULL), Library};
  clCompileProgram(Parts[0], 0, NULL, NULL, 0, NULL, NULL, NULL, NULL);
  cl_program P = clLinkProgram(Context, 0, NULL, NULL, 2, Parts, NULL, NULL, NULL);
  clCreateKernel(P, "fromLibrary", NULL);
}

void binary(const unsigned char *Bytes, size_t Length) {
  cl_program P = clCreateProgramWithBinary(Context, 1, &Device, &Length, &Bytes, NULL, NULL);
  clBuildProgram(P, 0, NULL, NULL, NULL, NULL);
  clCreateKernel(P, "stored", NULL);
}

cl_kernel probes(void) {
  cl_int Status;
  cl_program P = programOf("kernel void basic() {}", NULL);
  cl_kernel K = clCreateKernel(P, "tuned", &Status);
  if (Status == CL_INVALID_KERNEL_NAME)
    K = clCreateKernel(P, "basic", &Status);
  return K;
}

cl_kernel fallsBack(void) {
  cl_program P = programOf("kernel void basic() {}", NULL);
  cl_kernel K = clCreateKernel(P, "tuned", NULL);
  if (!K)
    K = clCreateKernel(P, "basic", NULL);
  return K;
}

void chosenTogether(int Wide) {
  cl_program P = programOf(Wide ? "kernel void f64() {}" : "kernel void f32() {}", NULL);
  clCreateKernel(P, Wide ? "f64" : "f32", NULL);
}

void rebuiltWithOtherOptions(void) {
  cl_program P = programOf("kernel void NAME() {}", "-DNAME=early");
  clBuildProgram(P, 0, NULL, "-DNAME=late", NULL, NULL);
  clCreateKernel(P, "late", NULL);
}

void doesNotParse(void) {
  clCreateKernel(programOf("kernel void a() {} vendor_word { kernel void b(", NULL), "b", NULL);
  clCreateKernel(programOf("", NULL), "b", NULL);
}

struct cache {
  int IsFresh;
};
void refresh(struct cache *);

// Whether the cache is fresh is lost to the analysis, so the fault has to hold either way.
void asksCachedProgram(struct cache *Cache, const unsigned char *Bytes, size_t Length) {
  if (!Cache->IsFresh)
    refresh(Cache);
  cl_program P = Cache->IsFresh
                     ? clCreateProgramWithBinary(Context, 1, &Device, &Length, &Bytes, NULL, NULL)
                     : programOf("kernel void blur(global int *V) {}", NULL);
  clCreateKernel(P, "blur", NULL);
  clCreateKernel(P, "blurr", NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program has no kernel 'blurr'
}
