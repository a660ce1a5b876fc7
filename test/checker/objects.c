// References, handles, leaks, and calls that the driver refuses.
//
// RUN: %compile -o %t
// RUN: %verify %t faulty
// RUN: %verify --strict %t faulty
// RUN: %silent %t

#include "Inputs/cases.h"

#include <sys/resource.h>

static void releaseTwice(void) {
  // note: created here
  cl_mem Buffer = newBuffer(0);
  if (!Faulty)
    MUST(clRetainMemObject(Buffer));
  // note: its last reference was released here
  drop(Buffer);
  // warning: the memory object is released once more than it was created [double-release]
  drop(Buffer);
}

/// The sub-buffer keeps the driver's object alive.
static void useAfterRelease(void) {
  cl_mem Whole = newBuffer(3), Half = newHalf(Whole, 0);
  // note: released here
  drop(Whole);
  // warning: clEnqueueReadBuffer is given a cl_mem that has been released [use-after-release]
  EXPECT(readInt(&R, Faulty ? Whole : Half, 0), 3);
  drop(Half);
}

static void waitForReleasedEvent(void) {
  cl_event Gate = newGate(), Marker;
  MUST(clEnqueueMarkerWithWaitList(R.Queue, 1, &Gate, &Marker));
  if (Faulty)
    MUST(clReleaseEvent(Marker));
  // warning: is given a cl_event that has been released [use-after-release]
  MUST(clEnqueueBarrierWithWaitList(R.Queue, 1, &Marker, NULL));
  if (!Faulty)
    MUST(clReleaseEvent(Marker));
  openGate(Gate);
  finish();
}

static void borrowFromQuery(void) {
  cl_program Program;
  MUST(clGetKernelInfo(R.Increment, CL_KERNEL_PROGRAM, sizeof(Program), &Program, NULL));
  MUST(clReleaseKernel(MADE(clCreateKernel(Program, "increment", &Error))));
  if (!Faulty)
    MUST(clRetainProgram(Program));
  // warning: the program is released once more [double-release]
  MUST(clReleaseProgram(Program));
}

static void wrongHandles(void) {
  // note: created here
  cl_mem Buffer = newBuffer(0);
  cl_int *Host = newArray(0);
  // warning: clFlush needs a cl_command_queue, but is given a cl_mem [handle-type]
  REFUSED(clFlush(Faulty ? (cl_command_queue)Buffer : R.Queue));
  // warning: needs a cl_mem, but is given something that is no OpenCL object [handle-type]
  REFUSED(clSetKernelArg(R.Increment, 0, sizeof(cl_mem), Faulty ? (void *)&Host : &Buffer));
  cl_event Done = fill(R.Queue, Buffer, 0, 1), Wild = (cl_event)8;
  // warning: clWaitForEvents needs a cl_event [handle-type]
  REFUSED(clWaitForEvents(1, Faulty ? &Wild : &Done));
  await(Done);
  free(Host);
  drop(Buffer);
}

static void otherContext(void) {
  cl_context Other = MADE(clCreateContext(NULL, 1, &R.Device, NULL, NULL, &Error));
  // note: the memory object is created here
  cl_mem Buffer = MADE(clCreateBuffer(Faulty ? Other : R.Context, 0, Bytes, NULL, &Error));
  // warning: the memory object and the queue of clEnqueueWriteBuffer belong to [context-mismatch]
  REFUSED(clEnqueueWriteBuffer(R.Queue, Buffer, CL_TRUE, 0, 4, &(cl_int){0}, 0, NULL, NULL));
  drop(Buffer);
  MUST(clReleaseContext(Other));
}

static void waitLists(void) {
  cl_event Done, None = NULL;
  MUST(clEnqueueMarkerWithWaitList(R.Queue, 0, NULL, &Done));
  // warning: is given a wait list with a count of 0 [wait-list]
  REFUSED(clEnqueueMarkerWithWaitList(R.Queue, !Faulty, &Done, NULL));
  // warning: is given a count of events, but no list [wait-list]
  REFUSED(clEnqueueMarkerWithWaitList(R.Queue, Faulty, NULL, NULL));
  // warning: CL_INVALID_EVENT_WAIT_LIST [wait-list]
  REFUSED(clEnqueueMarkerWithWaitList(R.Queue, 1, Faulty ? &None : &Done, NULL));
  await(Done);
}

static void queries(void) {
  char Name[256];
  // warning: has an answer of 10 bytes, but is given room for 9 [info-query]
  REFUSED(clGetKernelInfo(R.Increment, CL_KERNEL_FUNCTION_NAME, Faulty ? 9 : 10, Name, NULL));
  size_t Wide = Faulty ? -1 : 0;
  // warning: fills only 4 of the variable's 8 bytes [info-query]
  MUST(clGetKernelInfo(R.Increment, CL_KERNEL_NUM_ARGS, sizeof(Wide), &Wide, NULL));
  // minor: clGetDeviceInfo failed with CL_INVALID_VALUE [failed-call]
  REFUSED(clGetDeviceInfo(R.Device, Faulty ? 0x7777 : CL_DEVICE_NAME, 0, NULL, &Wide));
}

