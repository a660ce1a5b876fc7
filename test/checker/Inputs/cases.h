// A program of cases that share one start of the driver. With the argument `faulty` each makes its
// mistake, and without it each is that mistake's legal twin.
#ifndef CL_LINT_TEST_CASES_H
#define CL_LINT_TEST_CASES_H

#include "../../runtime/Inputs/rig.h"

#include <stdbool.h>

/// The ints and bytes of an array.
enum { Ints = 2048, Bytes = Ints * sizeof(cl_int) };

static Rig R;
static bool Faulty;
/// Takes the status of a call that returns an object.
static _Thread_local cl_int Error;
/// Takes a value whose read must not be optimised away.
static volatile cl_int Sink;

/// The object that a call returns, which is given &Error and has to succeed.
#define MADE(Call)                                                                                 \
  ({                                                                                               \
    __auto_type Made = (Call);                                                                     \
    MUST(Error);                                                                                   \
    Made;                                                                                          \
  })

/// The driver refuses the faulty form of a call, and takes the legal one.
#define REFUSED(Status) EXPECT((Status) != CL_SUCCESS, Faulty)

/// Defines main, which runs the functions in order.
#define CASES(...)                                                                                 \
  int main(int Count, char **Words) {                                                              \
    Faulty = Count > 1 && !strcmp(Words[1], "faulty");                                             \
    openRig(&R);                                                                                   \
    void (*const All[])(void) = {__VA_ARGS__};                                                     \
    for (size_t I = 0; I < sizeof(All) / sizeof(*All); ++I)                                        \
      All[I]();                                                                                    \
    closeRig(&R);                                                                                  \
    return 0;                                                                                      \
  }

static inline cl_int *newArray(cl_int Value) {
  cl_int *Array = malloc(Bytes);
  for (size_t I = 0; I < Ints; ++I)
    Array[I] = Value;
  return Array;
}

static inline cl_mem newBufferOver(cl_mem_flags Flags, void *Host) {
  return MADE(clCreateBuffer(R.Context, Flags, Bytes, Host, &Error));
}

static inline cl_mem newBufferWith(cl_mem_flags Flags, cl_int Value) {
  cl_int *Array = newArray(Value);
  cl_mem Buffer = newBufferOver(Flags | CL_MEM_COPY_HOST_PTR, Array);
  free(Array);
  return Buffer;
}

static inline cl_mem newBuffer(cl_int Value) { return newBufferWith(0, Value); }

/// The first or the second half of a buffer.
static inline cl_mem newHalf(cl_mem Whole, size_t Which) {
  const cl_buffer_region Region = {Which * Bytes / 2, Bytes / 2};
  return MADE(clCreateSubBuffer(Whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &Region, &Error));
}

/// An image has as many pixels as an array has ints.
enum { Width = 64, Height = Ints / Width };
static const size_t Corner[3] = {0, 0, 0}, AllPixels[3] = {Width, Height, 1};

static inline cl_mem newImageOver(cl_mem_flags Flags, void *Host) {
  const cl_image_format Format = {CL_RGBA, CL_UNSIGNED_INT8};
  return MADE(clCreateImage2D(R.Context, Flags, &Format, Width, Height, 0, Host, &Error));
}

static inline cl_mem newImage(cl_int Value) {
  cl_int *Array = newArray(Value);
  cl_mem Image = newImageOver(CL_MEM_COPY_HOST_PTR, Array);
  free(Array);
  return Image;
}

static inline cl_command_queue newQueue(cl_command_queue_properties Properties) {
  return MADE(clCreateCommandQueue(R.Context, R.Device, Properties, &Error));
}

static inline cl_event newGate(void) { return MADE(clCreateUserEvent(R.Context, &Error)); }

static inline void openGate(cl_event Gate) {
  MUST(clSetUserEventStatus(Gate, CL_COMPLETE));
  MUST(clReleaseEvent(Gate));
}

static inline cl_program newProgram(const char *Source) {
  return MADE(clCreateProgramWithSource(R.Context, 1, &Source, NULL, &Error));
}

