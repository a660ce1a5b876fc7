// Mistakes with mapped buffers, sub-buffers and images.
//
// RUN: %compile -o %t
// RUN: %verify %t faulty
// RUN: %silent %t

#include "Inputs/cases.h"

static void readAfterUnmap(void) {
  cl_mem Buffer = newBuffer(7);
  // note: mapped here
  cl_int *Mapped = mapAll(Buffer, CL_MAP_READ);
  if (!Faulty)
    EXPECT(Mapped[9], 7);
  // note: unmapped here
  unmap(&R, Buffer, Mapped);
  if (Faulty)
    // warning: a mapped region is read after it was unmapped [use-after-unmap]
    EXPECT(Mapped[9], 7);
  drop(Buffer);
}

static void writeAfterUnmap(void) {
  cl_mem Cell = createCell(&R, 0);
  cl_int *Mapped = mapInts(&R, Cell, CL_MAP_WRITE_INVALIDATE_REGION, 0, 1);
  *Mapped = 5;
  unmap(&R, Cell, Mapped);
  if (Faulty)
    // warning: a mapped region is written after it was unmapped [use-after-unmap]
    *Mapped = 5;
  EXPECT(readInt(&R, Cell, 0), 5);
  drop(Cell);
}

static void uploadAfterUnmap(void) {
  cl_mem Staging = newBuffer(3), Target = newBuffer(0);
  cl_int *Mapped = mapAll(Staging, CL_MAP_READ);
  if (!Faulty)
    upload(Target, CL_FALSE, Mapped);
  unmap(&R, Staging, Mapped);
  if (Faulty)
    // warning: read after it was unmapped [use-after-unmap]
    upload(Target, CL_TRUE, Mapped);
  EXPECT(readInt(&R, Target, Ints - 1), 3);
  drop(Staging);
  drop(Target);
}

static void releaseWhileMapped(void) {
  cl_mem Buffer = newBuffer(0);
  increment(&R, Buffer, Ints);
  // warning: this mapping is never unmapped [missing-unmap]
  cl_int *Mapped = mapAll(Buffer, CL_MAP_READ);
  if (!Faulty)
    unmap(&R, Buffer, Mapped);
  // note: its memory object is released here
  drop(Buffer);
  if (Faulty)
    // warning: read after its memory object was released [use-after-release]
    Sink = *Mapped;
}

static void storeToReadMapping(void) {
  cl_mem Buffer = newBuffer(0);
  // note: mapped here
  cl_int *Mapped = mapAll(Buffer, Faulty ? CL_MAP_READ : CL_MAP_READ | CL_MAP_WRITE);
  // warning: mapped only for reading is written [map-access-mode]
  Mapped[1] = 8;
  unmap(&R, Buffer, Mapped);
  EXPECT(readInt(&R, Buffer, 1), 8);
  drop(Buffer);
}

static void pastTheEnd(void) {
  cl_mem Buffer = newBuffer(2);
  // note: mapped here
  cl_int *Mapped = mapInts(&R, Buffer, CL_MAP_READ, 0, Faulty ? Ints / 2 : Ints);
  // warning: read past the end of a mapping of 4096 bytes [map-bounds]
  Sink = Mapped[Ints / 2];
  unmap(&R, Buffer, Mapped);
  drop(Buffer);
}

/// The store stays on the mapping's last page, so only the unmap can see it.
static void justPastTheEnd(void) {
  cl_mem Buffer = newBuffer(0);
  // note: mapped here
  cl_int *Mapped = mapInts(&R, Buffer, CL_MAP_WRITE, 0, 100);
  Mapped[Faulty ? 100 : 99] = 1;
  // warning: written just past the end of this mapping of 400 bytes [map-bounds]
  unmap(&R, Buffer, Mapped);
  EXPECT(readInt(&R, Buffer, 99), !Faulty);
  drop(Buffer);
}

static void beforeTheMapEnds(void) {
  cl_mem Buffer = newBuffer(4);
  cl_event Done;
  cl_int *Mapped = MADE(
      clEnqueueMapBuffer(R.Queue, Buffer, CL_FALSE, CL_MAP_READ, 0, Bytes, 0, NULL, &Done, &Error));
  if (!Faulty)
    MUST(clWaitForEvents(1, &Done));
  // warning: read while the non-blocking clEnqueueMapBuffer may still be [unfinished-transfer]
  EXPECT(*Mapped, 4);
  await(Done);
  unmap(&R, Buffer, Mapped);
  drop(Buffer);
}

static void overlap(void) {
  cl_mem Buffer = newBuffer(0);
  // note: mapped here
  cl_int *First = mapInts(&R, Buffer, CL_MAP_WRITE, 0, 10);
  // warning: this map overlaps one that is still open [overlapping-map]
  cl_int *Second = mapInts(&R, Buffer, CL_MAP_WRITE, Faulty ? 9 : 10, 10);
  First[0] = 1;
  Second[Faulty ? 1 : 0] = 2;
  unmap(&R, Buffer, First);
  unmap(&R, Buffer, Second);
  EXPECT(readInt(&R, Buffer, 0), 1);
  EXPECT(readInt(&R, Buffer, 10), 2);
  drop(Buffer);
}

