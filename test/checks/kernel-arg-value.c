// RUN: %expect kernel-arg-value %s

#include "Inputs/common.h"

// Faults.

void handleItself(cl_mem B) {
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is the handle itself, but clSetKernelArg takes the address of the value{{.*}}[opencl-kernel-arg-value]
}

void numberItself(int N) {
  clSetKernelArg(Kernel, 0, sizeof(int), (void *)(size_t)N);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'N' is a number, but clSetKernelArg takes the address of the value{{.*}}[opencl-kernel-arg-value]
}

void sizeOfData(cl_mem B) {
  clSetKernelArg(Kernel, 0, Size, &B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is a cl_mem, so the size must be sizeof(cl_mem){{.*}}[opencl-kernel-arg-value]
}

void sizeOfElement(cl_mem B) {
  clSetKernelArg(Kernel, 0, sizeof(float), &B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is a cl_mem{{.*}}[opencl-kernel-arg-value]
}

void symbolicSizeOfData(cl_mem B, size_t N) {
  clSetKernelArg(Kernel, 0, N * sizeof(float), &B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is a cl_mem{{.*}}[opencl-kernel-arg-value]
}

void narrowVariable(int N) {
  clSetKernelArg(Kernel, 0, sizeof(cl_ulong), &N);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the size is 8, but 'N' has only 4 bytes{{.*}}[opencl-kernel-arg-value]
}

void wideVariable(size_t N) {
  clSetKernelArg(Kernel, 0, sizeof(int), &N);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the size is 4, but 'N' has 8 bytes{{.*}}[opencl-kernel-arg-value]
}

void doubleAsFloat(double Scale) {
  clSetKernelArg(Kernel, 0, sizeof(float), &Scale);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the size is 4, but 'Scale' has 8 bytes{{.*}}[opencl-kernel-arg-value]
}

void threeFloats(void) {
  float *Color = calloc(3, sizeof(float));
  clSetKernelArg(Kernel, 0, sizeof(cl_float3), Color);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the size is 16, but 'Color' has only 12 bytes{{.*}}[opencl-kernel-arg-value]
}

void hostPointer(void) {
  float *Data = malloc(Size);
  clSetKernelArg(Kernel, 0, sizeof Data, &Data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Data' points to host memory, which a kernel cannot reach{{.*}}[opencl-kernel-arg-value]
}

static void setBuffer(const void *Value) {
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), Value);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the size is 8, but 'Value' has only 4 bytes{{.*}}[opencl-kernel-arg-value]
}

void narrowInCaller(void) {
  cl_uint N = Count;
  setBuffer(&N);
}

void addressOfSvmPointer(void) {
  void *P = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  clSetKernelArgSVMPointer(Kernel, 0, &P);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: '&P' is the address of the pointer, but clSetKernelArgSVMPointer takes the pointer itself{{.*}}[opencl-kernel-arg-value]
}

void bufferAsSvm(cl_mem B) {
  clSetKernelArgSVMPointer(Kernel, 0, B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'B' is a cl_mem, but clSetKernelArgSVMPointer takes it for a pointer to shared memory{{.*}}[opencl-kernel-arg-value]
}

// Legal look-alikes.

void localAndNull(size_t N) {
  clSetKernelArg(Kernel, 0, N * sizeof(float), NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), NULL);
  clSetKernelArg(Kernel, 0, Size, 0);
}

void arrayForVector(void) {
  float Color[4] = {0};
  clSetKernelArg(Kernel, 0, sizeof(cl_float4), Color);
  clSetKernelArg(Kernel, 0, sizeof(cl_float4), &Color[0]);
  clSetKernelArg(Kernel, 0, sizeof Color, &Color);
  clSetKernelArg(Kernel, 0, sizeof(float), Color);
}

void handlesInArray(cl_mem *All, int I) {
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), All);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), All + I);
  clSetKernelArg(Kernel, 0, sizeof(All), &All[I]);
}

void compoundLiteral(void) { clSetKernelArg(Kernel, 0, sizeof(int), &(int){4}); }

struct Bounds {
  int Low, High;
};

void structures(struct Bounds B, cl_float4 V) {
  clSetKernelArg(Kernel, 0, sizeof B, &B);
  clSetKernelArg(Kernel, 0, sizeof(float), &V.s[1]);
  clSetKernelArg(Kernel, 0, sizeof(cl_float3), &V);
}

void unionOfPrecisions(int Double) {
  union {
    float F;
    double D;
  } Value;
  if (Double)
    Value.D = 1;
  else
    Value.F = 1;
  clSetKernelArg(Kernel, 0, Double ? sizeof(double) : sizeof(float), &Value);
}

void chosenTogether(int Double, float F, double D) {
  clSetKernelArg(Kernel, 0, Double ? sizeof D : sizeof F, Double ? (void *)&D : (void *)&F);
}

void table(cl_mem B, int N, char Flag) {
  struct {
    size_t Bytes;
    const void *Value;
  } All[] = {{sizeof B, &B}, {sizeof N, &N}, {sizeof Flag, &Flag}, {Size, NULL}};
  for (cl_uint I = 0; I < 4; ++I)
    clSetKernelArg(Kernel, I, All[I].Bytes, All[I].Value);
}

void packedBytes(const char *Packed) {
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), Packed);
  clSetKernelArg(Kernel, 0, sizeof(int), Packed + 8);
}

void svmPointers(void) {
  int *P = clSVMAlloc(Context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, Size, 0);
  clSetKernelArgSVMPointer(Kernel, 0, P);
  clSetKernelArgSVMPointer(Kernel, 1, &P[4]);
  clSetKernelArgSVMPointer(Kernel, 2, NULL);
}

void systemSvm(void) { clSetKernelArgSVMPointer(Kernel, 0, malloc(Size)); }

void handleInVoidPointer(void) {
  void *Opaque = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), &Opaque);
}

void addressAsNumber(void) {
  cl_ulong Address = (cl_ulong)malloc(Size);
  clSetKernelArg(Kernel, 0, sizeof Address, &Address);
}

void eitherKind(int Local, cl_mem B) {
  clSetKernelArg(Kernel, 0, Local ? Size : sizeof B, Local ? NULL : &B);
}

struct Argument {
  int Kind;
  union {
    cl_mem Buffer;
    cl_int Number;
  } As;
};

void tagged(struct Argument *A) {
  clSetKernelArg(Kernel, 0, A->Kind ? sizeof(cl_mem) : sizeof(cl_int), &A->As);
}

void allMembersOfVector(cl_float4 V) {
  clSetKernelArg(Kernel, 0, sizeof V, V.s);
  clSetKernelArg(Kernel, 0, sizeof V, &V.s[0]);
}
