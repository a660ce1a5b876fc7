// RUN: %expect invalid-argument %s

#include "Inputs/common.h"

void CL_CALLBACK built(cl_program, void *);

// Faults.

void neverAllocated(cl_mem B) {
  int *Result = NULL;
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Result, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Result' is null, but clEnqueueReadBuffer needs the destination{{.*}}[opencl-invalid-argument]
}

void neverAllocatedSymbolic(cl_mem B, size_t N) {
  int *Result = NULL;
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, N * sizeof(int), Result, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Result' is null, but clEnqueueReadBuffer needs the destination{{.*}}[opencl-invalid-argument]
}

void zeroForPattern(cl_mem B) {
  clEnqueueFillBuffer(Queue, B, 0, sizeof(int), 0, Size, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the pattern is null, but clEnqueueFillBuffer needs it{{.*}}[opencl-invalid-argument]
}

void nullOrigin(cl_mem I, void *P) {
  clEnqueueReadImage(Queue, I, CL_TRUE, NULL, Region, 0, 0, P, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: an origin is null, but clEnqueueReadImage needs it{{.*}}[opencl-invalid-argument]
}

void *noRowPitch(cl_mem I) {
  return clEnqueueMapImage(Queue, I, CL_TRUE, CL_MAP_READ, Origin, Region, NULL, NULL,
                           0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-2]]:{{[0-9]+}}: warning: the place for the row pitch is null, but clEnqueueMapImage needs it{{.*}}[opencl-invalid-argument]
}

void nullHandle(cl_event *Done) {
  clEnqueueMarkerWithWaitList(NULL, 0, NULL, Done);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueMarkerWithWaitList is given NULL where it needs a cl_command_queue{{.*}}[opencl-invalid-argument]
}

void unsetSize(void) {
  size_t Bytes;
  clCreateBuffer(Context, CL_MEM_READ_WRITE, Bytes, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Bytes' has never been set when clCreateBuffer is given it{{.*}}[opencl-invalid-argument]
}

void unsetPointer(cl_mem B) {
  int *Result;
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Result, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Result' has never been set when clEnqueueReadBuffer is given it{{.*}}[opencl-invalid-argument]
}

void dataWithoutCallback(cl_program P) {
  cl_int Status;
  clBuildProgram(P, 0, NULL, "", NULL, &Status);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clBuildProgram is given user data, but no callback{{.*}}[opencl-invalid-argument]
}

void asksForNothing(cl_platform_id P) {
  clGetDeviceIDs(P, CL_DEVICE_TYPE_ALL, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clGetDeviceIDs is given no place for the list, and none for the count{{.*}}[opencl-invalid-argument]
}

void noDeviceType(cl_platform_id P, cl_device_id *D) {
  clGetDeviceIDs(P, CL_DEVICE_TYPE_CPU & CL_DEVICE_TYPE_GPU, 1, D, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clGetDeviceIDs is given a device type of 0{{.*}}[opencl-invalid-argument]
}

void *oddAlignment(void) {
  return clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 3 * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clSVMAlloc is given an alignment that is no power of two{{.*}}[opencl-invalid-argument]
}

void noDevices(cl_int *Status) {
  clCreateContext(NULL, 0, NULL, NULL, NULL, Status);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clCreateContext is given an empty list{{.*}}[opencl-invalid-argument]
}

void nullSource(void) {
  const char *Text = NULL;
  clCreateProgramWithSource(Context, 1, &Text, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clCreateProgramWithSource is given a list whose first entry is null{{.*}}[opencl-invalid-argument]
}

void emptyBinary(const unsigned char *Bits) {
  size_t Length = 0;
  clCreateProgramWithBinary(Context, 1, &Device, &Length, &Bits, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clCreateProgramWithBinary is given a length of 0, which only a source may have{{.*}}[opencl-invalid-argument]
}

void nullEntryInCountedList(const char *First) {
  const char *Texts[] = {First, NULL};
  for (int I = 0; I < 2; ++I)
    clCreateProgramWithSource(Context, 1, &Texts[I], NULL, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clCreateProgramWithSource is given a list whose first entry is null{{.*}}[opencl-invalid-argument]
}

// Legal look-alikes.

void optionalNulls(cl_program P, cl_mem I, cl_device_id *D, size_t *Row) {
  cl_int Status;
  clBuildProgram(P, 0, NULL, NULL, built, &Status);
  clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL, 1, D, NULL);
  clGetKernelWorkGroupInfo(Kernel, NULL, CL_KERNEL_WORK_GROUP_SIZE, sizeof *Row, Row, NULL);
  clEnqueueMapImage(Queue, I, CL_TRUE, CL_MAP_READ, Origin, Region, Row, NULL, 0, NULL, NULL, NULL);
  clSVMAlloc(Context, CL_MEM_READ_WRITE, Size, 0);
}

void noBytes(cl_mem B) { clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, 0, NULL, 0, NULL, NULL); }

void allocatedWhenNeeded(cl_mem B, int Verify) {
  int *Result = NULL;
  size_t Bytes;
  if (Verify) {
    Bytes = Size;
    Result = malloc(Bytes);
  }
  clFinish(Queue);
  if (Verify)
    clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Bytes, Result, 0, NULL, NULL);
}

void sizeFromSwitch(int Kind) {
  size_t Bytes;
  switch (Kind) {
  case 0: Bytes = 4; break;
  case 1: Bytes = 8; break;
  }
  clCreateBuffer(Context, CL_MEM_READ_WRITE, Bytes, NULL, NULL);
}

int load(unsigned char **Bits, size_t *Length);
void loadedElsewhere(void) {
  unsigned char *Bits = NULL;
  size_t Length = 0;
  if (load(&Bits, &Length))
    clCreateProgramWithBinary(Context, 1, &Device, &Length, (const unsigned char **)&Bits, NULL,
                              NULL);
}

void sizeFromInput(const char *Word) {
  size_t Bytes;
  if (sscanf(Word, "%zu", &Bytes) == 1)
    clCreateBuffer(Context, CL_MEM_READ_WRITE, Bytes, NULL, NULL);
}

static void upload(cl_mem B, const void *Data) {
  if (Data)
    clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
}
void optionalData(cl_mem B, const int *Data) {
  upload(B, NULL);
  upload(B, Data);
}

void typeFromName(cl_platform_id P, const char *Name, cl_device_id *D) {
  cl_device_type Type = 0;
  if (strstr(Name, "cpu"))
    Type |= CL_DEVICE_TYPE_CPU;
  if (strstr(Name, "gpu"))
    Type |= CL_DEVICE_TYPE_GPU;
  clGetDeviceIDs(P, Type, 1, D, NULL);
}

void onlyLinks(void) {
  clSVMFree(NULL, NULL);
  clFinish(NULL);
  clGetPlatformIDs(0, NULL, NULL);
  clCreateContext(NULL, 0, NULL, NULL, NULL, NULL);
}

void listEndsInNull(const char *First, int N) {
  const char *Texts[] = {First, NULL};
  for (int I = 0; I < N; ++I)
    clCreateProgramWithSource(Context, 1, &Texts[I], NULL, NULL);
}

cl_int resultIsWanted(void) { return clFinish(NULL); }
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}NULL{{.*}}[opencl-invalid-argument]

// What is imported through a property brings its own format, or its own devices.
cl_mem importedImage(const cl_mem_properties *Import) {
  return clCreateImageWithProperties(Context, Import, 0, NULL, NULL, NULL, NULL);
}
cl_context sharedContext(const cl_context_properties *ShareGroup) {
  return clCreateContext(ShareGroup, 0, NULL, NULL, NULL, NULL);
}

// The analysis does not know that the two tests agree.
static void measure(const char *First, const char *Last, size_t *Out) {
  if (First != Last)
    *Out = 8;
}
cl_mem setUnlessEmpty(const char *First, const char *Last, int IsEmpty) {
  size_t Bytes;
  if (IsEmpty)
    return NULL;
  measure(First, Last, &Bytes);
  return Bytes > 64 ? clCreateBuffer(Context, CL_MEM_READ_WRITE, Bytes, NULL, NULL) : NULL;
}
