// RUN: %expect kernel-signature %s

#include "Inputs/kernels.h"

// Faults.

void pastTheEnd(cl_mem M, int N) {
  cl_kernel K = kernelOf("kernel void k(global int *V) {}");
  SET(K, 0, M);
  SET(K, 1, N);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' has 1 parameter, so there is no argument 1{{.*}}[opencl-kernel-signature]
  // CHECK: :[[@LINE-4]]:39: note: the kernel is defined here
}

void countedIndex(cl_mem M, int N) {
  cl_kernel K = kernelOf("kernel void k(global int *V, int N) {}");
  cl_uint Index = 0;
  clSetKernelArg(K, Index++, sizeof(M), &M);
  clSetKernelArg(K, Index++, sizeof(N), &N);
  clSetKernelArg(K, Index++, sizeof(N), &N);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' has 2 parameters, so there is no argument 2{{.*}}[opencl-kernel-signature]
}

#include <stdarg.h>
static void setAll(cl_kernel K, int Number, ...) {
  va_list List;
  va_start(List, Number);
  for (int I = 0; I < Number; ++I) {
    size_t Bytes = va_arg(List, size_t);
    clSetKernelArg(K, I, Bytes, va_arg(List, void *));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 1 of 'k', 'F', is a 'float' of 4 bytes, but the size is 8{{.*}}[opencl-kernel-signature]
  }
  va_end(List);
}
void variadicHelper(cl_mem M, double F) {
  setAll(kernelOf("kernel void k(global int *V, float F) {}"), 2, sizeof(M), &M, sizeof(F), &F);
}

void sizeTypeForInt(size_t N) {
  cl_kernel K = kernelOf("kernel void k(global int *V,\n"
                         "              const int Length) {}");
  SET(K, 1, N);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 1 of 'k', 'Length', is {{an?}} 'int' of 4 bytes, but the size is 8{{.*}}[opencl-kernel-signature]
  // CHECK: :[[@LINE-3]]:51: note: declared here
}

void intForLong(int N) {
  SET(kernelOf("kernel void k(long N) {}"), 0, N);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 0 of 'k', 'N', is a 'long' of 8 bytes, but the size is 4{{.*}}[opencl-kernel-signature]
}

void threeFloats(void) {
  float At[3] = {1, 2, 3};
  clSetKernelArg(kernelOf("kernel void k(float3 At) {}"), 0, sizeof(At), At);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 0 of 'k', 'At', is a 'float3' of 16 bytes, but the size is 12{{.*}}[opencl-kernel-signature]
}

void otherLayout(void) {
  struct {
    float Mass, At[4];
  } Body = {0};
  cl_kernel K = kernelOf("typedef struct { float M; float4 At; } Body; kernel void k(Body B) {}");
  SET(K, 0, Body);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 0 of 'k', 'B', is a 'Body' of 32 bytes, but the size is 20{{.*}}[opencl-kernel-signature]
}

void intForFloat(int N) {
  SET(kernelOf("kernel void k(float F) {}"), 0, N);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 0 of 'k', 'F', is a 'float', but 'N' is an integer{{.*}}[opencl-kernel-signature]
}

void floatForInt(float F) {
  SET(kernelOf("kernel void k(uint N) {}"), 0, F);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 0 of 'k', 'N', is a 'uint', but 'F' is a floating-point number{{.*}}[opencl-kernel-signature]
}

void swapped(cl_mem M, int N) {
  cl_kernel K = kernelOf("kernel void k(int N, global int *V) {}");
  SET(K, 0, M);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 0 of 'k', 'N', is a value, but 'M' is a buffer{{.*}}[opencl-kernel-signature]
  SET(K, 1, N);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 1 of 'k', 'V', is a buffer, but 'N' is a value{{.*}}[opencl-kernel-signature]
}

