// Poison, device copies and sub-buffers; and queries, which give none of them away.
//
// RUN: %compile -o %t
// RUN: %strict %t 2>&1 | %nothing-left

#include "Inputs/rig.h"

/// Half is far enough in for a sub-buffer to start there.
enum { Length = 512, Half = Length / 2 };

static Rig R;

static cl_mem createBuffer(cl_mem_flags Flags, void *Host) {
  cl_int Status;
  cl_mem Buffer =
      clCreateBufferWithProperties(R.Context, NULL, Flags, Length * sizeof(cl_int), Host, &Status);
  MUST(Status);
  return Buffer;
}

static cl_mem upperHalf(cl_mem Whole) {
  const cl_buffer_region Region = {Half * sizeof(cl_int), Half * sizeof(cl_int)};
  cl_int Status;
  cl_mem Part = clCreateSubBuffer(Whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &Region, &Status);
  MUST(Status);
  return Part;
}

static void expectCreatedWith(cl_mem Buffer, cl_mem_flags WantedFlags, void *WantedHost) {
  cl_mem_flags Flags;
  void *Host;
  MUST(clGetMemObjectInfo(Buffer, CL_MEM_FLAGS, sizeof(Flags), &Flags, NULL));
  MUST(clGetMemObjectInfo(Buffer, CL_MEM_HOST_PTR, sizeof(Host), &Host, NULL));
  EXPECT(Flags, WantedFlags);
  EXPECT(Host == WantedHost, 1);
}

static void checkOwnStorage(cl_mem_flags Flags) {
  cl_mem Whole = createBuffer(Flags, NULL);
  cl_mem Part = upperHalf(Whole);
  expectCreatedWith(Whole, Flags, NULL);
  expectCreatedWith(Part, Flags, NULL);
  EXPECT(readInt(&R, Whole, 0), POISON);
  EXPECT(readInt(&R, Part, Half - 1), POISON);

  cl_int *Values = mapInts(&R, Part, CL_MAP_WRITE, 1, 2);
  Values[0] = 1;
  Values[1] = 2;
  unmap(&R, Part, Values);
  EXPECT(readInt(&R, Whole, Half + 1), 1);

  Values = mapInts(&R, Whole, CL_MAP_WRITE_INVALIDATE_REGION, Half + 1, 1);
  EXPECT(*Values, POISON);
  unmap(&R, Whole, Values);
  EXPECT(readInt(&R, Part, 1), POISON);
  EXPECT(readInt(&R, Part, 2), 2);

  MUST(clReleaseMemObject(Whole));
  MUST(clReleaseMemObject(Part));
}

static void checkHostStorage(void) {
  static _Alignas(128) cl_int Storage[Length];
  const cl_mem_flags Flags = CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR;
  cl_mem Whole = createBuffer(Flags, Storage);
  cl_mem Part = upperHalf(Whole);
  expectCreatedWith(Whole, Flags, Storage);
  expectCreatedWith(Part, Flags, Storage + Half);

  // Outside a map, neither side sees the other's changes.
  Storage[0] = 7;
  increment(&R, Whole, Length);
  EXPECT(readInt(&R, Whole, 0), 1);
  EXPECT(Storage[Half], 0);

  // The device copy lives as long as a sub-buffer does. A map refreshes its own region only.
  MUST(clReleaseMemObject(Whole));
  cl_int *Value = mapInts(&R, Part, CL_MAP_READ, 1, 1);
  EXPECT(Value - Storage, Half + 1);
  EXPECT(Storage[Half], 0);
  EXPECT(Storage[Half + 1], 1);
  EXPECT(Storage[Half + 2], 0);

  // Only a map for writing publishes a store.
  *Value = 8;
  unmap(&R, Part, Value);
  EXPECT(readInt(&R, Part, 1), 1);
  Value = mapInts(&R, Part, CL_MAP_WRITE_INVALIDATE_REGION, 1, 1);
  EXPECT(*Value, POISON);
  *Value = 9;
  unmap(&R, Part, Value);
  EXPECT(readInt(&R, Part, 1), 9);
  MUST(clReleaseMemObject(Part));
}

static void checkSvm(void) {
  cl_int *Block = clSVMAlloc(R.Context, CL_MEM_READ_WRITE, sizeof(cl_int), 0);
  cl_int Value;
  MUST(clEnqueueSVMMemcpy(R.Queue, CL_TRUE, &Value, Block, sizeof(Value), 0, NULL, NULL));
  EXPECT(Value, POISON);
  void *Freed[] = {Block};
  MUST(clEnqueueSVMFree(R.Queue, 1, Freed, NULL, NULL, 0, NULL, NULL));
  MUST(clFinish(R.Queue));
}

int main(void) {
  openRig(&R);
  checkOwnStorage(CL_MEM_READ_WRITE);
  checkOwnStorage(CL_MEM_READ_ONLY | CL_MEM_ALLOC_HOST_PTR);
  checkHostStorage();
  checkSvm();
  closeRig(&R);
  return 0;
}
