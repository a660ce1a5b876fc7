// A buffer that is shared with OpenGL is read without being acquired. PoCL cannot share, so the
// layer stands in for OpenGL and gives poison.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: not %strict %t.faulty 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: not %plain %t.fixed 2>&1 | FileCheck %s --check-prefix=PLAIN
// RUN: %strict %t.fixed 2>&1 | %nothing-left

#include "Inputs/opengl.h"

int main(void) {
  cl_device_id Device = findDevice();
  const cl_int Value = 42;
  // PLAIN: the device lacks cl_khr_gl_sharing
  const GlBuffer Vertices = createGlBuffer(Device, sizeof(Value), &Value);
  cl_int Status;
  cl_context Context = clCreateContext(Vertices.Properties, 1, &Device, NULL, NULL, &Status);
  MUST(Status);
  cl_command_queue Queue = clCreateCommandQueue(Context, Device, 0, &Status);
  MUST(Status);
  cl_mem Shared = clCreateFromGLBuffer(Context, CL_MEM_READ_WRITE, Vertices.Name, &Status);
  MUST(Status);

  cl_int Result;
  glFinish();
#ifdef FAULT
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-interop-acquire]
  MUST(clEnqueueReadBuffer(Queue, Shared, CL_TRUE, 0, sizeof(Result), &Result, 0, NULL, NULL));
#else
  MUST(clEnqueueAcquireGLObjects(Queue, 1, &Shared, 0, NULL, NULL));
  MUST(clEnqueueReadBuffer(Queue, Shared, CL_TRUE, 0, sizeof(Result), &Result, 0, NULL, NULL));
  MUST(clEnqueueReleaseGLObjects(Queue, 1, &Shared, 0, NULL, NULL));
#endif
  MUST(clFinish(Queue));
  // STRICT: .c:[[@LINE+1]]: got -1515870811 instead of 42
  EXPECT(Result, 42);

  MUST(clReleaseMemObject(Shared));
  MUST(clReleaseCommandQueue(Queue));
  MUST(clReleaseContext(Context));
  return 0;
}
