// RUN: %expect all %s
// RUN: %expect --prefix=XILINX all %s -- -DXILINX
// RUN: not cl-lint --format=json %s -- | FileCheck %s --check-prefix=KIND
// KIND-COUNT-2: "category": "portability"
// A vendor's idiom is silent where the code shows that it is written for that vendor.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <CL/cl_ext.h>
#include <string.h>

#ifdef XILINX
int is_ours(const char *platform) { return !strcmp(platform, "Xilinx"); }
#endif

cl_kernel unbuilt(cl_context context, cl_device_id device, const unsigned char *bits, size_t size) {
  cl_program p = clCreateProgramWithBinary(context, 1, &device, &size, &bits, NULL, NULL);
  cl_kernel k = clCreateKernel(p, "k", NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-program-not-built]
  clReleaseProgram(p);
  return k;
}

int migrated(cl_context context, cl_command_queue queue, cl_mem from) {
  int host[4];
  cl_mem b = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof host, host, NULL);
  clEnqueueCopyBuffer(queue, from, b, 0, 0, sizeof host, 0, NULL, NULL);
  clEnqueueMigrateMemObjects(queue, 1, &b, CL_MIGRATE_MEM_OBJECT_HOST, 0, NULL, NULL);
  clFinish(queue);
  int first = host[0];
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-host-ptr-unmapped-access]
  // CHECK: note: only some vendors bring the two copies into step at a migration
  clReleaseMemObject(b);
  return first;
}

// Each of these shows its vendor by itself.

static void launch(cl_context context, cl_command_queue queue, const char *options) {
  const char *source = "kernel void k(void) {}";
  cl_program p = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(p, 0, NULL, options, NULL, NULL);
  cl_kernel k = clCreateKernel(p, "k", NULL);
  size_t global = 100, local = 16;
  clEnqueueNDRangeKernel(queue, k, 1, NULL, &global, &local, 0, NULL, NULL);
  clReleaseKernel(k);
  clReleaseProgram(p);
}

void uneven_groups(cl_context context, cl_command_queue queue) {
  launch(context, queue, "-cl-arm-non-uniform-work-group-size");
  launch(context, queue, "");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-work-size]
  // XILINX: :[[@LINE-2]]:{{[0-9]+}}: warning: {{.*}}[opencl-work-size]
}

void described_memory(cl_context context, cl_mem *made) {
  static cl_mem_ion_host_ptr ion;
  made[0] = clCreateBuffer(context, CL_MEM_USE_HOST_PTR | CL_MEM_EXT_HOST_PTR_QCOM, 4096, &ion, NULL);
  made[1] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 4096, &ion, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-transfer-size]
  // XILINX: :[[@LINE-2]]:{{[0-9]+}}: warning: {{.*}}[opencl-transfer-size]
}

static cl_mem luma_plane(cl_context context, cl_mem_flags extra) {
  cl_image_format nv12 = {CL_NV12_INTEL, CL_UNORM_INT8}, luma = {CL_R, CL_UNORM_INT8};
  cl_image_desc whole = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 4, .image_height = 4};
  cl_mem image = clCreateImage(context, CL_MEM_HOST_NO_ACCESS | extra, &nv12, &whole, NULL, NULL);
  cl_image_desc part = {.image_type = CL_MEM_OBJECT_IMAGE2D, .mem_object = image};
  cl_mem plane = clCreateImage(context, CL_MEM_READ_WRITE, &luma, &part, NULL, NULL);
  clReleaseMemObject(image);
  return plane;
}

void planes(cl_context context, cl_command_queue queue, void *in) {
  size_t origin[3] = {0, 0, 0}, region[3] = {4, 4, 1};
  cl_mem open = luma_plane(context, CL_MEM_ACCESS_FLAGS_UNRESTRICTED_INTEL);
  cl_mem closed = luma_plane(context, 0);
  clEnqueueWriteImage(queue, open, CL_TRUE, origin, region, 0, 0, in, 0, NULL, NULL);
  clEnqueueWriteImage(queue, closed, CL_TRUE, origin, region, 0, 0, in, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-host-access-flags]
  // XILINX: :[[@LINE-2]]:{{[0-9]+}}: warning: {{.*}}[opencl-host-access-flags]
  clReleaseMemObject(open);
  clReleaseMemObject(closed);
}
