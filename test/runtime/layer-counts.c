// The report counts what the program still owns and what it moved, and appears only on request.
//
// RUN: %compile -o %t
// RUN: %strict %t 2>&1 | FileCheck %s --match-full-lines
// RUN: %strict env -u CL_LINT_STRICT_REPORT %t 2>&1 | count 0
//
// CHECK:      strict: live sub-devices: 1
// CHECK-NEXT: strict: live contexts: 1
// CHECK-NEXT: strict: live queues: 1
// CHECK-NEXT: strict: live memory objects: 2
// CHECK-NEXT: strict: live SVM blocks: 1
// CHECK-NEXT: strict: live samplers: 1
// CHECK-NEXT: strict: live programs: 1
// CHECK-NEXT: strict: live kernels: 2
// CHECK-NEXT: strict: live events: 2
// CHECK-NEXT: strict: open mappings: 1
// CHECK-NEXT: strict: buffers created: 2
// CHECK-NEXT: strict: images created: 1
// CHECK-NEXT: strict: bytes to device: 1144
// CHECK-NEXT: strict: bytes to host: 76
// CHECK-NEXT: strict: programs built: 1

#include "Inputs/rig.h"

static void leaveObjects(const Rig *R) {
  cl_int Status;
  const cl_device_partition_property OneUnit[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1,
                                                  CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
  cl_device_id Part;
  MUST(clCreateSubDevices(R->Device, OneUnit, 1, &Part, NULL));
  MUST(clRetainDevice(R->Device));
  EXPECT(clSVMAlloc(R->Context, CL_MEM_READ_WRITE, 64, 0) != NULL, 1);
  clCreateSampler(R->Context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST, &Status);
  MUST(Status);
  clCreateUserEvent(R->Context, &Status);
  MUST(Status);
  cl_event Marker;
  MUST(clEnqueueMarker(R->Queue, &Marker));

  // The program was released; a retain of the borrowed handle makes it live again.
  cl_program Program;
  MUST(clGetKernelInfo(R->Increment, CL_KERNEL_PROGRAM, sizeof(Program), &Program, NULL));
  MUST(clRetainProgram(Program));
  cl_kernel Second;
  MUST(clCreateKernelsInProgram(Program, 1, &Second, NULL));
}

static void moveBytes(const Rig *R) {
  cl_int Status;
  cl_int Data[256] = {0};
  const size_t Origin[] = {0, 0, 0};

  // To the device: 1024 + 100 + 8. To the host: 8 + 4 + 24.
  cl_mem Buffer = clCreateBuffer(R->Context, CL_MEM_COPY_HOST_PTR, sizeof(Data), Data, &Status);
  MUST(Status);
  MUST(clEnqueueWriteBuffer(R->Queue, Buffer, CL_TRUE, 0, 100, Data, 0, NULL, NULL));
  unmap(R, Buffer, mapInts(R, Buffer, CL_MAP_WRITE, 0, 2));
  readInt(R, Buffer, 0);
  MUST(clEnqueueReadBufferRect(R->Queue, Buffer, CL_TRUE, Origin, Origin, (size_t[]){8, 3, 1}, 0, 0,
                               0, 0, Data, 0, NULL, NULL));
  MUST(clRetainMemObject(Buffer));
  MUST(clReleaseMemObject(Buffer));

  // To the device: 12.
  const cl_image_format Format = {CL_R, CL_SIGNED_INT32};
  const cl_image_desc Shape = {.image_type = CL_MEM_OBJECT_IMAGE1D, .image_width = 4};
  cl_mem Image = clCreateImage(R->Context, CL_MEM_READ_WRITE, &Format, &Shape, NULL, &Status);
  MUST(Status);
  MUST(clEnqueueWriteImage(R->Queue, Image, CL_TRUE, Origin, (size_t[]){3, 1, 1}, 0, 0, Data, 0,
                           NULL, NULL));

  // To the host: 40. The mapping outlives the buffer's last reference.
  cl_mem Mapped = clCreateBuffer(R->Context, CL_MEM_READ_WRITE, sizeof(Data), NULL, &Status);
  MUST(Status);
  mapInts(R, Mapped, CL_MAP_READ, 0, 10);
  MUST(clReleaseMemObject(Mapped));

  // Calls that fail count for nothing.
  clCreateBuffer(R->Context, CL_MEM_READ_WRITE, 0, NULL, &Status);
  EXPECT(Status, CL_INVALID_BUFFER_SIZE);
  EXPECT(clEnqueueWriteBuffer(R->Queue, Buffer, CL_TRUE, 1, sizeof(Data), Data, 0, NULL, NULL),
         CL_INVALID_VALUE);
}

int main(void) {
  Rig R;
  openRig(&R);
  leaveObjects(&R);
  moveBytes(&R);
  MUST(clFinish(R.Queue));
  return 0;
}
