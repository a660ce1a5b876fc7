// RUN: %expect interop-acquire %s

#include "Inputs/kernels.h"
#include <CL/cl_ext.h>
#include <CL/cl_gl.h>

void glFlush(void);
void glFinish(void);

static cl_mem shared(cl_GLuint Name) { return clCreateFromGLBuffer(Context, 0, Name, NULL); }

#define ACQUIRE(N, List) clEnqueueAcquireGLObjects(Queue, N, List, 0, NULL, NULL)
#define HAND_BACK(N, List) clEnqueueReleaseGLObjects(Queue, N, List, 0, NULL, NULL)
#define FETCH(Data) clEnqueueReadBuffer(Queue, Data, CL_TRUE, 0, Size, Out, 0, NULL, NULL)

// Faults.

void neverAcquired(void) {
  cl_mem Points = shared(1);
  SET(Kernel, 0, Points);
  LAUNCH(Kernel);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Points' is shared with another API, and is used before it is acquired; acquire it first{{.*}}[opencl-interop-acquire]
}

void readAfterHandingBack(int *Out) {
  cl_mem Points = shared(1);
  MUST(ACQUIRE(1, &Points));
  MUST(HAND_BACK(1, &Points));
  FETCH(Points);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Points' is shared with another API, and is used after it was released to that; acquire it first{{.*}}[opencl-interop-acquire]
}

void countTooSmall(int *Out) {
  cl_mem Both[] = {shared(1), shared(2)};
  ACQUIRE(1, Both);
  FETCH(Both[1]);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Both[1]' is shared with another API, and is used before it is acquired{{.*}}[opencl-interop-acquire]
}

void acquiredOnlyOnce(int *Out, int Frames) {
  cl_mem Points = shared(1);
  ACQUIRE(1, &Points);
  for (int I = 0; I < Frames; ++I) {
    FETCH(Points);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Points' is shared with another API, and is used after it was released to that{{.*}}[opencl-interop-acquire]
    HAND_BACK(1, &Points);
  }
}

void texture(int *Out) {
  cl_mem Picture = clCreateFromGLTexture(Context, CL_MEM_READ_ONLY, 0x0DE1, 0, 1, NULL);
  clEnqueueReadImage(Queue, Picture, CL_TRUE, Origin, Region, 0, 0, Out, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Picture' is shared with another API, and is used before it is acquired{{.*}}[opencl-interop-acquire]
}

void externalMemory(int File, int *Out) {
  cl_mem_properties From[] = {CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR, File, 0};
  cl_mem Frame = clCreateBufferWithProperties(Context, From, 0, Size, NULL, NULL);
  FETCH(Frame);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Frame' is shared with another API, and is used before it is acquired{{.*}}[opencl-interop-acquire]
}

void onlyFlushed(cl_mem Points) {
  glFlush();
  ACQUIRE(1, &Points);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: OpenGL is flushed, but not finished, before its objects are acquired; call glFinish, or check for cl_khr_gl_event{{.*}}[opencl-interop-acquire]
}

// Legal look-alikes.

void eachFrame(int Frames) {
  cl_mem Points = shared(1);
  SET(Kernel, 0, Points);
  for (int I = 0; I < Frames; ++I) {
    glFlush();
    glFinish();
    MUST(ACQUIRE(1, &Points));
    MUST(LAUNCH(Kernel));
    MUST(HAND_BACK(1, &Points));
    clFinish(Queue);
  }
  clReleaseMemObject(Points);
}

void sharesIfItCan(int *Out, int Shares, int Frames) {
  cl_mem Points = Shares ? shared(1) : bufferOf(0);
  for (int I = 0; I < Frames; ++I) {
    if (Shares)
      ACQUIRE(1, &Points);
    FETCH(Points);
    if (Shares)
      HAND_BACK(1, &Points);
  }
}

void alternates(int *Out, int Frames) {
  cl_mem Both[] = {shared(1), shared(2)};
  for (int I = 0; I < Frames; ++I) {
    ACQUIRE(1, &Both[I & 1]);
    FETCH(Both[I & 1]);
    HAND_BACK(1, &Both[I & 1]);
  }
}

void acquiresSome(int *Out, cl_uint N) {
  cl_mem Both[] = {shared(1), shared(2)};
  ACQUIRE(N, Both);
  FETCH(Both[1]);
}

void acquireUnseen(cl_mem);
void acquiredElsewhere(int *Out) {
  cl_mem Points = shared(1);
  acquireUnseen(Points);
  FETCH(Points);
}

cl_mem Vertices;
void beginFrame(void);
void acquiredThroughGlobal(int *Out) {
  Vertices = shared(1);
  beginFrame();
  FETCH(Vertices);
}

void waitsForFence(cl_mem Points, cl_GLsync Fence) {
  glFlush();
  cl_event Drawn = clCreateEventFromGLsyncKHR(Context, Fence, NULL);
  clEnqueueAcquireGLObjects(Queue, 1, &Points, 1, &Drawn, NULL);
}

void flushesIfThatIsEnough(cl_mem Points, int HasEvents) {
  if (HasEvents)
    glFlush();
  else
    glFinish();
  ACQUIRE(1, &Points);
}

void externalMemoryAcquired(int File, int *Out) {
  cl_mem_properties From[] = {CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR, File, 0};
  cl_mem Frame = clCreateBufferWithProperties(Context, From, 0, Size, NULL, NULL);
  clEnqueueAcquireExternalMemObjectsKHR(Queue, 1, &Frame, 0, NULL, NULL);
  FETCH(Frame);
}
