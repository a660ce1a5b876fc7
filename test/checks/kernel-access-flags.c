// RUN: %expect kernel-access-flags %s

#include "Inputs/kernels.h"

// Faults.

void flag(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("kernel void k(global int *V) {"
                         "  if (get_global_id(0) == 7) *V = 1; }");
  SET(K, 0, M);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'M' is CL_MEM_READ_ONLY, but 'k' writes it through 'V'{{.*}}[opencl-kernel-access-flags]
  // CHECK: :[[@LINE-3]]:56: note: the kernel writes it here
}

void afterBoundTest(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("kernel void k(global int *V, int N) {"
                         "  int I = get_global_id(0); if (I >= N) return; V[I] = 0; }");
  SET(K, 0, M);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'M' is CL_MEM_READ_ONLY, but 'k' writes it through 'V'{{.*}}[opencl-kernel-access-flags]
  // CHECK: :[[@LINE-3]]:75: note: the kernel writes it here
}

void accumulates(void) {
  cl_mem M = bufferOf(CL_MEM_WRITE_ONLY);
  cl_kernel K = kernelOf("kernel void k(global int *V) { V[0] |= 1; }");
  SET(K, 0, M);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'M' is CL_MEM_WRITE_ONLY, but 'k' reads it through 'V'{{.*}}[opencl-kernel-access-flags]
  // CHECK: :[[@LINE-3]]:58: note: the kernel reads it here
}

void throughHelper(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("void put(global int *To) { To[2] = 0; }"
                         "kernel void k(global int *V) {"
                         "  put(V + 1); }");
  SET(K, 0, M);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'M' is CL_MEM_READ_ONLY, but 'k' writes it through 'V'{{.*}}[opencl-kernel-access-flags]
  // CHECK: :[[@LINE-5]]:54: note: the kernel writes it here
}

void throughCursor(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("kernel void k(global int *V) {"
                         "  global char *P = (global char *)&V[4]; *P++ = 0; }");
  SET(K, 0, M);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'M' is CL_MEM_READ_ONLY, but 'k' writes it through 'V'{{.*}}[opencl-kernel-access-flags]
  // CHECK: :[[@LINE-3]]:68: note: the kernel writes it here
}

void atomicOnReadOnly(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("kernel void k(global int *V) { atomic_inc(V); }");
  SET(K, 0, M);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'M' is CL_MEM_READ_ONLY, but 'k' writes it through 'V'{{.*}}[opencl-kernel-access-flags]
  // CHECK: :[[@LINE-3]]:58: note: the kernel writes it here
}

void atomicOnWriteOnly(void) {
  cl_mem M = bufferOf(CL_MEM_WRITE_ONLY);
  cl_kernel K = kernelOf("kernel void k(global int *V) { atomic_add(&V[1], 2); }");
  SET(K, 0, M);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'M' is CL_MEM_WRITE_ONLY, but 'k' reads it through 'V'{{.*}}[opencl-kernel-access-flags]
}

void vectorStore(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("kernel void k(global int *V) { vstore4((int4)0, 0, V); }");
  SET(K, 0, M);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'M' is CL_MEM_READ_ONLY, but 'k' writes it through 'V'{{.*}}[opencl-kernel-access-flags]
  // CHECK: :[[@LINE-3]]:58: note: the kernel writes it here
}

void vectorLoad(void) {
  cl_mem M = bufferOf(CL_MEM_WRITE_ONLY);
  cl_kernel K = kernelOf("kernel void k(global int *V, global int *Out) {"
                         "  vstore4(vload4(0, V), 0, Out); }");
  SET(K, 0, M);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'M' is CL_MEM_WRITE_ONLY, but 'k' reads it through 'V'{{.*}}[opencl-kernel-access-flags]
  // CHECK: :[[@LINE-3]]:37: note: the kernel reads it here
}

void component(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("kernel void k(global int4 *V) { V[0].xy = 0; }");
  SET(K, 0, M);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'M' is CL_MEM_READ_ONLY, but 'k' writes it through 'V'{{.*}}[opencl-kernel-access-flags]
}

void inMacro(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("#define CLEAR(P) P[0] = 0\n"
                         "kernel void k(global int *V) {"
                         "  CLEAR(V); }");
  SET(K, 0, M);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'M' is CL_MEM_READ_ONLY, but 'k' writes it through 'V'{{.*}}[opencl-kernel-access-flags]
}

