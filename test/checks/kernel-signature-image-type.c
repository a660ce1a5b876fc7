// RUN: %expect kernel-signature %s

#include "Inputs/kernels.h"

static cl_mem imageOf(cl_mem_object_type Type) {
  cl_image_desc D = {Type, 8, 8, 8, 8};
  return clCreateImage(Context, CL_MEM_READ_WRITE, &Format, &D, NULL, NULL);
}

// Faults.

void flatForSolid(void) {
  cl_mem I = imageOf(CL_MEM_OBJECT_IMAGE2D);
  SET(kernelOf("kernel void k(read_only image3d_t V) {}"), 0, I);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 0 of 'k', 'V', is an image3d_t, but 'I' is an image2d_t{{.*}}[opencl-kernel-signature]
}

void arrayForFlat(void) {
  cl_mem I = imageOf(CL_MEM_OBJECT_IMAGE2D_ARRAY);
  SET(kernelOf("kernel void k(write_only image2d_t V) {}"), 0, I);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 0 of 'k', 'V', is an image2d_t, but 'I' is an image2d_array_t{{.*}}[opencl-kernel-signature]
}

// Legal look-alikes.

void sameType(void) {
  cl_mem I = imageOf(CL_MEM_OBJECT_IMAGE2D_ARRAY), J = imageOf(CL_MEM_OBJECT_IMAGE2D);
  cl_kernel K = kernelOf("kernel void k(image2d_array_t V, image2d_t W) {}");
  SET(K, 0, I);
  SET(K, 1, J);
}

void typeFromOption(void) {
  cl_mem I = imageOf(CL_MEM_OBJECT_IMAGE3D);
  cl_kernel K = kernelWith(AnyOptions, "#ifdef SOLID\n#define T image3d_t\n#else\n"
                                       "#define T image2d_t\n#endif\nkernel void k(T V) {}");
  SET(K, 0, I);
}

void chosenTogether(size_t Depth) {
  cl_mem I = imageOf(Depth > 1 ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D);
  cl_kernel K = Depth > 1 ? kernelOf("kernel void k(image3d_t V) {}")
                          : kernelOf("kernel void k(image2d_t V) {}");
  SET(K, 0, I);
}
