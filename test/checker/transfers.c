// Host memory that a transfer still uses, and transfers of the wrong size or direction.
//
// RUN: %compile -o %t
// RUN: %verify %t faulty
// RUN: %silent %t

#define _GNU_SOURCE
#include "Inputs/cases.h"

#include <sched.h>
#include <unistd.h>

static void readEarly(void) {
  cl_mem Buffer = newBuffer(6);
  cl_int *Host = newArray(0);
  // note: enqueued here, and nothing has waited for it since
  download(Buffer, CL_FALSE, Host);
  MUST(Faulty ? clFlush(R.Queue) : clFinish(R.Queue));
  // warning: read while the non-blocking clEnqueueReadBuffer may still be [unfinished-transfer]
  EXPECT(Host[Ints - 1], 6);
  finish();
  free(Host);
  drop(Buffer);
}

static void overwriteEarly(void) {
  cl_mem Buffer = newBufferOver(0, NULL);
  cl_int *Host = newArray(6);
  upload(Buffer, CL_FALSE, Host);
  EXPECT(*Host, 6);
  if (!Faulty)
    Sink = readInt(&R, Buffer, 0);
  // warning: written while the non-blocking clEnqueueWriteBuffer may still [unfinished-transfer]
  *Host = 7;
  EXPECT(readInt(&R, Buffer, 0), 6);
  free(Host);
  drop(Buffer);
}

static void freeEarly(void) {
  cl_mem Buffer = newBufferOver(0, NULL);
  cl_int *Host = newArray(6);
  // warning: host memory is freed while [unfinished-transfer]
  upload(Buffer, !Faulty, Host);
  // note: freed here
  free(Host);
  EXPECT(readInt(&R, Buffer, 0), 6);
  drop(Buffer);
}

static void growEarly(void) {
  cl_mem Buffer = newBufferOver(0, NULL);
  cl_int *Host = newArray(6);
  // warning: host memory is freed while [unfinished-transfer]
  upload(Buffer, !Faulty, Host);
  // note: freed here
  Host = realloc(Host, 1 << 24);
  EXPECT(readInt(&R, Buffer, 0), 6);
  EXPECT(Host[Ints - 1], 6);
  free(Host);
  drop(Buffer);
}

static void changeLocalEarly(void) {
  cl_mem Cell = createCell(&R, 0);
  cl_int Value = 1;
  // warning: host memory changes, or goes out of scope [unfinished-transfer]
  MUST(clEnqueueWriteBuffer(R.Queue, Cell, !Faulty, 0, sizeof(Value), &Value, 0, NULL, NULL));
  Value = 2;
  // note: it has changed by here
  finish();
  EXPECT(readInt(&R, Cell, 0), 1);
  drop(Cell);
}

static void waitForTheWrongOne(void) {
  cl_mem Buffer = newBuffer(6);
  cl_int *Host[2] = {newArray(0), newArray(0)};
  cl_event Done[2];
  for (int I = 0; I < 2; ++I)
    MUST(clEnqueueReadBuffer(R.Queue, Buffer, CL_FALSE, 0, Bytes, Host[I], 0, NULL, &Done[I]));
  await(Done[!Faulty]);
  EXPECT(*Host[0], 6);
  // warning: host memory is read while [unfinished-transfer]
  EXPECT(*Host[1], 6);
  await(Done[Faulty]);
  free(Host[0]);
  free(Host[1]);
  drop(Buffer);
}

static void pollTheEvent(void) {
  cl_mem Buffer = newBuffer(6);
  cl_int *Host = newArray(0), State = CL_QUEUED;
  cl_event Done;
  MUST(clEnqueueReadBuffer(R.Queue, Buffer, CL_FALSE, 0, Bytes, Host, 0, NULL, &Done));
  MUST(clFlush(R.Queue));
  for (; State != CL_COMPLETE; sched_yield())
    MUST(clGetEventInfo(Done, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(State), &State, NULL));
  EXPECT(*Host, 6);
  MUST(clReleaseEvent(Done));
  free(Host);
  drop(Buffer);
}

/// The host's memory is only a stop between two commands.
static void passThroughHost(void) {
  cl_command_queue Other = newQueue(0);
  cl_mem From = newBuffer(6), To = newBufferOver(0, NULL);
  cl_int *Host = newArray(0);
  cl_event Done;
  MUST(clEnqueueReadBuffer(Other, From, CL_FALSE, 0, Bytes, Host, 0, NULL, &Done));
  MUST(clFlush(Other));
  // warning: host memory is read while [unfinished-transfer]
  MUST(clEnqueueWriteBuffer(R.Queue, To, CL_TRUE, 0, Bytes, Host, !Faulty, Faulty ? 0 : &Done, 0));
  await(Done);
  EXPECT(readInt(&R, To, 0), 6);
  free(Host);
  drop(From);
  drop(To);
  MUST(clReleaseCommandQueue(Other));
}

