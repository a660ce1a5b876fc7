// RUN: %expect image-description %s

#include "Inputs/kernels.h"

static const cl_image_format Rgba = {CL_RGBA, CL_UNORM_INT8};
static cl_mem imageOf(cl_channel_type Type) {
  cl_image_format F = {CL_RGBA, Type};
  return clCreateImage(Context, CL_MEM_READ_WRITE, &F, &Shape, NULL, NULL);
}
#define READS(Call) "kernel void k(read_only image2d_t I, global float *V) { *V = " Call ".x; }"

// Faults.

cl_mem swapped(void) {
  cl_image_format F = {CL_FLOAT, CL_RGBA};
  return clCreateImage(Context, CL_MEM_READ_WRITE, &F, &Shape, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the format has CL_FLOAT as its order and CL_RGBA as its type{{.*}}[opencl-image-description]
}

cl_mem packedWithWrongOrder(void) {
  cl_image_format F = {CL_RGBA, CL_UNORM_SHORT_565};
  return clCreateImage2D(Context, CL_MEM_READ_WRITE, &F, 8, 8, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_UNORM_SHORT_565 packs its channels, and needs the order CL_RGB or CL_RGBx, not CL_RGBA{{.*}}[opencl-image-description]
}

cl_mem unpackedRgb(void) {
  cl_image_format F = {CL_RGB, CL_UNORM_INT8};
  return clCreateImage(Context, CL_MEM_READ_WRITE, &F, &Shape, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_RGB with CL_UNORM_INT8 is invalid in OpenCL 1.2, and optional later{{.*}}[opencl-image-description]
}

cl_mem partlySet(size_t W, size_t H) {
  cl_image_desc D;
  D.image_type = CL_MEM_OBJECT_IMAGE2D;
  D.image_width = W;
  D.image_height = H;
  return clCreateImage(Context, CL_MEM_READ_WRITE, &Rgba, &D, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the field image_row_pitch of 'D' has never been set{{.*}}[opencl-image-description]
}

cl_mem bufferLeftUnset(size_t W, size_t H) {
  cl_image_desc D;
  D.image_type = CL_MEM_OBJECT_IMAGE2D;
  D.image_width = W;
  D.image_height = H;
  D.image_row_pitch = D.image_slice_pitch = 0;
  D.num_mip_levels = D.num_samples = 0;
  return clCreateImage(Context, CL_MEM_READ_WRITE, &Rgba, &D, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the field buffer of 'D' has never been set{{.*}}[opencl-image-description]
}

cl_mem noType(size_t W, size_t H) {
  cl_image_desc D;
  memset(&D, 0, sizeof D);
  D.image_width = W;
  D.image_height = H;
  return clCreateImage(Context, CL_MEM_READ_WRITE, &Rgba, &D, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: image_type is no type of image{{.*}}[opencl-image-description]
}

cl_mem depthForArraySize(size_t W, size_t H, size_t Layers) {
  cl_image_desc D = {CL_MEM_OBJECT_IMAGE2D_ARRAY, W, H, Layers};
  return clCreateImage(Context, CL_MEM_READ_WRITE, &Rgba, &D, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: image_array_size is 0, but an image2d_array_t needs at least 1{{.*}}[opencl-image-description]
}

cl_mem pitchWithoutPointer(size_t W, size_t H) {
  cl_image_desc D = {CL_MEM_OBJECT_IMAGE2D, W, H, .image_row_pitch = W * 4};
  return clCreateImage(Context, CL_MEM_READ_WRITE, &Rgba, &D, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: an image with no host pointer has a row pitch, which is an error{{.*}}[opencl-image-description]
}

cl_mem pitchInPixels(size_t W, size_t H, void *Pixels) {
  return clCreateImage2D(Context, CL_MEM_COPY_HOST_PTR, &Rgba, W, H, W, Pixels, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the row pitch is less than the bytes of one row{{.*}}[opencl-image-description]
}

cl_mem pitchOfThreeChannels(int W, int H, void *Pixels) {
  return clCreateImage2D(Context, CL_MEM_COPY_HOST_PTR, &Rgba, W, H, W * 3, Pixels, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the row pitch is less than the bytes of one row{{.*}}[opencl-image-description]
}

cl_mem unevenPitch(void *Pixels) {
  return clCreateImage2D(Context, CL_MEM_COPY_HOST_PTR, &Rgba, 8, 8, 34, Pixels, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the row pitch is no multiple of the 4 bytes of a pixel{{.*}}[opencl-image-description]
}

cl_mem sliceInPixels(void *Pixels) {
  return clCreateImage3D(Context, CL_MEM_COPY_HOST_PTR, &Rgba, 8, 8, 8, 32, 64, Pixels, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the slice pitch is less than the rows of one slice{{.*}}[opencl-image-description]
}

cl_mem symbolicSliceInPixels(size_t W, size_t H, void *P) {
  return clCreateImage3D(Context, CL_MEM_COPY_HOST_PTR, &Rgba, W, H, 8, W * 4, W * H, P, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the slice pitch is less than the rows of one slice{{.*}}[opencl-image-description]
}

cl_mem smallBuffer(size_t N) {
  cl_image_desc D = {CL_MEM_OBJECT_IMAGE1D_BUFFER, N};
  D.buffer = clCreateBuffer(Context, CL_MEM_READ_WRITE, N, NULL, NULL);
  return clCreateImage(Context, CL_MEM_READ_WRITE, &Rgba, &D, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the image needs more bytes, but its buffer has fewer{{.*}}[opencl-image-description]
}

void integersReadAsFloats(void) {
  cl_mem I = imageOf(CL_UNSIGNED_INT8);
  SET(kernelOf(READS("read_imagef(I, (int2)(0))")), 0, I);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'I' has channels of CL_UNSIGNED_INT8, for which the read_imagef in 'k' is undefined{{.*}}[opencl-image-description]
}

void normalizedWrittenInHelper(void) {
  cl_mem I = imageOf(CL_UNORM_INT8);
  cl_kernel K = kernelOf("void put(write_only image2d_t I) { write_imageui(I, (int2)(0), 1); }\n"
                         "kernel void k(write_only image2d_t I) { put(I); }");
  SET(K, 0, I);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'I' has channels of CL_UNORM_INT8, for which the write_imageui in 'k' is undefined{{.*}}[opencl-image-description]
}

cl_mem multisampled(void) {
  cl_image_desc D = {CL_MEM_OBJECT_IMAGE2D, 8, 8, .num_samples = 1};
  return clCreateImage(Context, CL_MEM_READ_WRITE, &Rgba, &D, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: num_samples is not 0, which is an error{{.*}}[opencl-image-description]
}

cl_mem bufferLeftOut(size_t N) {
  cl_image_desc D = {CL_MEM_OBJECT_IMAGE1D_BUFFER, N};
  return clCreateImage(Context, CL_MEM_READ_WRITE, &Rgba, &D, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: an image1d_buffer_t is made of a buffer, but its descriptor has none{{.*}}[opencl-image-description]
}

cl_mem planeOfNothing(void) {
  cl_image_desc D = {CL_MEM_OBJECT_IMAGE2D, .image_depth = 1};
  return clCreateImage(Context, CL_MEM_READ_WRITE, &Rgba, &D, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: image_width is 0, but an image2d_t needs at least 1{{.*}}[opencl-image-description]
}

// Legal look-alikes.

void matchingRead(void) {
  cl_mem I = imageOf(CL_UNORM_INT8), J = imageOf(CL_UNSIGNED_INT8);
  SET(kernelOf(READS("read_imagef(I, (int2)(0))")), 0, I);
  SET(kernelOf(READS("read_imageui(I, (int2)(0))")), 0, J);
}

void kernelChosenWithFormat(int Floats) {
  cl_mem I = imageOf(Floats ? CL_FLOAT : CL_SIGNED_INT32);
  cl_kernel K = Floats ? kernelOf(READS("read_imagef(I, (int2)(0))"))
                       : kernelOf(READS("read_imagei(I, (int2)(0))"));
  SET(K, 0, I);
}

void kernelAsksForType(void) {
  cl_mem I = imageOf(CL_SIGNED_INT32);
  cl_kernel K = kernelOf("kernel void k(read_only image2d_t I, global float *V) {\n"
                         "  if (get_image_channel_data_type(I) == CLK_FLOAT)\n"
                         "    *V = read_imagef(I, (int2)(0)).x;\n"
                         "  else *V = read_imagei(I, (int2)(0)).x; }");
  SET(K, 0, I);
}

void readChosenByOption(void) {
  cl_mem I = imageOf(CL_SIGNED_INT32);
  SET(kernelWith(AnyOptions, "#ifndef READ\n#define READ read_imagef\n#endif\n"
                             READS("READ(I, (int2)(0))")), 0, I);
}

void placeholderForUnusedMask(void) {
  cl_mem I = imageOf(CL_UNSIGNED_INT8);
  int Masked = 0;
  cl_kernel K = kernelOf("kernel void k(read_only image2d_t I, int Masked, global float *V) {\n"
                         "  if (Masked) *V = read_imagef(I, (int2)(0)).x; }");
  SET(K, 0, I);
  SET(K, 1, Masked);
}

cl_mem packed(void *Pixels) {
  cl_image_format F = {CL_RGB, CL_UNORM_SHORT_565};
  return clCreateImage2D(Context, CL_MEM_COPY_HOST_PTR, &F, 8, 8, 16, Pixels, NULL);
}

cl_mem unusedSidesUnset(size_t W) {
  cl_image_desc D;
  D.image_type = CL_MEM_OBJECT_IMAGE1D;
  D.image_width = W;
  D.image_row_pitch = D.image_slice_pitch = 0;
  D.num_mip_levels = D.num_samples = 0;
  D.mem_object = NULL;
  return clCreateImage(Context, CL_MEM_READ_WRITE, &Rgba, &D, NULL, NULL);
}

static cl_mem texture(size_t W, size_t H, size_t Depth, void *Pixels) {
  cl_image_desc D = {0};
  D.image_type = Depth ? CL_MEM_OBJECT_IMAGE3D : H ? CL_MEM_OBJECT_IMAGE2D : CL_MEM_OBJECT_IMAGE1D;
  D.image_width = W;
  D.image_height = H;
  D.image_depth = Depth;
  D.image_row_pitch = Pixels ? (W * 4 + 63) & ~(size_t)63 : 0;
  return clCreateImage(Context, Pixels ? CL_MEM_COPY_HOST_PTR : 0, &Rgba, &D, Pixels, NULL);
}
void textures(cl_mem *Out, size_t W, void *Pixels) {
  Out[0] = texture(W, 0, 0, NULL);
  Out[1] = texture(W, W, 0, Pixels);
  Out[2] = texture(5, 5, 5, Pixels);
}

void describe(cl_image_desc *);
cl_mem filledElsewhere(void) {
  cl_image_desc D;
  describe(&D);
  return clCreateImage(Context, CL_MEM_READ_WRITE, &Rgba, &D, NULL, NULL);
}

cl_mem sidesFromQueries(cl_mem Other) {
  cl_image_desc D = {CL_MEM_OBJECT_IMAGE2D};
  MUST(clGetImageInfo(Other, CL_IMAGE_WIDTH, sizeof(size_t), &D.image_width, NULL));
  MUST(clGetImageInfo(Other, CL_IMAGE_HEIGHT, sizeof(size_t), &D.image_height, NULL));
  return clCreateImage(Context, CL_MEM_READ_WRITE, &Rgba, &D, NULL, NULL);
}

cl_mem overBuffer(size_t W, size_t H, size_t Align) {
  size_t Pitch = (W + Align - 1) / Align * Align * 4;
  cl_image_desc D = {CL_MEM_OBJECT_IMAGE2D, W, H, .image_row_pitch = Pitch};
  D.buffer = clCreateBuffer(Context, CL_MEM_READ_WRITE, Pitch * H, NULL, NULL);
  return clCreateImage(Context, CL_MEM_READ_WRITE, &Rgba, &D, NULL, NULL);
}

cl_mem fourValuesInAPixel(size_t Bytes, size_t H, void *P) {
  return clCreateImage2D(Context, CL_MEM_COPY_HOST_PTR, &Rgba, Bytes / 4, H, Bytes, P, NULL);
}

cl_mem imported(const cl_mem_properties *Handle) {
  cl_image_desc D = {CL_MEM_OBJECT_IMAGE2D, 8, 8, .image_row_pitch = 64};
  return clCreateImageWithProperties(Context, Handle, 0, &Rgba, &D, NULL, NULL);
}

cl_mem importedLine(const cl_mem_properties *Handle, size_t N) {
  cl_image_desc D = {CL_MEM_OBJECT_IMAGE1D_BUFFER, N};
  return clCreateImageWithProperties(Context, Handle, 0, &Rgba, &D, NULL, NULL);
}

cl_mem planeOfImage(cl_mem Planar) {
  cl_image_desc D = {CL_MEM_OBJECT_IMAGE2D, .image_depth = 1, .mem_object = Planar};
  return clCreateImage(Context, CL_MEM_READ_WRITE, &Rgba, &D, NULL, NULL);
}

cl_mem orderFromChannels(int Channels) {
  cl_image_format F = {Channels == 3 ? CL_RGB : CL_RGBA, CL_UNORM_INT8};
  return clCreateImage(Context, CL_MEM_READ_WRITE, &F, &Shape, NULL, NULL);
}

cl_mem packedOnRequest(int Packs) {
  cl_image_format F = {CL_RGBA, Packs ? CL_UNORM_SHORT_565 : CL_UNORM_INT8};
  return clCreateImage(Context, CL_MEM_READ_WRITE, &F, &Shape, NULL, NULL);
}
