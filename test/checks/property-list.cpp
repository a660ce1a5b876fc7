// RUN: %expect property-list %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <array>
#include <vector>

// Faults.

void noEnd(cl::Platform &P) {
  cl_context_properties List[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)P()};
  cl::Context C(CL_DEVICE_TYPE_ALL, List);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'List' does not end in 0{{.*}}[opencl-property-list]
}

void vectorWithoutEnd() {
  std::vector<cl_queue_properties> List = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE};
  clCreateCommandQueueWithProperties(Context, Device, List.data(), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'List' does not end in 0{{.*}}[opencl-property-list]
}

void arrayWithoutEnd() {
  std::array<cl_queue_properties, 2> List = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE};
  clCreateCommandQueueWithProperties(Context, Device, List.data(), NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'List' does not end in 0{{.*}}[opencl-property-list]
}

// Legal look-alikes.

void ended(cl::Platform &P) {
  cl_context_properties List[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)P(), 0};
  cl::Context C(CL_DEVICE_TYPE_ALL, List);
}

void bindingsTakeFlags(cl::Context &C, cl::Device &D) {
  cl::CommandQueue First(C, D, CL_QUEUE_PROFILING_ENABLE);
  cl::CommandQueue Second(C, D, cl::QueueProperties::Profiling);
  cl::CommandQueue Third(CL_QUEUE_PROFILING_ENABLE);
}

void pushed(bool Profile) {
  std::vector<cl_queue_properties> List;
  if (Profile)
    List.insert(List.end(), {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE});
  List.push_back(0);
  clCreateCommandQueueWithProperties(Context, Device, List.data(), NULL);
}

void valueInitialized() {
  std::vector<cl_queue_properties> List(3);
  std::array<cl_queue_properties, 3> Fixed{CL_QUEUE_PROPERTIES};
  List[0] = CL_QUEUE_PROPERTIES;
  clCreateCommandQueueWithProperties(Context, Device, List.data(), NULL);
  clCreateCommandQueueWithProperties(Context, Device, Fixed.data(), NULL);
}
