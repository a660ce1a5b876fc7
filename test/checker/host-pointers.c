// Mistakes with the host memory of CL_MEM_USE_HOST_PTR and CL_MEM_COPY_HOST_PTR buffers.
//
// RUN: %compile -o %t
// RUN: %verify %t faulty
// RUN: FileCheck %s < %t.json
// RUN: %silent %t

#include "Inputs/cases.h"

#include <semaphore.h>

static void readWithoutMap(void) {
  cl_int *Host = newArray(1);
  // note: created here
  cl_mem Buffer = newBufferOver(CL_MEM_USE_HOST_PTR, Host);
  // note: written by this command
  increment(&R, Buffer, Ints);
  finish();
  if (!Faulty)
    EXPECT(mapAll(Buffer, CL_MAP_READ) == Host, true);
  // warning: is read after the device has written the buffer [host-ptr-unmapped-access]
  EXPECT(Host[5], 2);
  if (!Faulty)
    unmap(&R, Buffer, Host);
  finish();
  drop(Buffer);
  free(Host);
}

static void writeWithoutMap(void) {
  static _Alignas(4096) cl_int Host[Ints];
  cl_mem Buffer = newBufferOver(CL_MEM_USE_HOST_PTR, Host);
  // warning: is written outside a map [host-ptr-unmapped-access]
  Host[5] = 10;
  if (!Faulty)
    upload(Buffer, CL_TRUE, Host);
  // note: the buffer is used here
  increment(&R, Buffer, Ints);
  download(Buffer, CL_TRUE, Host);
  EXPECT(Host[5], 11);
  drop(Buffer);
}

static void storeToReadMapping(void) {
  cl_int *Host = newArray(1);
  cl_mem Buffer = newBufferOver(CL_MEM_USE_HOST_PTR, Host);
  // note: mapped here
  mapAll(Buffer, Faulty ? CL_MAP_READ : CL_MAP_WRITE);
  // warning: mapped only for reading is written [map-access-mode]
  *Host = 3;
  unmap(&R, Buffer, Host);
  EXPECT(readInt(&R, Buffer, 0), 3);
  drop(Buffer);
  free(Host);
}

// CHECK:      "check": "opencl-host-ptr-lifetime",
// CHECK-NEXT: "category": "correctness",
static void freeUnderCommand(void) {
  cl_int *Host = newArray(1);
  cl_mem Buffer = newBufferOver(CL_MEM_USE_HOST_PTR, Host);
  // note: enqueued here
  increment(&R, Buffer, Ints);
  drop(Buffer);
  Faulty ? endUnnoticed() : finish();
  // warning: is freed while a command may still use it [host-ptr-lifetime]
  free(Host);
  finish();
}

// CHECK:      "check": "opencl-host-ptr-lifetime",
// CHECK-NEXT: "category": "portability",
static void freeBeforeRelease(void) {
  cl_int *Host = newArray(1);
  cl_mem Buffer = newBufferOver(CL_MEM_USE_HOST_PTR, Host);
  if (Faulty)
    // warning: is freed before the buffer is released [host-ptr-lifetime]
    free(Host);
  // note: released here
  drop(Buffer);
  if (!Faulty)
    free(Host);
}

static void freeBeforeCommand(void) {
  cl_int *Host = newArray(1);
  cl_mem Buffer = newBufferOver(CL_MEM_USE_HOST_PTR, Host);
  if (Faulty)
    // warning: is freed before a command uses the buffer [host-ptr-lifetime]
    free(Host);
  // note: enqueued here
  MUST(clEnqueueMigrateMemObjects(R.Queue, 1, &Buffer, 0, 0, NULL, NULL));
  finish();
  drop(Buffer);
  if (!Faulty)
    free(Host);
}

static sem_t Freed;

static void CL_CALLBACK freeHost(cl_mem Buffer, void *Host) {
  (void)Buffer;
  EXPECT(*(cl_int *)Host, 2);
  free(Host);
  sem_post(&Freed);
}

static void freeInDestructor(void) {
  sem_init(&Freed, 0, 0);
  cl_int *Host = newArray(1);
  cl_mem Buffer = newBufferOver(CL_MEM_USE_HOST_PTR, Host);
  MUST(clSetMemObjectDestructorCallback(Buffer, freeHost, Host));
  increment(&R, Buffer, Ints);
  unmap(&R, Buffer, mapAll(Buffer, CL_MAP_READ));
  drop(Buffer);
  MUST(clFlush(R.Queue));
  sem_wait(&Freed);
  finish();
}

