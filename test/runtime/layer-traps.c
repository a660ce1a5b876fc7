// Accesses that the pages of a mapping or an SVM block forbid. Each one works on plain PoCL.
//
// RUN: %compile -o %t
// DEFINE: %{trap} =
// DEFINE: %{check} = %plain %t %{trap} && not --crash %strict %t %{trap} 2>&1 | FileCheck %s
// REDEFINE: %{trap} = stale-after-new-map
// RUN: %{check}
// REDEFINE: %{trap} = unmap-not-flushed
// RUN: %{check}
// REDEFINE: %{trap} = map-not-complete
// RUN: %{check}
// REDEFINE: %{trap} = past-the-end
// RUN: %{check}
// REDEFINE: %{trap} = image-after-unmap
// RUN: %{check}
// REDEFINE: %{trap} = svm-never-mapped
// RUN: %{check}
// REDEFINE: %{trap} = svm-map-not-complete
// RUN: %{check}
// REDEFINE: %{trap} = svm-after-unmap
// RUN: %{check}
//
// CHECK: touching
// CHECK-NOT: survived

#include "Inputs/rig.h"

static Rig R;

static cl_int *unmappedImage(void) {
  const cl_image_format Format = {CL_R, CL_SIGNED_INT32};
  const cl_image_desc Shape = {.image_type = CL_MEM_OBJECT_IMAGE1D, .image_width = 4};
  cl_int Status;
  cl_mem Image = clCreateImage(R.Context, CL_MEM_READ_WRITE, &Format, &Shape, NULL, &Status);
  MUST(Status);
  size_t RowPitch;
  cl_int *Pixels = clEnqueueMapImage(R.Queue, Image, CL_TRUE, CL_MAP_WRITE, (size_t[]){0, 0, 0},
                                     (size_t[]){4, 1, 1}, &RowPitch, NULL, 0, NULL, NULL, &Status);
  MUST(Status);
  unmap(&R, Image, Pixels);
  return Pixels;
}

static cl_int *closedSvm(const char *Trap) {
  cl_int *Block = clSVMAlloc(R.Context, CL_MEM_READ_WRITE, sizeof(cl_int), 0);
  if (strcmp(Trap, "svm-never-mapped") == 0)
    return Block;
  const cl_bool Completes = strcmp(Trap, "svm-map-not-complete") != 0;
  MUST(clEnqueueSVMMap(R.Queue, Completes, CL_MAP_READ, Block, sizeof(cl_int), 0, NULL, NULL));
  if (Completes)
    MUST(clEnqueueSVMUnmap(R.Queue, Block, 0, NULL, NULL));
  return Block;
}

static cl_int *forbiddenPointer(const char *Trap) {
  if (strstr(Trap, "svm-"))
    return closedSvm(Trap);
  if (strcmp(Trap, "image-after-unmap") == 0)
    return unmappedImage();

  cl_int Status;
  cl_mem Buffer = clCreateBuffer(R.Context, CL_MEM_READ_WRITE, 64 * sizeof(cl_int), NULL, &Status);
  MUST(Status);
  if (strcmp(Trap, "map-not-complete") == 0)
    return clEnqueueMapBuffer(R.Queue, Buffer, CL_FALSE, CL_MAP_READ, 0, 4, 0, NULL, NULL, NULL);

  cl_int *Values = mapInts(&R, Buffer, CL_MAP_READ, 0, 32);
  if (strcmp(Trap, "past-the-end") == 0)
    return Values + 32;

  unmap(&R, Buffer, Values);
  if (strcmp(Trap, "stale-after-new-map") == 0) {
    MUST(clFinish(R.Queue));
    mapInts(&R, Buffer, CL_MAP_READ, 0, 32);
  }
  return Values;
}

int main(int ArgumentCount, char **Arguments) {
  EXPECT(ArgumentCount, 2);
  openRig(&R);
  const volatile cl_int *Forbidden = forbiddenPointer(Arguments[1]);
  EXPECT(Forbidden != NULL, 1);
  puts("touching");
  (void)*Forbidden;
  puts("survived");
  closeRig(&R);
  return 0;
}
