// RUN: %expect all %s
// A finding rests on evidence in the user's code. Each legal form has a faulty twin.
#include "Inputs/probes.h"

#include <vector>

void emptyLaunch(cl_kernel K) {
  const size_t None = 0, One = 1;
  cl_mem B = CREATE();
  int *P = MAP(B);
  *P = 1;
  clSetKernelArg(K, 0, sizeof B, &B);
  clEnqueueNDRangeKernel(queue, K, 1, nullptr, &None, nullptr, 0, nullptr, nullptr);
  clEnqueueNDRangeKernel(queue, K, 1, nullptr, &One, nullptr, 0, nullptr, nullptr);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-use-while-mapped]
  UNMAP(B, P);
  RELEASE(B);
}

#define WRITE_TWICE(Migration)                                                                     \
  do {                                                                                             \
    static int Data[64];                                                                           \
    cl_mem B = CREATE();                                                                           \
    clEnqueueWriteBuffer(queue, B, CL_TRUE, 0, 256, Data, 0, nullptr, nullptr);                    \
    clEnqueueMigrateMemObjects(queue, 1, &B, Migration, 0, nullptr, nullptr);                      \
    clEnqueueWriteBuffer(queue, B, CL_TRUE, 0, 256, Data, 0, nullptr, nullptr);                    \
    RELEASE(B);                                                                                    \
  } while (0)

void migrationDiscards() {
  WRITE_TWICE(CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED);
  WRITE_TWICE(0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-redundant-transfer]
}

void addressLeaks(int *First, int *Second) {
  const cl_mem_info DeviceAddress = 0x5001;
  cl_mem Addressed = CREATE(), Measured = CREATE();
  size_t Answer;
  clGetMemObjectInfo(Addressed, DeviceAddress, sizeof Answer, &Answer, nullptr);
  clGetMemObjectInfo(Measured, CL_MEM_SIZE, sizeof Answer, &Answer, nullptr);
  clEnqueueReadBuffer(queue, Addressed, CL_TRUE, 0, 256, First, 0, nullptr, nullptr);
  clEnqueueReadBuffer(queue, Measured, CL_TRUE, 0, 256, Second, 0, nullptr, nullptr);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-uninitialized-buffer]
  RELEASE(Addressed);
  RELEASE(Measured);
}

struct Tables {
  std::vector<int> Keys, Values;
  Tables();
};

cl_mem emptinessIsNotChosen() {
  Tables Both;
  return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 4 * Both.Keys.size(),
                        Both.Values.empty() ? nullptr : Both.Values.data(), nullptr);
}

cl_mem nullIsChosen(bool HasData, int *Data) {
  return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 4, HasData ? Data : nullptr, nullptr);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-host-ptr-flags]
}

cl_int statusOfNullRelease(cl_mem Other) {
  cl_mem Never = nullptr;
  cl_int Status = RELEASE(Never);
  Status = RELEASE(Other);
  if (RELEASE(Never) != CL_SUCCESS)
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-uninitialized-handle]
    puts("failed");
  return Status;
}

cl_kernel programComesBack(cl_device_id Device, const char *Source) {
  cl_program P = clCreateProgramWithSource(context, 1, &Source, nullptr, nullptr);
  clBuildProgram(P, 1, &Device, "", nullptr, nullptr);
  cl_mem Spare = CREATE();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  return clCreateKernel(P, "k", nullptr);
}

void dropKernel(cl_kernel K) {
  cl_program P;
  clGetKernelInfo(K, CL_KERNEL_PROGRAM, sizeof P, &P, nullptr);
  clReleaseKernel(K);
  clReleaseProgram(P);
}

static cl_command_queue sharedQueue() {
  static cl_command_queue Only = clCreateCommandQueue(context, nullptr, 0, nullptr);
  return Only;
}

static cl_command_queue lateQueue() {
  static cl_command_queue Only = clCreateCommandQueue(context, nullptr, 0, nullptr);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-blocking-callback]
  return Only;
}

static void CL_CALLBACK onDone(cl_event, cl_int, void *) {
  clFlush(sharedQueue());
  clFlush(lateQueue());
}

void staticIsBuilt(cl_event Done) {
  clFlush(sharedQueue());
  clSetEventCallback(Done, CL_COMPLETE, onDone, nullptr);
}

struct Image {
  cl_mem Buffer;
};

// The buffer may use host memory, through which another function can unmap it.
void bringsStorageUpToDate(Image *Of) { MAP(Of->Buffer); }

int losesUsedPointer(Image *Of) {
  int *P = MAP(Of->Buffer);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-missing-unmap]
  return *P;
}

void nothingToRelease(size_t Bytes, int *Data, bool Keeps) {
  cl_mem Empty = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, Bytes, Data, nullptr);
  if (Bytes && Data)
    RELEASE(Empty);
  cl_mem Real = clCreateBuffer(context, CL_MEM_READ_WRITE, Bytes, nullptr, nullptr);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-leak]
  if (Bytes && !Keeps)
    RELEASE(Real);
}

void sizeHasFloor(size_t Count, cl_mem *Made) {
  std::vector<int> Data(Count);
  const size_t Bytes = Count * sizeof(int);
  Made[0] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, Bytes < 1 ? 1 : Bytes, Data.data(), 0);
  if (Count < 4)
    Made[1] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 16, Data.data(), 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[opencl-transfer-size]
}