/// A name of three letters has the size of a number, but may leave the rest of its array alone.
static void shortName(void) {
  cl_program Program = newProgram("kernel void add(void) {}");
  MUST(clBuildProgram(Program, 0, NULL, NULL, NULL, NULL));
  cl_kernel Kernel = MADE(clCreateKernel(Program, "add", &Error));
  const cl_kernel_info Asked = Faulty ? CL_KERNEL_NUM_ARGS : CL_KERNEL_FUNCTION_NAME;
  char Answer[8] = "unknown";
  // warning: fills only 4 of the variable's 8 bytes [info-query]
  MUST(clGetKernelInfo(Kernel, Asked, sizeof(Answer), Answer, NULL));
  MUST(clReleaseKernel(Kernel));
  MUST(clReleaseProgram(Program));
}

/// Trying a format is a way to ask whether the device has it.
static void probeFormat(void) {
  const cl_image_format Rare = {CL_RGB, CL_UNORM_INT_101010}, Usual = {CL_RGBA, CL_FLOAT};
  // minor: clCreateImage2D failed with [failed-call]
  cl_mem Image = clCreateImage2D(R.Context, 0, Faulty ? &Rare : &Usual, 4, 4, 0, NULL, &Error);
  REFUSED(Error);
  if (Image)
    drop(Image);
}

/// The finding has to wait until the checker can open a descriptor again.
static void noFreeDescriptor(void) {
  finish();
  struct rlimit Usual;
  EXPECT(getrlimit(RLIMIT_NOFILE, &Usual), 0);
  EXPECT(setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, Usual.rlim_max}), 0);
  // warning: is given a count of events, but no list [wait-list]
  REFUSED(clEnqueueMarkerWithWaitList(R.Queue, Faulty, NULL, NULL));
  EXPECT(setrlimit(RLIMIT_NOFILE, &Usual), 0);
}

static void refusedCreations(void) {
  // warning: clCreateBuffer failed with CL_INVALID_BUFFER_SIZE [failed-call]
  cl_mem Empty = clCreateBuffer(R.Context, 0, Faulty ? 0 : 1, NULL, NULL);
  EXPECT(!Empty, Faulty);

  cl_mem Whole = newBuffer(0);
  const cl_buffer_region Region = {Faulty ? 1 : 0, 4};
  // warning: CL_MISALIGNED_SUB_BUFFER_OFFSET [sub-buffer]
  cl_mem Part = clCreateSubBuffer(Whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &Region, &Error);
  EXPECT(Error, Faulty ? CL_MISALIGNED_SUB_BUFFER_OFFSET : CL_SUCCESS);

  const cl_image_format Format = {CL_RGBA, CL_UNSIGNED_INT8};
  // warning: CL_INVALID_IMAGE_FORMAT_DESCRIPTOR [image-description]
  cl_mem Image = clCreateImage2D(R.Context, 0, Faulty ? NULL : &Format, 4, 4, 0, NULL, &Error);
  REFUSED(Error);

  const cl_queue_properties List[] = {Faulty ? 0x7777 : CL_QUEUE_PROPERTIES, 0, 0};
  // warning: clCreateCommandQueueWithProperties failed with [property-list]
  cl_command_queue Queue = clCreateCommandQueueWithProperties(R.Context, R.Device, List, &Error);
  REFUSED(Error);
  if (!Faulty) {
    drop(Empty);
    drop(Part);
    drop(Image);
    MUST(clReleaseCommandQueue(Queue));
  }
  drop(Whole);
}

static void leakEachRound(void) {
  for (int Round = 0; Round < 17; ++Round) {
    cl_event Done;
    // warning: the event made here is never released; call clReleaseEvent [leak] x17
    MUST(clEnqueueMarkerWithWaitList(R.Queue, 0, NULL, &Done));
    if (!Faulty)
      MUST(clReleaseEvent(Done));
  }
}

static void leaveAFew(void) {
  for (int Round = 0; Round < 16; ++Round) {
    // minor: the memory object made here is never released; call clReleaseMemObject [leak] x16
    cl_mem Buffer = newBuffer(0);
    if (!Faulty)
      drop(Buffer);
  }
}

static void mapEachRound(void) {
  // minor: the memory object made here is never released [leak]
  cl_mem Buffer = newBuffer(0);
  for (int Round = 0; Round < 20; ++Round) {
    // warning: this mapping is never unmapped [missing-unmap] x20
    cl_int *Mapped = mapAll(Buffer, CL_MAP_READ);
    if (!Faulty)
      unmap(&R, Buffer, Mapped);
  }
  if (!Faulty)
    drop(Buffer);
}

static void leaveStagingMapped(void) {
  cl_mem Staging = newBufferOver(CL_MEM_ALLOC_HOST_PTR, NULL);
  // minor: this mapping is never unmapped [missing-unmap]
  cl_int *Mapped = mapAll(Staging, CL_MAP_WRITE);
  if (!Faulty)
    unmap(&R, Staging, Mapped);
  drop(Staging);
}

static cl_mem Kept[20];

static void keepUntilExit(void) {
  for (int I = 0; I < 20; ++I)
    Kept[I] = newBuffer(0);
}

__attribute__((destructor)) static void releaseAtExit(void) {
  for (int I = 0; I < 20; ++I)
    drop(Kept[I]);
}

CASES(releaseTwice, useAfterRelease, waitForReleasedEvent, borrowFromQuery, wrongHandles,
      otherContext, waitLists, queries, shortName, probeFormat, noFreeDescriptor, refusedCreations,
      leakEachRound, leaveAFew, mapEachRound, leaveStagingMapped, keepUntilExit)