static void unmapTwice(void) {
  cl_mem Buffer = newBuffer(0);
  cl_int *First = mapAll(Buffer, CL_MAP_READ);
  cl_int *Second = Faulty ? First : mapAll(Buffer, CL_MAP_READ);
  // note: unmapped here
  unmap(&R, Buffer, First);
  finish();
  // warning: this pointer is unmapped a second time [double-unmap]
  REFUSED(clEnqueueUnmapMemObject(R.Queue, Buffer, Second, 0, NULL, NULL));
  drop(Buffer);
}

static void unmapOtherPointer(void) {
  cl_mem Buffer = newBuffer(0);
  // note: mapped here
  cl_int *Mapped = mapAll(Buffer, CL_MAP_READ);
  // warning: no open map of this memory object has returned this pointer [unmap-pointer-mismatch]
  REFUSED(clEnqueueUnmapMemObject(R.Queue, Buffer, Mapped + Faulty, 0, NULL, NULL));
  if (Faulty)
    unmap(&R, Buffer, Mapped);
  drop(Buffer);
}

static void launchWhileMapped(void) {
  cl_mem Buffer = newBuffer(0);
  // note: mapped here
  cl_int *Mapped = mapAll(Buffer, CL_MAP_WRITE);
  if (!Faulty)
    unmap(&R, Buffer, Mapped);
  // warning: clEnqueueNDRangeKernel uses a memory object that is mapped for [use-while-mapped]
  increment(&R, Buffer, Ints);
  if (Faulty)
    unmap(&R, Buffer, Mapped);
  finish();
  drop(Buffer);
}

static void copyWhileMappedToRead(void) {
  cl_mem Shown = newBuffer(1), Other = newBuffer(1);
  cl_int *Mapped = mapAll(Shown, CL_MAP_READ);
  cl_mem From = Faulty ? Other : Shown, To = Faulty ? Shown : Other;
  // warning: writes a memory object that is mapped for reading [use-while-mapped]
  MUST(clEnqueueCopyBuffer(R.Queue, From, To, 0, 0, Bytes, 0, NULL, NULL));
  unmap(&R, Shown, Mapped);
  finish();
  drop(Shown);
  drop(Other);
}

static void parentOfMappedHalf(void) {
  cl_mem Whole = newBuffer(0), Low = newHalf(Whole, 0), High = newHalf(Whole, 1);
  cl_int *Mapped = mapInts(&R, High, CL_MAP_WRITE, 0, Ints / 2);
  *Mapped = 9;
  // warning: uses a memory object that is mapped for writing [use-while-mapped]
  increment(&R, Faulty ? Whole : Low, Ints / 2);
  unmap(&R, High, Mapped);
  EXPECT(readInt(&R, Whole, 0), 1);
  EXPECT(readInt(&R, Whole, Ints / 2), 9);
  drop(Low);
  drop(High);
  drop(Whole);
}

static cl_int *mapColumns(cl_mem Image, size_t First, size_t *Pitch) {
  const size_t Origin[3] = {First, 0, 0}, Box[3] = {Width / 2, Height, 1};
  return MADE(clEnqueueMapImage(R.Queue, Image, CL_TRUE, CL_MAP_WRITE, Origin, Box, Pitch, NULL, 0,
                                NULL, NULL, &Error));
}

/// The rows of the two halves alternate in memory, and neither unmap may undo the other.
static void halvesOfImage(void) {
  cl_mem Image = newImage(0);
  size_t Pitch;
  cl_int *Left = mapColumns(Image, 0, &Pitch), *Right = mapColumns(Image, Width / 2, &Pitch);
  Left[Pitch / sizeof(cl_int)] = 1;
  Right[Pitch / sizeof(cl_int)] = 2;
  unmap(&R, Image, Left);
  unmap(&R, Image, Right);
  if (Faulty)
    // warning: read after it was unmapped [use-after-unmap]
    Sink = *Right;
  cl_int Pixels[Ints];
  MUST(clEnqueueReadImage(R.Queue, Image, CL_TRUE, Corner, AllPixels, 0, 0, Pixels, 0, NULL, NULL));
  EXPECT(Pixels[Width], 1);
  EXPECT(Pixels[Width + Width / 2], 2);
  drop(Image);
}

CASES(readAfterUnmap, writeAfterUnmap, uploadAfterUnmap, releaseWhileMapped, storeToReadMapping,
      pastTheEnd, justPastTheEnd, beforeTheMapEnds, overlap, unmapTwice, unmapOtherPointer,
      launchWhileMapped, copyWhileMappedToRead, parentOfMappedHalf, halvesOfImage)