static void twoOverOne(void) {
  cl_int *Host = newArray(0);
  // note: the other is created here
  cl_mem First = newBufferOver(CL_MEM_USE_HOST_PTR, Host);
  // warning: two CL_MEM_USE_HOST_PTR buffers lie over the same memory [host-ptr-overlap]
  cl_mem Second = Faulty ? newBufferOver(CL_MEM_USE_HOST_PTR, Host) : newHalf(First, 0);
  increment(&R, First, Ints);
  // note: used here
  EXPECT(readInt(&R, Second, 0), 1);
  drop(Second);
  drop(First);
  free(Host);
}

static void flags(void) {
  cl_int *Host = newArray(0);
  const cl_mem_flags Own = Faulty ? CL_MEM_USE_HOST_PTR : CL_MEM_ALLOC_HOST_PTR;
  cl_mem Made[5];
  // warning: CL_MEM_USE_HOST_PTR excludes CL_MEM_COPY_HOST_PTR [host-ptr-flags]
  Made[0] = clCreateBuffer(R.Context, Own | CL_MEM_COPY_HOST_PTR, Bytes, Host, NULL);
  // warning: CL_MEM_USE_HOST_PTR excludes CL_MEM_ALLOC_HOST_PTR [host-ptr-flags]
  Made[1] = clCreateBuffer(R.Context, Own | CL_MEM_ALLOC_HOST_PTR, Bytes, NULL, NULL);
  // warning: the flags ask for a host pointer, but it is null [host-ptr-flags]
  Made[2] = clCreateBuffer(R.Context, Own, Bytes, NULL, NULL);
  // warning: a host pointer is given with neither [host-ptr-flags]
  Made[3] = clCreateBuffer(R.Context, 0, Bytes, Faulty ? Host : NULL, NULL);
  const cl_mem_flags Second = Faulty ? CL_MEM_WRITE_ONLY : CL_MEM_HOST_WRITE_ONLY;
  // warning: exclude each other [invalid-flags]
  Made[4] = clCreateBuffer(R.Context, CL_MEM_READ_ONLY | Second, Bytes, NULL, NULL);
  for (size_t I = 0; I < 5; ++I) {
    EXPECT(!Made[I], Faulty);
    if (Made[I])
      drop(Made[I]);
  }
  free(Host);
}

static void copyEachRound(void) {
  cl_int *Host = newArray(1);
  for (int Round = 0; Round < (Faulty ? 40 : 16); ++Round) {
    // warning: a buffer of 8192 bytes is created with [repeated-copy-host-ptr] x40
    cl_mem Buffer = newBufferOver(CL_MEM_COPY_HOST_PTR, Host);
    increment(&R, Buffer, Ints);
    EXPECT(readInt(&R, Buffer, 0), 2);
    drop(Buffer);
  }
  free(Host);
}

static void copyManyInSetUp(void) {
  cl_mem All[40];
  for (int I = 0; I < 40; ++I)
    All[I] = newBuffer(I);
  for (int I = 0; I < 40; ++I) {
    EXPECT(readInt(&R, All[I], 0), I);
    drop(All[I]);
  }
}

static void copyThenWrite(void) {
  cl_int *Host = newArray(1);
  // note: created here
  cl_mem Buffer = newBufferOver(CL_MEM_COPY_HOST_PTR, Host);
  if (!Faulty)
    increment(&R, Buffer, Ints);
  // warning: this write sends the data that CL_MEM_COPY_HOST_PTR has already [redundant-transfer]
  upload(Buffer, CL_TRUE, Host);
  EXPECT(readInt(&R, Buffer, 0), 1);
  drop(Buffer);
  free(Host);
}

static void copyThenChange(void) {
  cl_int *Host = newArray(1);
  // note: created here
  cl_mem Buffer = newBufferOver(CL_MEM_COPY_HOST_PTR, Host);
  Host[1] += !Faulty;
  // warning: this write sends the data that CL_MEM_COPY_HOST_PTR has already [redundant-transfer]
  upload(Buffer, CL_TRUE, Host);
  drop(Buffer);
  free(Host);
}

CASES(readWithoutMap, writeWithoutMap, storeToReadMapping, freeUnderCommand, freeBeforeRelease,
      freeBeforeCommand, freeInDestructor, twoOverOne, flags, copyEachRound, copyManyInSetUp,
      copyThenWrite, copyThenChange)
