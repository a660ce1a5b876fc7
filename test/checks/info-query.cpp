// RUN: %expect info-query %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <array>
#include <string>
#include <vector>

// Faults.

void narrow(cl::Device &D) {
  cl_uint Bytes;
  D.getInfo(CL_DEVICE_GLOBAL_MEM_SIZE, &Bytes);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_DEVICE_GLOBAL_MEM_SIZE is a cl_ulong of 8 bytes, but 'Bytes' has 4 bytes{{.*}}[opencl-info-query]
}

void boolean() {
  bool Images;
  clGetDeviceInfo(Device, CL_DEVICE_IMAGE_SUPPORT, sizeof Images, &Images, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_DEVICE_IMAGE_SUPPORT is a cl_bool of 4 bytes, but 'Images' has 1 byte{{.*}}[opencl-info-query]
}

template <typename T> T ask(cl_device_info Name) {
  T Value;
  clGetDeviceInfo(Device, Name, sizeof(T), &Value, nullptr);
  return Value;
}

int wrongArgument() { return ask<int>(CL_DEVICE_MAX_WORK_GROUP_SIZE); }
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: in this call to 'ask', CL_DEVICE_MAX_WORK_GROUP_SIZE is a size_t of 8 bytes, but 'Value' has 4 bytes{{.*}}[opencl-info-query]

void shortVector() {
  std::vector<char> Name(16);
  clGetDeviceInfo(Device, CL_DEVICE_NAME, 256, Name.data(), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the size is 256 bytes, but 'Name' has 16 bytes{{.*}}[opencl-info-query]
}

// Legal look-alikes.

cl_ulong rightArguments() {
  return ask<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE) + ask<size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE) +
         ask<cl_uint>(CL_DEVICE_VENDOR_ID);
}

void containers(cl::Device &D, cl::Context &C) {
  std::string Name;
  std::vector<size_t> Most;
  std::vector<cl::Device> All;
  cl::Platform P;
  D.getInfo(CL_DEVICE_NAME, &Name);
  D.getInfo(CL_DEVICE_MAX_WORK_ITEM_SIZES, &Most);
  D.getInfo(CL_DEVICE_PLATFORM, &P);
  C.getInfo(CL_CONTEXT_DEVICES, &All);
}

size_t typedByBindings(cl::Device &D, cl::Kernel &K) {
  return D.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>() +
         K.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(D);
}

void sizeFirst() {
  size_t N;
  clGetDeviceInfo(Device, CL_DEVICE_NAME, 0, nullptr, &N);
  std::string Name(N - 1, ' ');
  clGetDeviceInfo(Device, CL_DEVICE_NAME, N, &Name[0], NULL);
}

void standardArray() {
  std::array<size_t, 3> Most;
  clGetDeviceInfo(Device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof(Most), Most.data(), NULL);
}

void autoTyped() {
  auto Most = size_t{0};
  std::size_t Other;
  clGetDeviceInfo(Device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof Most, &Most, NULL);
  clGetDeviceInfo(Device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof Other, &Other, NULL);
}

void vectorElements() {
  std::vector<size_t> Most(3);
  std::vector<cl_ulong> Bytes(1);
  clGetDeviceInfo(Device, CL_DEVICE_MAX_WORK_ITEM_SIZES, 3 * sizeof(size_t), Most.data(), NULL);
  clGetDeviceInfo(Device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof(cl_ulong), &Bytes[0], NULL);
}
