// Mistakes with shared virtual memory.
//
// RUN: %compile -o %t
// RUN: %verify %t faulty
// RUN: %silent %t

#include "Inputs/cases.h"

static void accessWithoutMap(void) {
  // note: allocated here
  cl_int *Block = clSVMAlloc(R.Context, Faulty ? 0 : CL_MEM_SVM_FINE_GRAIN_BUFFER, Bytes, 0);
  // warning: shared memory is written while it is not mapped [svm-unmapped-access]
  Block[Ints - 1] = 1;
  clSVMFree(R.Context, Block);
}

/// The driver need not start a block at a page.
static void accessFirstPage(void) {
  cl_int *Block = newBlock(1);
  Faulty ? finish() : mapBlock(Block, CL_MAP_WRITE);
  // warning: shared memory is written while it is not mapped [svm-unmapped-access]
  *Block = 2;
  if (!Faulty)
    unmapBlock(Block);
  freeBlock(Block);
}

static void readAfterUnmap(void) {
  cl_int *Block = newBlock(1);
  mapBlock(Block, CL_MAP_WRITE);
  Block[Ints - 1] = 5;
  // note: unmapped here
  unmapBlock(Block);
  incrementBlock(Block);
  Faulty ? finish() : mapBlock(Block, CL_MAP_READ);
  // warning: shared memory is read after it was unmapped [use-after-unmap]
  EXPECT(Block[Ints - 1], 6);
  if (!Faulty)
    unmapBlock(Block);
  freeBlock(Block);
}

static void storeToReadMapping(void) {
  cl_int *Block = newBlock(1);
  // note: mapped here
  mapBlock(Block, Faulty ? CL_MAP_READ : CL_MAP_WRITE);
  // warning: shared memory that is mapped only for reading is written [map-access-mode]
  Block[Ints - 1] = 2;
  unmapBlock(Block);
  freeBlock(Block);
}

static void launchWhileMapped(void) {
  cl_int *Block = newBlock(1);
  // note: mapped here
  mapBlock(Block, CL_MAP_WRITE);
  if (!Faulty)
    unmapBlock(Block);
  // warning: the kernel uses shared memory that is mapped for writing [use-while-mapped]
  incrementBlock(Block);
  if (Faulty)
    unmapBlock(Block);
  freeBlock(Block);
}

/// An unmap ends the later of two maps. What is left forbids only writes.
static void launchWhileMappedToRead(void) {
  cl_kernel Reader = newKernel("kernel void k(global int *V) { if (*V < 0) *V = 0; }");
  cl_int *Block = newBlock(1);
  // note: mapped here
  mapBlock(Block, CL_MAP_READ);
  mapBlock(Block, CL_MAP_WRITE);
  unmapBlock(Block);
  cl_kernel Kernel = Faulty ? R.Increment : Reader;
  MUST(clSetKernelArgSVMPointer(Kernel, 0, Block));
  // warning: the kernel writes shared memory that is mapped for reading [use-while-mapped]
  MUST(launch(Kernel));
  unmapBlock(Block);
  freeBlock(Block);
  MUST(clReleaseKernel(Reader));
}

static void overlap(void) {
  cl_int *Block = newBlock(1), *Second = Block + (Faulty ? 9 : 10);
  // note: mapped here
  MUST(clEnqueueSVMMap(R.Queue, CL_TRUE, CL_MAP_WRITE, Block, 10 * sizeof(cl_int), 0, NULL, NULL));
  // warning: shared memory is mapped for writing where it already is [overlapping-map]
  MUST(clEnqueueSVMMap(R.Queue, CL_TRUE, CL_MAP_WRITE, Second, sizeof(cl_int), 0, NULL, NULL));
  unmapBlock(Block);
  unmapBlock(Second);
  freeBlock(Block);
}

static void unmaps(void) {
  cl_int *Block = newBlock(1);
  mapBlock(Block, CL_MAP_READ);
  if (Faulty)
    // warning: no open map of shared memory starts at this pointer [unmap-pointer-mismatch]
    unmapBlock(Block + 1);
  unmapBlock(Block);
  if (Faulty)
    // warning: unmap once for each map [double-unmap]
    unmapBlock(Block);
  freeBlock(Block);
}

static void freeWhileMapped(void) {
  cl_int *Block = newBlock(1);
  // warning: this mapping is never unmapped; call clEnqueueSVMUnmap [missing-unmap]
  mapBlock(Block, CL_MAP_READ);
  if (!Faulty)
    unmapBlock(Block);
  // note: its memory is freed here
  freeBlock(Block);
}

static void freeInUse(void) {
  void *Block = newBlock(1);
  // note: enqueued here, and nothing has waited for it since
  incrementBlock(Block);
  endUnnoticed();
  if (Faulty)
    // warning: freed while clEnqueueNDRangeKernel may still be using it [svm-free-in-use]
    clSVMFree(R.Context, Block);
  else
    MUST(clEnqueueSVMFree(R.Queue, 1, &Block, NULL, NULL, 0, NULL, NULL));
  finish();
}

static void freeTwice(void) {
  cl_int *Block = newBlock(1);
  freeBlock(Block);
  // warning: the block of shared memory is released once more [double-release]
  clSVMFree(R.Context, Faulty ? Block : NULL);
}

/// The kernel leaves its argument alone, so that the mistake does no harm.
static void staleArgument(void) {
  cl_kernel Kernel = newKernel("kernel void k(global int *V) {}");
  // note: created here
  cl_int *Old = newBlock(1), *New = newBlock(1);
  MUST(clSetKernelArgSVMPointer(Kernel, 0, Old));
  // note: released here
  freeBlock(Old);
  if (!Faulty)
    MUST(clSetKernelArgSVMPointer(Kernel, 0, New));
  // warning: argument 0 of 'k' has been released since it was set [stale-kernel-arg]
  MUST(launch(Kernel));
  freeBlock(New);
  MUST(clReleaseKernel(Kernel));
}

static void copyOut(void) {
  cl_int *Block = newBlock(8), *Host = newArray(0);
  MUST(clEnqueueSVMMemcpy(R.Queue, !Faulty, Host, Block, Bytes, 0, NULL, NULL));
  // warning: read while the non-blocking clEnqueueSVMMemcpy [unfinished-transfer]
  EXPECT(*Host, 8);
  freeBlock(Block);
  free(Host);
}

static void bufferOverBlock(void) {
  cl_int *Block = newBlock(8);
  cl_mem Buffer = newBufferOver(CL_MEM_USE_HOST_PTR, Block);
  increment(&R, Buffer, Ints);
  cl_int *Mapped = mapAll(Buffer, CL_MAP_READ);
  EXPECT(*Mapped, 9);
  unmap(&R, Buffer, Mapped);
  finish();
  drop(Buffer);
  freeBlock(Block);
}

static void allocateNothing(void) {
  // warning: clSVMAlloc failed to allocate 0 bytes [failed-call]
  void *Block = clSVMAlloc(R.Context, 0, Faulty ? 0 : 1, 0);
  EXPECT(!Block, Faulty);
  clSVMFree(R.Context, Block);
}

CASES(accessWithoutMap, accessFirstPage, readAfterUnmap, storeToReadMapping, launchWhileMapped,
      launchWhileMappedToRead, overlap, unmaps, freeWhileMapped, freeInUse, freeTwice,
      staleArgument, copyOut, bufferOverBlock, allocateNothing)
