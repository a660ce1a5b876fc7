// A kernel samples an image of integers with read_imagef. No call fails, and the value is wrong.
//
// RUN: not cl-lint %s -- -DFAULT | FileCheck %s --check-prefix=LINT
// RUN: %lint-fixed %s -- -UFAULT
// RUN: %compile -DFAULT -o %t.faulty
// RUN: %compile -o %t.fixed
// RUN: not %plain %t.faulty 2>&1 | FileCheck %s --check-prefix=WRONG
// RUN: not %strict %t.faulty 2>&1 | FileCheck %s --check-prefix=WRONG
// RUN: %plain %t.fixed
// RUN: %strict %t.fixed 2>&1 | %nothing-left

#include "Inputs/rig.h"

int main(void) {
  Rig R;
  openRig(&R);
#ifdef FAULT
  const cl_image_format Format = {CL_RGBA, CL_SIGNED_INT32};
  cl_int Pixel[4] = {42, 42, 42, 42};
#else
  const cl_image_format Format = {CL_RGBA, CL_FLOAT};
  cl_float Pixel[4] = {42, 42, 42, 42};
#endif
  const cl_image_desc Shape = {
      .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 1, .image_height = 1};
  cl_int Status;
  cl_mem Image = clCreateImage(R.Context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &Format, &Shape,
                               Pixel, &Status);
  MUST(Status);
  cl_mem Cell = createCell(&R, -1);

  const char *Source = "constant sampler_t Nearest =\n"
                       "    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;\n"
                       "kernel void sample(read_only image2d_t Image, global int *Red) {\n"
                       "  *Red = read_imagef(Image, Nearest, (int2)(0, 0)).x;\n"
                       "}\n";
  cl_program Program = clCreateProgramWithSource(R.Context, 1, &Source, NULL, &Status);
  MUST(Status);
  MUST(clBuildProgram(Program, 1, &R.Device, NULL, NULL, NULL));
  cl_kernel Kernel = clCreateKernel(Program, "sample", &Status);
  MUST(Status);
  // LINT: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [opencl-image-description]
  MUST(clSetKernelArg(Kernel, 0, sizeof(cl_mem), &Image));
  MUST(clSetKernelArg(Kernel, 1, sizeof(cl_mem), &Cell));
  const size_t One = 1;
  MUST(clEnqueueNDRangeKernel(R.Queue, Kernel, 1, NULL, &One, NULL, 0, NULL, NULL));
  // WRONG: .c:[[@LINE+1]]: got {{-?[0-9]+}} instead of 42
  EXPECT(readInt(&R, Cell, 0), 42);

  MUST(clReleaseKernel(Kernel));
  MUST(clReleaseProgram(Program));
  MUST(clReleaseMemObject(Cell));
  MUST(clReleaseMemObject(Image));
  closeRig(&R);
  return 0;
}
