// RUN: %expect leak %s
// RUN: %expect --strict --prefix STRICT leak %s

#include "Inputs/common.h"

// Faults.

void buffer(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: buffer 'B' is not released; call clReleaseMemObject{{.*}}[opencl-leak]
  // CHECK: note: its last handle is lost here
  // STRICT: :[[@LINE-3]]:{{[0-9]+}}: warning: buffer 'B' is not released; call clReleaseMemObject{{.*}}[opencl-leak]
  clEnqueueFillBuffer(Queue, B, "", 1, 0, Size, 0, NULL, NULL);
}

void everyKind(const char *Source) {
  cl_context C = clCreateContext(NULL, 1, &Device, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: context 'C' is not released; call clReleaseContext{{.*}}[opencl-leak]
  // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: context 'C' is not released; call clReleaseContext{{.*}}[opencl-leak]
  cl_command_queue Q = clCreateCommandQueue(C, Device, 0, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} 'Q' is not released; call clReleaseCommandQueue{{.*}}[opencl-leak]
  // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: {{.*}} 'Q' is not released; call clReleaseCommandQueue{{.*}}[opencl-leak]
  cl_program P = clCreateProgramWithSource(C, 1, &Source, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: program 'P' is not released{{.*}}[opencl-leak]
  // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: program 'P' is not released{{.*}}[opencl-leak]
  cl_kernel K = clCreateKernel(P, "step", NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: kernel 'K' is not released{{.*}}[opencl-leak]
  // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: kernel 'K' is not released{{.*}}[opencl-leak]
  cl_sampler S = clCreateSamplerWithProperties(C, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: sampler 'S' is not released{{.*}}[opencl-leak]
  // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: sampler 'S' is not released{{.*}}[opencl-leak]
  cl_mem Image = clCreateImage(Context, CL_MEM_READ_WRITE, &Format, &Shape, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: image 'Image' is not released{{.*}}[opencl-leak]
  // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: image 'Image' is not released{{.*}}[opencl-leak]
}

void eventEveryIteration(int N) {
  cl_event Done;
  for (int I = 0; I < N; ++I) {
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &Done);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: event 'Done' is not released; call clReleaseEvent, or pass NULL for the event{{.*}}[opencl-leak]
    // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: event 'Done' is not released; call clReleaseEvent, or pass NULL for the event{{.*}}[opencl-leak]
    clWaitForEvents(1, &Done);
  }
}

void reusesEventVariable(void) {
  cl_event E;
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &E);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: event 'E' is not released{{.*}}[opencl-leak]
  // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: event 'E' is not released{{.*}}[opencl-leak]
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &E);
  clReleaseEvent(E);
}

void returnsEarly(int Skip) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: buffer 'B' is not released on every path{{.*}}[opencl-leak]
  // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: buffer 'B' is not released on every path{{.*}}[opencl-leak]
  if (Skip)
    return;
  clReleaseMemObject(B);
}

void retainsOnceTooOften(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: buffer 'B' is not released as often as it is retained{{.*}}[opencl-leak]
  // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: buffer 'B' is not released as often as it is retained{{.*}}[opencl-leak]
  clRetainMemObject(B);
  clReleaseMemObject(B);
}

static cl_mem make(void) {
  return clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
}

void fromFactory(void) {
  cl_mem B = make();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: buffer 'B' is not released{{.*}}[opencl-leak]
  // CHECK: note: created here
  // STRICT: :[[@LINE-3]]:{{[0-9]+}}: warning: buffer 'B' is not released{{.*}}[opencl-leak]
  clEnqueueFillBuffer(Queue, B, "", 1, 0, Size, 0, NULL, NULL);
}

struct Job {
  cl_mem Input;
};

void freesOwner(void) {
  struct Job *J = malloc(sizeof(*J));
  J->Input = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: buffer 'J->Input' is not released{{.*}}[opencl-leak]
  // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: buffer 'J->Input' is not released{{.*}}[opencl-leak]
  free(J);
}

void releasesOnlyParent(void) {
  const cl_buffer_region Part = {0, 128};
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  cl_mem Sub = clCreateSubBuffer(B, 0, CL_BUFFER_CREATE_TYPE_REGION, &Part, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} 'Sub' is not released{{.*}}[opencl-leak]
  // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: {{.*}} 'Sub' is not released{{.*}}[opencl-leak]
  clReleaseMemObject(B);
}

void arrayOfEvents(void) {
  cl_event List[8];
  for (int I = 0; I < 8; ++I) {
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &List[I]);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: event {{.*}} is not released{{.*}}[opencl-leak]
    // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: event {{.*}} is not released{{.*}}[opencl-leak]
  }
  clWaitForEvents(8, List);
}

