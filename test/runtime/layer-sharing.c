// A buffer made from the layer's stand-in for OpenGL has its contents only while it is acquired.
//
// RUN: %compile -o %t
// RUN: %strict %t 2>&1 | %nothing-left

#include "Inputs/opengl.h"

static Rig R;

static cl_mem share(cl_int Value) {
  const GlBuffer Buffer = createGlBuffer(R.Device, sizeof(Value), &Value);
  cl_int Status;
  cl_mem Shared = clCreateFromGLBuffer(R.Context, CL_MEM_READ_WRITE, Buffer.Name, &Status);
  MUST(Status);
  return Shared;
}

static void awaitCommand(cl_event Event, cl_command_type Wanted) {
  cl_command_type Type;
  MUST(clGetEventInfo(Event, CL_EVENT_COMMAND_TYPE, sizeof(Type), &Type, NULL));
  EXPECT(Type, Wanted);
  MUST(clWaitForEvents(1, &Event));
  MUST(clReleaseEvent(Event));
}

int main(void) {
  openRig(&R);
  const cl_mem Shared[2] = {share(41), share(7)};
  EXPECT(readInt(&R, Shared[0], 0), POISON);

  cl_event Event;
  MUST(clEnqueueAcquireGLObjects(R.Queue, 2, Shared, 0, NULL, &Event));
  awaitCommand(Event, CL_COMMAND_ACQUIRE_GL_OBJECTS);
  EXPECT(readInt(&R, Shared[1], 0), 7);
  increment(&R, Shared[0], 1);
  MUST(clEnqueueReleaseGLObjects(R.Queue, 2, Shared, 0, NULL, &Event));
  awaitCommand(Event, CL_COMMAND_RELEASE_GL_OBJECTS);
  EXPECT(readInt(&R, Shared[0], 0), POISON);
  EXPECT(readInt(&R, Shared[1], 0), POISON);

  // The store before the release is kept, and this one is lost.
  increment(&R, Shared[0], 1);
  MUST(clEnqueueAcquireGLObjects(R.Queue, 1, Shared, 0, NULL, NULL));
  EXPECT(readInt(&R, Shared[0], 0), 42);
  EXPECT(readInt(&R, Shared[1], 0), POISON);
  MUST(clEnqueueReleaseGLObjects(R.Queue, 1, Shared, 0, NULL, NULL));
  MUST(clFinish(R.Queue));

  MUST(clReleaseMemObject(Shared[0]));
  MUST(clReleaseMemObject(Shared[1]));
  closeRig(&R);
  return 0;
}