void image(void) {
  cl_mem M = clCreateImage(Context, CL_MEM_READ_ONLY, &Format, &Shape, NULL, NULL);
  cl_kernel K = kernelOf("kernel void k(write_only image2d_t V) {"
                         "  write_imagei(V, (int2)0, (int4)0); }");
  SET(K, 0, M);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'M' is CL_MEM_READ_ONLY, but 'k' writes it through 'V'{{.*}}[opencl-kernel-access-flags]
  // CHECK: :[[@LINE-3]]:29: note: the kernel writes it here
}

void switchedOnByKnownOption(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K =
      kernelWith("-DMARK", "kernel void k(global int *V) { \n#ifdef MARK\n*V = 1;\n#endif\n }");
  SET(K, 0, M);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'M' is CL_MEM_READ_ONLY, but 'k' writes it through 'V'{{.*}}[opencl-kernel-access-flags]
}

static void bind(cl_kernel K, cl_mem Out) {
  SET(K, 0, Out);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Out' is CL_MEM_READ_ONLY, but 'k' writes it{{.*}}[opencl-kernel-access-flags]
}
void acrossFunctions(void) {
  bind(kernelOf("kernel void k(global int *V) { *V = 1; }"), bufferOf(CL_MEM_READ_ONLY));
}

void inheritedBySubBuffer(void) {
  cl_buffer_region Part = {0, 16};
  cl_mem Whole = bufferOf(CL_MEM_READ_ONLY);
  cl_mem M = clCreateSubBuffer(Whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &Part, NULL);
  SET(kernelOf("kernel void k(global int *V) { *V = 1; }"), 0, M);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'M' is CL_MEM_READ_ONLY, but 'k' writes it{{.*}}[opencl-kernel-access-flags]
}

void swappedEachRound(void) {
  cl_mem In = bufferOf(CL_MEM_READ_ONLY), Out = bufferOf(CL_MEM_READ_WRITE);
  cl_kernel K = kernelOf("kernel void k(global int *A, global int *B) { *B = *A; }");
  for (int I = 0; I < 10; ++I) {
    SET(K, 0, In);
    SET(K, 1, Out);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Out' is CL_MEM_READ_ONLY, but 'k' writes it{{.*}}[opencl-kernel-access-flags]
    LAUNCH(K);
    cl_mem Last = In;
    In = Out;
    Out = Last;
  }
}

void sharedMemory(void) {
  int *Block = clSVMAlloc(Context, CL_MEM_READ_ONLY, Size, 0);
  clSetKernelArgSVMPointer(kernelOf("kernel void k(global int *V) { *V = 1; }"), 0, Block);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Block' is CL_MEM_READ_ONLY, but 'k' writes it{{.*}}[opencl-kernel-access-flags]
}

// Legal look-alikes.

void notConstButOnlyRead(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("kernel void k(global int *V, global int *Out) {"
                         "  V += 2; int X = *V++; X++; *Out = X; }");
  SET(K, 0, M);
}

void plainStores(void) {
  cl_mem M = bufferOf(CL_MEM_WRITE_ONLY);
  cl_kernel K = kernelOf("kernel void k(global int *V) {"
                         "  int X = V[0] = 1; V[1] = V[2] = sizeof(V[3]) + X; }");
  SET(K, 0, M);
}

void addressOnly(void) {
  cl_mem M = bufferOf(CL_MEM_WRITE_ONLY);
  cl_kernel K = kernelOf("kernel void k(global int *V) {"
                         "  global int *P = &V[3]; (&*P)[1] = 0; prefetch(V, 4); }");
  SET(K, 0, M);
}

void storeToComponent(void) {
  cl_mem M = bufferOf(CL_MEM_WRITE_ONLY);
  cl_kernel K = kernelOf("kernel void k(global int4 *V) {"
                         "  V[0].x = 0; V[1].lo.y = 1; V[2][1] = 0; }");
  SET(K, 0, M);
}

void storeToMember(void) {
  cl_mem M = bufferOf(CL_MEM_WRITE_ONLY);
  cl_kernel K = kernelOf("struct S { int A[2], B; };"
                         "kernel void k(global struct S *V) {"
                         "  V->A[1] = 0; V[1].B = 0; }");
  SET(K, 0, M);
}