void kernelsInProgram(cl_program P) {
  cl_kernel All[2];
  clCreateKernelsInProgram(P, 2, All, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} is not released{{.*}}[opencl-leak]
  // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: {{.*}} is not released{{.*}}[opencl-leak]
}

// Reported only with Strict.

int failurePath(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  // STRICT: :[[@LINE-1]]:{{[0-9]+}}: warning: buffer 'B' is not released when a call fails{{.*}}[opencl-leak]
  if (clEnqueueFillBuffer(Queue, B, "", 1, 0, Size, 0, NULL, NULL) != CL_SUCCESS)
    return -1;
  clReleaseMemObject(B);
  return 0;
}

int main(void) {
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  // STRICT: :[[@LINE-1]]:{{[0-9]+}}: warning: buffer 'B' is not released{{.*}}[opencl-leak]
  clEnqueueFillBuffer(Queue, B, "", 1, 0, Size, 0, NULL, NULL);
  return 0;
}

int lostOnEveryWayOut(int Early) {
  cl_mem B = clCreateBuffer(Context, 0, Size, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: buffer 'B' is not released{{.*}}[opencl-leak]
  // STRICT: :[[@LINE-2]]:{{[0-9]+}}: warning: buffer 'B' is not released{{.*}}[opencl-leak]
  if (Early)
    return 1;
  return 0;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: note: its last handle is lost here
}

// Legal look-alikes.

void creationFails(void) {
  cl_int Err;
  cl_mem B = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, &Err);
  if (Err != CL_SUCCESS)
    return;
  clReleaseMemObject(B);
}

void cleanupLabel(int Both) {
  cl_mem First = NULL, Second = NULL;
  First = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  if (!First || !Both)
    goto Done;
  Second = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
Done:
  if (Second)
    clReleaseMemObject(Second);
  if (First)
    clReleaseMemObject(First);
}

static cl_mem Cache;

void escapes(cl_mem *Out, void **Opaque) {
  *Out = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  *Opaque = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
  if (!Cache)
    Cache = clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL);
}

static void CL_CALLBACK dispose(cl_event E, cl_int State, void *Data) {
  clReleaseMemObject(Data);
}

void releasedByCallback(cl_event E) {
  clSetEventCallback(E, CL_COMPLETE, dispose,
                     clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL));
}

void borrows(cl_mem B) {
  cl_context Owner;
  clGetMemObjectInfo(B, CL_MEM_CONTEXT, sizeof(Owner), &Owner, NULL);
  cl_device_id Root;
  clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL, 1, &Root, NULL);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, NULL);
}

void releasesInSecondLoop(int N) {
  cl_event *List = malloc(N * sizeof(cl_event));
  for (int I = 0; I < N; ++I)
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, 0, NULL, &List[I]);
  for (int I = 0; I < N; ++I)
    clReleaseEvent(List[I]);
  free(List);
}

void chains(int N) {
  cl_event Last = NULL;
  for (int I = 0; I < N; ++I) {
    cl_event Next;
    clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Global, NULL, Last ? 1 : 0, Last ? &Last : NULL,
                           &Next);
    if (Last)
      clReleaseEvent(Last);
    Last = Next;
  }
  if (Last)
    clReleaseEvent(Last);
}

void cannotBeCreated(void) { clCreateUserEvent(NULL, NULL); }

cl_program badBinary(const unsigned char *Bits, size_t N) {
  cl_int Err, Loaded;
  cl_program P = clCreateProgramWithBinary(Context, 1, &Device, &N, &Bits, &Loaded, &Err);
  if (Err != CL_SUCCESS)
    return NULL;
  if (Loaded != CL_SUCCESS)
    return NULL;
  return P;
}

// The slot is filled in a way that is not followed; the program would end if it were null.
struct Frame {
  cl_mem Pixels;
};
void storesThroughEmptySlot(void) {
  struct Frame *Frames[4] = {NULL};
  Frames[1]->Pixels = clCreateBuffer(Context, 0, Size, NULL, NULL);
}

void partOfWhatIsSet(cl_mem Whole) {
  cl_buffer_region Region = {0, 128};
  cl_mem Part = clCreateSubBuffer(Whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &Region, NULL);
  if (Whole)
    clReleaseMemObject(Part);
}