/// The source's kernel is named k.
static inline cl_kernel newKernel(const char *Source) {
  cl_program Program = newProgram(Source);
  MUST(clBuildProgram(Program, 0, NULL, NULL, NULL, NULL));
  cl_kernel Kernel = MADE(clCreateKernel(Program, "k", &Error));
  MUST(clReleaseProgram(Program));
  return Kernel;
}

static inline void setBuffer(cl_kernel Kernel, cl_uint Index, cl_mem Buffer) {
  MUST(clSetKernelArg(Kernel, Index, sizeof(Buffer), &Buffer));
}

/// Runs over all of an array.
static inline cl_int launch(cl_kernel Kernel) {
  return clEnqueueNDRangeKernel(R.Queue, Kernel, 1, NULL, &(size_t){Ints}, NULL, 0, NULL, NULL);
}

static inline void download(cl_mem Buffer, cl_bool Blocking, void *To) {
  MUST(clEnqueueReadBuffer(R.Queue, Buffer, Blocking, 0, Bytes, To, 0, NULL, NULL));
}

static inline void upload(cl_mem Buffer, cl_bool Blocking, const void *From) {
  MUST(clEnqueueWriteBuffer(R.Queue, Buffer, Blocking, 0, Bytes, From, 0, NULL, NULL));
}

/// Fills the first or the second half of a buffer.
static inline cl_event fill(cl_command_queue Queue, cl_mem Buffer, size_t Half, cl_int Value) {
  cl_event Done;
  MUST(clEnqueueFillBuffer(Queue, Buffer, &Value, sizeof(Value), Half * Bytes / 2, Bytes / 2, 0,
                           NULL, &Done));
  MUST(clFlush(Queue));
  return Done;
}

/// Reads the first int, behind an event or none. A faulty program may get any value.
static inline void expectFirst(cl_command_queue Queue, cl_mem Buffer, cl_event After,
                               cl_int Wanted) {
  cl_int Value;
  MUST(clEnqueueReadBuffer(Queue, Buffer, CL_TRUE, 0, sizeof(Value), &Value, After != NULL,
                           After ? &After : NULL, NULL));
  if (!Faulty)
    EXPECT(Value, Wanted);
}

static inline cl_int *mapAll(cl_mem Buffer, cl_map_flags Flags) {
  return mapInts(&R, Buffer, Flags, 0, Ints);
}

static inline void finish(void) { MUST(clFinish(R.Queue)); }

static inline void await(cl_event Event) {
  MUST(clWaitForEvents(1, &Event));
  MUST(clReleaseEvent(Event));
}

static inline void drop(cl_mem Object) { MUST(clReleaseMemObject(Object)); }

/// An array in coarse-grain shared memory.
static inline cl_int *newBlock(cl_int Value) {
  cl_int *Block = clSVMAlloc(R.Context, CL_MEM_READ_WRITE, Bytes, 0);
  MUST(clEnqueueSVMMemFill(R.Queue, Block, &Value, sizeof(Value), Bytes, 0, NULL, NULL));
  return Block;
}

static inline void mapBlock(void *Block, cl_map_flags Flags) {
  MUST(clEnqueueSVMMap(R.Queue, CL_TRUE, Flags, Block, Bytes, 0, NULL, NULL));
}

static inline void unmapBlock(void *Block) {
  MUST(clEnqueueSVMUnmap(R.Queue, Block, 0, NULL, NULL));
}

static inline void incrementBlock(void *Block) {
  MUST(clSetKernelArgSVMPointer(R.Increment, 0, Block));
  MUST(launch(R.Increment));
}

static inline void freeBlock(void *Block) {
  finish();
  clSVMFree(R.Context, Block);
}

/// Lets the queue's commands end without the program's knowing, so that a mistake does no harm.
/// It relies on the checker's running a non-blocking read at once.
static inline void endUnnoticed(void) {
  static _Alignas(4096) cl_int Unread[Ints];
  cl_mem Buffer = newBuffer(0);
  download(Buffer, CL_FALSE, Unread);
  drop(Buffer);
}

#endif