void usedAsIndex(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("kernel void k(global int *V, global int *Out) {"
                         "  Out[V[0]]++; atomic_inc(Out + *V); }");
  SET(K, 0, M);
}

void compiledOut(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("kernel void k(global int *V) {"
                         "  \n#ifdef MARK\n*V = 1;\n#endif\n if (0) *V = 2; }");
  SET(K, 0, M);
}

void switchedByUnknownOption(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelWith(AnyOptions, "kernel void k(global int *V) {"
                                       "  \n#ifndef LEAN\n*V = 1;\n#endif\n }");
  SET(K, 0, M);
}

void switchedByArgument(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("kernel void k(global int *V, int N) { if (N) *V = 1; }");
  SET(K, 0, M);
}

void returnsByArgument(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("kernel void k(global int *V, int N) { if (!N) return; *V = 1; }");
  SET(K, 0, M);
}

void switchedByField(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("struct S { int Save; };"
                         "kernel void k(global int *V, struct S P) {"
                         "  if (P.Save) *V = 1; }");
  SET(K, 0, M);
}

void switchedByConstantBlock(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("struct S { int Save; };"
                         "kernel void k(global int *V, constant struct S *P) {"
                         "  if (P->Save) *V = 1; }");
  SET(K, 0, M);
}

void constantGivenToHelper(void) {
  cl_mem M = bufferOf(CL_MEM_WRITE_ONLY);
  cl_kernel K = kernelOf("void put(global int *P, bool Add) { if (Add) *P += 1; else *P = 1; }"
                         "kernel void k(global int *V) {"
                         "  put(V, false); }");
  SET(K, 0, M);
}

void pointerReused(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("kernel void k(global int *V, global int *Out) {"
                         "  global int *P = V; int X = *P; P = Out; *P = X; }");
  SET(K, 0, M);
}

void parameterReassigned(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("kernel void k(global int *V, global int *Out) {"
                         "  int X = *V; V = Out; *V = X; }");
  SET(K, 0, M);
}

void helperSharedWithOutput(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("void copy(global int *To, global int *From) { *To = *From; }"
                         "kernel void k(global int *V, global int *Out) {"
                         "  copy(Out, V); copy(Out + 1, Out); }");
  SET(K, 0, M);
}

void helperReturnsOtherPointer(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("global int *slot(global int *P, global int *At) { return P + *At; }"
                         "kernel void k(global int *V, global int *Out) {"
                         "  *slot(Out, V) = 1; }");
  SET(K, 0, M);
}

void copiedToLocal(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("kernel void k(global int *V) {"
                         "  local int T[8]; async_work_group_copy(T, V, 8, 0); }");
  SET(K, 0, M);
}

void sizeOfImage(void) {
  cl_mem M = clCreateImage(Context, CL_MEM_WRITE_ONLY, &Format, &Shape, NULL, NULL);
  cl_kernel K = kernelOf("kernel void k(write_only image2d_t V) {"
                         "  write_imagei(V, get_image_dim(V) - 1, (int4)0); }");
  SET(K, 0, M);
}

void flagsChosenWithKernel(int InPlace) {
  cl_mem M = bufferOf(InPlace ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY);
  cl_kernel K = kernelOf("kernel void k(global int *In, global int *Out) { *Out = *In; }");
  cl_mem Out = InPlace ? M : bufferOf(CL_MEM_WRITE_ONLY);
  SET(K, 0, M);
  SET(K, 1, Out);
}

void hostAndCommandsAreFree(int *Data) {
  cl_mem In = bufferOf(CL_MEM_READ_ONLY), Out = bufferOf(CL_MEM_WRITE_ONLY);
  clEnqueueFillBuffer(Queue, Out, Data, 4, 0, Size, 0, NULL, NULL);
  clEnqueueCopyBuffer(Queue, Out, In, 0, 0, Size, 0, NULL, NULL);
  SET(Kernel, 0, In);
}

void switchedByConstantVariable(void) {
  cl_mem M = bufferOf(CL_MEM_READ_ONLY);
  SET(kernelOf("constant float Beta = 0; kernel void k(global int *V) { if (Beta != 0) *V = 1; }"),
      0, M);
}
