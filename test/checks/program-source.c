// RUN: %expect program-source %s

#include "Inputs/common.h"

static cl_program create(const char *Text) {
  return clCreateProgramWithSource(Context, 1, &Text, NULL, NULL);
}

// Faults.

cl_program noZero(FILE *F, size_t N) {
  char *Text = malloc(N + 1);
  fread(Text, 1, N, F);
  return clCreateProgramWithSource(Context, 1, (const char **)&Text, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the source has no length, and nothing has put a zero after it{{.*}}[opencl-program-source]
}

static char *readAll(FILE *F) {
  fseek(F, 0, SEEK_END);
  long N = ftell(F);
  rewind(F);
  char *Text = malloc(N);
  if (!Text || fread(Text, 1, N, F) != (size_t)N)
    exit(1);
  return Text;
}
cl_program noZeroFromHelper(FILE *F) {
  const char *Text = readAll(F);
  return clCreateProgramWithSource(Context, 1, &Text, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the source has no length, and nothing has put a zero after it{{.*}}[opencl-program-source]
}

cl_program freedCopy(void) {
  char *Text = malloc(Size);
  strcpy(Text, "kernel void k() {}");
  free(Text);
  return clCreateProgramWithSource(Context, 1, (const char **)&Text, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the source is in memory that no longer exists{{.*}}[opencl-program-source]
}

static const unsigned char Dumped[] = {
    0x6b, 0x65, 0x72, 0x6e, 0x65, 0x6c, 0x20, 0x76, 0x6f, 0x69, 0x64, 0x20, 0x6b, 0x28, 0x67,
    0x6c, 0x6f, 0x62, 0x61, 0x6c, 0x20, 0x69, 0x6e, 0x74, 0x20, 0x2a, 0x56, 0x29, 0x20, 0x7b,
    0x20, 0x2a, 0x56, 0x20, 0x3d, 0x20, 0x31, 0x3b, 0x20, 0x7d, 0x0a};

cl_program dumpedFile(void) {
  const char *Text = (const char *)Dumped;
  return clCreateProgramWithSource(Context, 1, &Text, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the source has no length, and nothing has put a zero after it{{.*}}[opencl-program-source]
}

static const char *generate(int N) {
  char Text[64];
  snprintf(Text, sizeof Text, "kernel void k(global int *V) { *V = %d; }", N);
  const char *Start = Text;
  return Start;
}
cl_program arrayOfReturnedFunction(int N) {
  const char *Text = generate(N);
  return clCreateProgramWithSource(Context, 1, &Text, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the source is in memory that no longer exists{{.*}}[opencl-program-source]
}

void badOptions(cl_program P, cl_program Q, cl_program R) {
  clBuildProgram(P, 0, NULL, "-cl-fast-relaxed-maths", NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: there is no build option '-cl-fast-relaxed-maths'{{.*}}[opencl-program-source]
  clBuildProgram(Q, 0, NULL, "-cl-std=2.0", NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the build option '-cl-std=2.0' names no version{{.*}}[opencl-program-source]
  clCompileProgram(R, 0, NULL, "-w -I", 0, NULL, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the build option '-I' has nothing after it{{.*}}[opencl-program-source]
}

cl_kernel missingSemicolon(void) {
  cl_program P = create("kernel void k(global int *V) { *V = 1 }");
  MUST(clBuildProgram(P, 0, NULL, "", NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program's source does not compile: expected ';' after expression{{.*}}[opencl-program-source]
  return clCreateKernel(P, "k", NULL);
}

cl_kernel missingDefinition(void) {
  cl_program P = create("kernel void k(global int *V) { *V = WIDTH; }");
  MUST(clBuildProgram(P, 0, NULL, "-DHEIGHT=4", NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program's source does not compile: use of undeclared identifier 'WIDTH'{{.*}}[opencl-program-source]
  return clCreateKernel(P, "k", NULL);
}

cl_kernel commentWithoutNewline(void) {
  cl_program P = create("kernel void k(global int *V) { // Stores one."
                        "  *V = 1; }");
  MUST(clBuildProgram(P, 0, NULL, NULL, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program's source does not compile: expected '}'{{.*}}[opencl-program-source]
  return clCreateKernel(P, "k", NULL);
}

cl_program freedFile(FILE *F, size_t N) {
  char *Text = malloc(N);
  size_t Length = fread(Text, 1, N, F);
  free(Text);
  return clCreateProgramWithSource(Context, 1, (const char **)&Text, &Length, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the source is in memory that no longer exists{{.*}}[opencl-program-source]
}

void optionsRunTogether(cl_program P) {
  clBuildProgram(P, 0, NULL, "-cl-mad-enable" "-DN=1", NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the build option '-cl-mad-enable' runs into the next; put a space after it{{.*}}[opencl-program-source]
}

cl_kernel standardOptionsOnly(void) {
  cl_program P = create("kernel void k(global int *V) { *V = LENGTH; }");
  MUST(clBuildProgram(P, 0, NULL, "-w -cl-mad-enable -D N=1", NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program's source does not compile: use of undeclared identifier 'LENGTH'{{.*}}[opencl-program-source]
  return clCreateKernel(P, "k", NULL);
}

void useKernels(cl_program);
void kernelsMadeElsewhere(void) {
  cl_program P = create("kernel void k(global int *V) { *V = DEPTH; }");
  MUST(clBuildProgram(P, 0, NULL, "", NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program's source does not compile: use of undeclared identifier 'DEPTH'{{.*}}[opencl-program-source]
  useKernels(P);
}

// Legal look-alikes.

cl_program zeroStored(FILE *F, size_t N) {
  char *Text = malloc(N + 1);
  Text[fread(Text, 1, N, F)] = 0;
  cl_program P = create(Text);
  free(Text);
  return P;
}

cl_program zeroStoredFirst(FILE *F, size_t N) {
  char *Text = malloc(N + 1);
  Text[N] = 0;
  fread(Text, N, 1, F);
  return create(Text);
}

void cleared(FILE *F, size_t N) {
  char *One = calloc(N + 1, 1), *Two = malloc(N + 1), Three[4096] = "";
  memset(Two, 0, N + 1);
  fread(One, 1, N, F);
  fread(Two, 1, N, F);
  fread(Three, 1, sizeof Three - 1, F);
  const char *Parts[] = {One, Two, Three};
  clCreateProgramWithSource(Context, 3, Parts, NULL, NULL);
}

void withLengths(FILE *F, size_t N) {
  char *Text = malloc(N);
  const char *Parts[] = {"#define N 1\n", Text, (const char *)Dumped};
  size_t Lengths[] = {0, fread(Text, 1, N, F), sizeof Dumped};
  clCreateProgramWithSource(Context, 3, Parts, Lengths, NULL);
}

static const char Closed[] = {0x69, 0x6e, 0x74, 0x20, 0x66, 0x28, 0x29, 0x3b, 0};
cl_program embeddedWithZero(void) { return create(Closed); }

static const char *generateStatic(int N) {
  static char Text[64];
  snprintf(Text, sizeof Text, "kernel void k(global int *V) { *V = %d; }", N);
  return Text;
}
cl_program staticArray(int N) { return create(generateStatic(N)); }

void goodOptions(cl_program P, const char *Folder) {
  char Options[256];
  snprintf(Options, sizeof Options, "-cl-std=CL3.0 -cl-nv-verbose -D N=1 -I %s", Folder);
  clBuildProgram(P, 0, NULL, Options, NULL, NULL);
}

void triesOption(cl_program P) {
  if (clBuildProgram(P, 0, NULL, "-cl-std=2.0", NULL, NULL) != CL_SUCCESS)
    clBuildProgram(P, 0, NULL, "", NULL, NULL);
}

int expectsFailure(void) {
  cl_program P = create("kernel void k() { wrong }");
  return clBuildProgram(P, 0, NULL, "", NULL, NULL) == CL_BUILD_PROGRAM_FAILURE;
}

static cl_kernel build(const char *Text, const char *Options) {
  cl_program P = create(Text);
  MUST(clBuildProgram(P, 0, NULL, Options, NULL, NULL));
  return clCreateKernel(P, "k", NULL);
}
void compiles(const char *Options) {
  build("kernel void k(global int *V) { *V = WIDTH; }", "-D WIDTH=4");
  build("kernel void k(global int *V) { *V = HEIGHT; }", Options);
  build("kernel void k(global uint *V) { *V = amd_bfe(*V, 1u, 2u); }", "");
  build("#include \"unseen.h\"\nkernel void k(global real *V) { *V = ONE; }", "");
  build("#ifdef cl_khr_fp64\n#define T double\n#endif\nkernel void k(global T *V) {}", "");
  build("kernel void k(global int *V) { *V = work_group_reduce_add(1); }", "-cl-std=CL2.0");
  build("kernel void k(global int *V) { *V = sub_group_reduce_add(1); }", "");
  build("kernel void k(global int *V) { *V = get_global_linear_id(); }", "-cl-std=CL3.0");
  build("template <class T> T one() { return 1; } kernel void k() {}", "-cl-std=CLC++");
  build("template <class T> T two() { return 2; } kernel void k() {}", "-x clc++");
  build("kernel void k(global float *V) { *V = M_PI; printf(\"%d\", NULL == V); }", "");
  build("channel int C;\nkernel void k() { write_channel_intel(C, 1); }", "");
  build("kernel void k(global int *V) { *V = SIZE; }", "-D \"SIZE=(1 + 2)\"");
}

void vendorsOption(void) {
  build("kernel void k(global int *V) { *V = LENGTH; }", "-include sizes.h");
}

void folderAppended(cl_program P, const char *Folder) {
  char Options[256] = "-w -I ";
  strcat(Options, Folder);
  clBuildProgram(P, 0, NULL, Options, NULL, NULL);
}