/// The rest of the array stays the program's, also on the same page.
static void partOfArray(void) {
  cl_mem Buffer = newBuffer(6);
  cl_int *Host = newArray(0);
  MUST(clEnqueueReadBuffer(R.Queue, Buffer, CL_FALSE, 0, Bytes - 8, Host, 0, NULL, NULL));
  Host[Ints - 2] = 1;
  finish();
  EXPECT(Host[Ints - 3] + Host[Ints - 2], 7);
  free(Host);
  drop(Buffer);
}

static void rectangle(void) {
  cl_mem Buffer = newBuffer(6);
  cl_int *Host = newArray(0);
  const size_t Row = Width * sizeof(cl_int), Box[3] = {Faulty ? Row : Row / 2, Height, 1};
  MUST(clEnqueueReadBufferRect(R.Queue, Buffer, CL_FALSE, Corner, Corner, Box, Row, 0, Row, 0, Host,
                               0, NULL, NULL));
  // warning: written while the non-blocking clEnqueueReadBufferRect [unfinished-transfer]
  Host[Width - 1] = 1;
  finish();
  EXPECT(Host[Width - 1] + Host[Width], 7);
  free(Host);
  drop(Buffer);
}

static void image(void) {
  cl_mem Image = newImage(6);
  cl_int *Host = newArray(0);
  MUST(clEnqueueReadImage(R.Queue, Image, !Faulty, Corner, AllPixels, 0, 0, Host, 0, NULL, NULL));
  // warning: read while the non-blocking clEnqueueReadImage [unfinished-transfer]
  EXPECT(Host[Ints - 1], 6);
  finish();
  free(Host);
  drop(Image);
}

/// The system would fail a call on a closed page, and take no fault.
static void files(void) {
  cl_mem Buffer = newBuffer(6);
  cl_int *Host = newArray(0);
  FILE *File = tmpfile();
  download(Buffer, !Faulty, Host);
  // warning: host memory is read while [unfinished-transfer]
  EXPECT(fwrite(Host, 1, Bytes, File), Bytes);
  fflush(File);
  finish();

  upload(Buffer, CL_FALSE, Host);
  EXPECT(write(fileno(File), Host, Bytes), Bytes);
  if (!Faulty)
    finish();
  lseek(fileno(File), 0, SEEK_SET);
  // warning: host memory is written while [unfinished-transfer]
  EXPECT(read(fileno(File), Host, Bytes), Bytes);
  finish();

  cl_mem Over = newBufferOver(CL_MEM_USE_HOST_PTR, memset(Host, 0, Bytes));
  rewind(File);
  EXPECT(fread(Host, 1, Bytes, File), Bytes);
  upload(Over, CL_TRUE, Host);
  EXPECT(readInt(&R, Over, Ints - 1), 6);

  cl_int *Mapped = mapAll(Buffer, Faulty ? CL_MAP_READ : CL_MAP_WRITE);
  // warning: mapped only for reading is written [map-access-mode]
  EXPECT(pread(fileno(File), Mapped, Bytes, 0), Bytes);
  unmap(&R, Buffer, Mapped);
  fclose(File);
  drop(Over);
  drop(Buffer);
  free(Host);
}

static void sizes(void) {
  // note: created here
  cl_mem Buffer = newBuffer(6), Other = newBuffer(0);
  cl_int *Host = malloc(Faulty ? Bytes - 4 : Bytes);
  // warning: takes 8192 bytes of host memory that has only 8188 [transfer-size]
  download(Buffer, CL_TRUE, Host);
  // warning: clEnqueueCopyBuffer reaches byte 8193 of a buffer of 8192 bytes [transfer-size]
  REFUSED(clEnqueueCopyBuffer(R.Queue, Buffer, Other, Faulty, 0, Bytes, 0, NULL, NULL));
  // warning: CL_MEM_COPY_OVERLAP [transfer-region]
  REFUSED(clEnqueueCopyBuffer(R.Queue, Buffer, Buffer, 0, Faulty ? 4 : 8, 8, 0, NULL, NULL));
  finish();
  free(Host);
  drop(Buffer);
  drop(Other);
}

static void hostAccess(void) {
  // note: created here
  cl_mem In = newBufferWith(CL_MEM_HOST_WRITE_ONLY, 0);
  cl_mem Out = newBufferWith(CL_MEM_HOST_READ_ONLY, 0);
  cl_int Value = 0;
  // warning: clEnqueueReadBuffer reads a memory object whose flags forbid [host-access-flags]
  REFUSED(clEnqueueReadBuffer(R.Queue, Faulty ? In : Out, CL_TRUE, 0, 4, &Value, 0, NULL, NULL));
  // warning: clEnqueueWriteBuffer writes a memory object whose flags forbid [host-access-flags]
  REFUSED(clEnqueueWriteBuffer(R.Queue, Faulty ? Out : In, CL_TRUE, 0, 4, &Value, 0, NULL, NULL));
  drop(In);
  drop(Out);
}

CASES(readEarly, overwriteEarly, freeEarly, growEarly, changeLocalEarly, waitForTheWrongOne,
      pollTheEvent, passThroughHost, partOfArray, rectangle, image, files, sizes, hostAccess)
