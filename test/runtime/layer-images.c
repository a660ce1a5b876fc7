// Images of every type are poisoned, mapped and copied by rows, as buffers are by bytes.
//
// RUN: %compile -o %t
// RUN: %strict %t 2>&1 | %nothing-left

#include "Inputs/rig.h"

enum { Side = 4 };

static Rig R;

static cl_mem createImage(cl_mem_flags Flags, cl_image_desc Shape, void *Host) {
  const cl_image_format Format = {CL_R, CL_SIGNED_INT32};
  cl_int Status;
  cl_mem Image = clCreateImage(R.Context, Flags, &Format, &Shape, Host, &Status);
  MUST(Status);
  return Image;
}

static cl_int readPixel(cl_mem Image, size_t X, size_t Y, size_t Z) {
  cl_int Pixel;
  MUST(clEnqueueReadImage(R.Queue, Image, CL_TRUE, (size_t[]){X, Y, Z}, (size_t[]){1, 1, 1}, 0, 0,
                          &Pixel, 0, NULL, NULL));
  return Pixel;
}

/// A map of the pixels 1 and 2 along each dimension that the image has.
typedef struct {
  char *Start;
  size_t RowPitch;
  size_t SlicePitch;
} Window;

static Window mapMiddle(cl_mem Image, int Dimensions, cl_map_flags Flags) {
  const size_t Origin[] = {1, Dimensions > 1, Dimensions > 2};
  const size_t Box[] = {2, 1 + Origin[1], 1 + Origin[2]};
  Window W = {0};
  cl_int Status;
  W.Start = clEnqueueMapImage(R.Queue, Image, CL_TRUE, Flags, Origin, Box, &W.RowPitch,
                              &W.SlicePitch, 0, NULL, NULL, &Status);
  MUST(Status);
  return W;
}

static cl_int *lastPixel(Window W, int Dimensions) {
  return (cl_int *)(W.Start + (Dimensions > 1) * W.RowPitch + (Dimensions > 2) * W.SlicePitch) + 1;
}

static void checkType(cl_mem_object_type Type, int Dimensions, cl_mem Buffer) {
  const cl_image_desc Shape = {.image_type = Type,
                               .image_width = Side,
                               .image_height = Side,
                               .image_depth = Side,
                               .image_array_size = Side,
                               .buffer = Buffer};
  cl_mem Image = createImage(CL_MEM_READ_WRITE, Shape, NULL);
  const size_t Y = Dimensions > 1 ? 2 : 0;
  const size_t Z = Dimensions > 2 ? 2 : 0;
  cl_mem_flags Flags;
  MUST(clGetMemObjectInfo(Image, CL_MEM_FLAGS, sizeof(Flags), &Flags, NULL));
  EXPECT(Flags, CL_MEM_READ_WRITE);
  EXPECT(readPixel(Image, 2, Y, Z), POISON);

  Window W = mapMiddle(Image, Dimensions, CL_MAP_WRITE);
  *lastPixel(W, Dimensions) = 42;
  unmap(&R, Image, W.Start);
  EXPECT(readPixel(Image, 2, Y, Z), 42);

  W = mapMiddle(Image, Dimensions, CL_MAP_READ);
  EXPECT(*lastPixel(W, Dimensions), 42);
  unmap(&R, Image, W.Start);
  MUST(clReleaseMemObject(Image));
}

static void checkHostStorage(void) {
  static _Alignas(128) cl_int Storage[Side][2 * Side];
  const cl_image_desc Shape = {.image_type = CL_MEM_OBJECT_IMAGE2D,
                               .image_width = Side,
                               .image_height = Side,
                               .image_row_pitch = sizeof(Storage[0])};
  cl_mem Image = createImage(CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, Shape, Storage);
  const cl_int Colour[4] = {42};
  MUST(clEnqueueFillImage(R.Queue, Image, Colour, (size_t[]){0, 0, 0}, (size_t[]){Side, Side, 1}, 0,
                          NULL, NULL));
  MUST(clFinish(R.Queue));
  EXPECT(Storage[1][1], 0);

  Window W = mapMiddle(Image, 2, CL_MAP_WRITE);
  EXPECT(W.Start == (char *)&Storage[1][1], 1);
  EXPECT(W.RowPitch, sizeof(Storage[0]));
  EXPECT(Storage[2][2], 42);
  // This pixel lies between two mapped rows, and is copied in neither direction.
  EXPECT(Storage[1][3], 0);
  Storage[2][2] = 7;
  unmap(&R, Image, W.Start);
  EXPECT(readPixel(Image, 2, 2, 0), 7);
  EXPECT(readPixel(Image, 3, 1, 0), 42);
  MUST(clReleaseMemObject(Image));
}

int main(void) {
  openRig(&R);
  checkType(CL_MEM_OBJECT_IMAGE1D, 1, NULL);
  checkType(CL_MEM_OBJECT_IMAGE1D_ARRAY, 2, NULL);
  checkType(CL_MEM_OBJECT_IMAGE2D, 2, NULL);
  checkType(CL_MEM_OBJECT_IMAGE2D_ARRAY, 3, NULL);
  checkType(CL_MEM_OBJECT_IMAGE3D, 3, NULL);

  cl_int Status;
  cl_mem Buffer =
      clCreateBuffer(R.Context, CL_MEM_READ_WRITE, Side * sizeof(cl_int), NULL, &Status);
  MUST(Status);
  checkType(CL_MEM_OBJECT_IMAGE1D_BUFFER, 1, Buffer);
  EXPECT(readInt(&R, Buffer, 2), 42);
  MUST(clReleaseMemObject(Buffer));

  checkHostStorage();
  closeRig(&R);
  return 0;
}