void localAndGlobal(cl_mem M) {
  cl_kernel K = kernelOf("kernel void k(local int *Tile, global int *V, int N) {}");
  SET(K, 0, M);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 0 of 'k', 'Tile', is local memory, but is given 'M'{{.*}}[opencl-kernel-signature]
  clSetKernelArg(K, 1, Size, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 1 of 'k', 'V', is a buffer, but is given no value{{.*}}[opencl-kernel-signature]
  clSetKernelArg(K, 2, sizeof(int), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 2 of 'k', 'N', is a value, but is given no value{{.*}}[opencl-kernel-signature]
}

void bufferForImage(void) {
  cl_mem M = bufferOf(0);
  SET(kernelOf("kernel void k(read_only image2d_t In) {}"), 0, M);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 0 of 'k', 'In', is an image, but 'M' is a buffer{{.*}}[opencl-kernel-signature]
}

void typeFromOption(float F) {
  SET(kernelWith("-DREAL=double", "kernel void k(REAL F) {}"), 0, F);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 0 of 'k', 'F', is a 'double' of 8 bytes, but the size is 4{{.*}}[opencl-kernel-signature]
}

void tableOfArguments(cl_mem M, short N) {
  cl_kernel K = kernelOf("kernel void k(global int *V, int N) {}");
  struct {
    size_t Bytes;
    void *At;
  } All[] = {{sizeof(M), &M}, {sizeof(N), &N}};
  for (int I = 0; I < 2; ++I)
    clSetKernelArg(K, I, All[I].Bytes, All[I].At);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 1 of 'k', 'N', is {{an?}} 'int' of 4 bytes, but the size is 2{{.*}}[opencl-kernel-signature]
}

void ofAClone(double F) {
  SET(clCloneKernel(kernelOf("kernel void k(float F) {}"), NULL), 0, F);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 0 of 'k', 'F', is a 'float' of 4 bytes{{.*}}[opencl-kernel-signature]
}

// Legal look-alikes.

void matchingTypes(cl_float3 A, cl_float4 B, int C, cl_long D, cl_half E, cl_bool F, cl_sampler G) {
  cl_kernel K = kernelOf("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                         "kernel void k(float3 A, float3 B, uint C, long D, half E, int F,"
                         "              sampler_t G) {}");
  SET(K, 0, A);
  SET(K, 1, B);
  SET(K, 2, C);
  SET(K, 3, D);
  SET(K, 4, E);
  SET(K, 5, F);
  SET(K, 6, G);
}

void vectorsFromArrays(void) {
  float At[4] = {1, 2, 3, 4};
  int Sides[2] = {8, 8};
  unsigned Colour = 0xff00ff00;
  cl_kernel K = kernelOf("kernel void k(float4 At, int2 Sides, uchar4 Colour) {}");
  clSetKernelArg(K, 0, sizeof(At), At);
  clSetKernelArg(K, 1, 2 * sizeof(int), &Sides[0]);
  SET(K, 2, Colour);
}

void structures(void) {
  struct {
    cl_float Mass;
    cl_float4 At;
  } Body = {0};
  struct __attribute__((packed)) {
    char Tag;
    int N;
  } Tight = {0};
  cl_kernel K = kernelOf("struct B { float M; float4 At; };\n"
                         "#pragma pack(1)\nstruct T { char Tag; int N; };\n"
                         "kernel void k(struct B Body, struct T Tight) {}");
  SET(K, 0, Body);
  SET(K, 1, Tight);
}

void nullBuffers(void) {
  cl_mem None = NULL;
  cl_kernel K = kernelOf("kernel void k(global int *A, constant int *B) {}");
  clSetKernelArg(K, 0, sizeof(cl_mem), NULL);
  SET(K, 1, None);
}

void nullBufferFromPlainPointer(void) {
  void *None = NULL;
  SET(kernelOf("kernel void k(global int *A) {}"), 0, None);
}

void localMemory(size_t Bytes, const void *Value) {
  cl_kernel K = kernelOf("kernel void k(local int *A, __local float B[], local int *C) {}");
  clSetKernelArg(K, 0, Bytes, NULL);
  clSetKernelArg(K, 1, 8, 0);
  clSetKernelArg(K, 2, Bytes, Value);
}

void bytesOfAFloat(float F) {
  char Bytes[4];
  memcpy(Bytes, &F, 4);
  clSetKernelArg(kernelOf("kernel void k(float F) {}"), 0, 4, Bytes);
}

void unionOfValues(float F) {
  union {
    int I;
    float F;
    double D;
  } Value;
  Value.F = F;
  clSetKernelArg(kernelOf("kernel void k(float F) {}"), 0, sizeof(float), &Value);
}

void zeroIsZero(void) {
  int Zero = 0;
  SET(kernelOf("kernel void k(float F) {}"), 0, Zero);
}

void precisionChosenTogether(int Wide, float F, double D) {
  cl_kernel K = kernelWith(Wide ? "-DREAL=double" : "-DREAL=float", "kernel void k(REAL X) {}");
  if (Wide)
    SET(K, 0, D);
  else
    SET(K, 0, F);
}

void unknownOptions(double D, int N) {
  cl_kernel K = kernelWith(AnyOptions, "#ifdef WIDE\ntypedef double real;\n"
                                       "#else\ntypedef float real;\n#endif\n"
                                       "kernel void k(real X\n#ifdef MORE\n, int N\n#endif\n) {}");
  SET(K, 0, D);
  SET(K, 1, N);
}

void defaultOfAnOption(double D) {
  const char *Source = "#ifndef REAL\n#define REAL float\n#endif\nkernel void k(REAL X) {}";
  SET(kernelWith(AnyOptions, Source), 0, D);
}

void typeOfTheDevice(float F) {
  const char *Source =
      "#ifdef cl_khr_fp64\ntypedef double real;\n#else\ntypedef float real;\n#endif\n"
      "typedef struct { real X; } Box; kernel void k(real X, Box B) {}";
  cl_kernel K = kernelOf(Source);
  SET(K, 0, F);
  SET(K, 1, F);
}

void spaceFromOption(void) {
  const char *Source = "#ifdef SHARE\n#define SPACE local\n#else\n#define SPACE global\n#endif\n"
                       "kernel void k(SPACE int *V) {}";
  clSetKernelArg(kernelWith(AnyOptions, Source), 0, Size, NULL);
}

void sharedMemory(void) {
  int *Block = clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
  clSetKernelArgSVMPointer(kernelOf("kernel void k(global int *V) {}"), 0, Block + 4);
}

void imagesAndUnknownObjects(cl_mem Any) {
  cl_mem Image = clCreateImage(Context, 0, &Format, &Shape, NULL, NULL);
  cl_mem Shared = clCreateImage2D(Context, 0, &Format, 8, 8, 0, NULL, NULL);
  cl_kernel K = kernelOf("kernel void k(image2d_t A, image2d_t B, image2d_t C) {}");
  SET(K, 0, Image);
  SET(K, 1, Shared);
  SET(K, 2, Any);
}

#include <CL/cl_gl.h>
void sharedTextures(void) {
  cl_mem Texture = clCreateFromGLTexture(Context, 0, 0xde1, 0, 1, NULL);
  cl_mem Render = clCreateFromGLRenderbuffer(Context, 0, 1, NULL);
  cl_mem Old = clCreateFromGLTexture2D(Context, 0, 0xde1, 0, 1, NULL);
  cl_mem Vertices = clCreateFromGLBuffer(Context, 0, 1, NULL);
  cl_kernel K = kernelOf("kernel void k(image2d_t A, image2d_t B, image2d_t C, global int *D) {}");
  SET(K, 0, Texture);
  SET(K, 1, Render);
  SET(K, 2, Old);
  SET(K, 3, Vertices);
}

void pipes(void) {
  cl_mem Pipe = clCreatePipe(Context, 0, 4, 16, NULL, NULL);
  cl_kernel K = kernelWith("-cl-std=CL2.0", "kernel void k(read_only pipe int P, queue_t Q) {}");
  SET(K, 0, Pipe);
  SET(K, 1, Queue);
}

void kernelAndArgumentsChosenTogether(int Mode, cl_mem M, int N) {
  cl_program P = programOf("kernel void a(global int *V) {} kernel void b(int N, int M) {}", NULL);
  cl_kernel K = clCreateKernel(P, Mode == 2 ? "a" : "b", NULL);
  switch (Mode) {
  case 2:
    SET(K, 0, M);
    break;
  default:
    SET(K, 0, N);
    SET(K, 1, N);
  }
}

void laterOptionWins(double D) {
  SET(kernelWith("-DT=float -UT -DT=double", "kernel void k(T X) {}"), 0, D);
}

void optionAppendedOnSomePaths(int Wide, float F, double D) {
  char Options[64] = "-cl-mad-enable";
  if (Wide)
    strcat(Options, " -DWIDE");
  cl_kernel K =
      kernelWith(Options, "#ifdef WIDE\n#define T double\n#else\n#define T float\n#endif\n"
                          "kernel void k(T X) {}");
  clSetKernelArg(K, 0, Wide ? sizeof(D) : sizeof(F), Wide ? (void *)&D : (void *)&F);
}

void lengthFromUnknownOption(void) {
  struct {
    float Taps[5];
  } Filter = {0};
  SET(kernelWith(AnyOptions, "struct F { float Taps[TAPS]; }; kernel void k(struct F X) {}"), 0,
      Filter);
}

void sameNameInUnknownProgram(cl_program P, float F) {
  programOf("kernel void twin(long N) {}", NULL);
  programOf("kernel void twin(float F) {}", NULL);
  SET(clCreateKernel(P, "twin", NULL), 0, F);
}
