// RUN: %expect kernel-bounds %s

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

static const char Source[] = R"(
  kernel void clear(global float *A) { A[get_global_id(0)] = 0; }
  kernel void clearSome(global float *A, int N) { if (get_global_id(0) < N) A[get_global_id(0)] = 0; }
  kernel void stage(local float *Tile) { Tile[get_local_id(0)] = 0; })";

// Faults.

void roundedUp(cl::Context &C, cl::CommandQueue &Q, std::vector<float> &Host) {
  cl::Kernel K(cl::Program(C, Source, true), "clear");
  cl::Buffer Data(C, CL_MEM_READ_WRITE, Host.size() * sizeof(float));
  K.setArg(0, Data);
  Q.enqueueNDRangeKernel(K, cl::NullRange, (Host.size() + 63) / 64 * 64, 64);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'clear' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void localInElements(cl::Context &C, cl::CommandQueue &Q) {
  cl::Kernel K(cl::Program(C, Source, true), "stage");
  K.setArg(0, cl::Local(64));
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(1024), cl::NDRange(64));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'stage' writes past the end of the local memory 'Tile'{{.*}}[opencl-kernel-bounds]
}

void throughFunctor(cl::Context &C, cl::CommandQueue &Q) {
  cl::KernelFunctor<cl::Buffer> Clear(cl::Program(C, Source, true), "clear");
  cl::Buffer Data(C, CL_MEM_READ_WRITE, 100 * sizeof(float));
  Clear(cl::EnqueueArgs(Q, cl::NDRange(128)), Data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'clear' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

void fromIterators(cl::Context &C, cl::CommandQueue &Q) {
  std::vector<float> Host(100);
  cl::Kernel K(cl::Program(C, Source, true), "clear");
  cl::Buffer Data(C, Host.begin(), Host.end(), false);
  K.setArg(0, Data);
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(128));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'clear' writes past the end of 'Data'{{.*}}[opencl-kernel-bounds]
}

// Legal look-alikes.

void tested(cl::Context &C, cl::CommandQueue &Q, std::vector<float> &Host) {
  cl::Kernel K(cl::Program(C, Source, true), "clearSome");
  cl::Buffer Data(C, CL_MEM_READ_WRITE, Host.size() * sizeof(float));
  K.setArg(0, Data);
  K.setArg(1, static_cast<int>(Host.size()));
  Q.enqueueNDRangeKernel(K, cl::NullRange, (Host.size() + 63) / 64 * 64, 64);
}

void localInBytes(cl::Context &C, cl::CommandQueue &Q, size_t Group) {
  cl::Kernel K(cl::Program(C, Source, true), "stage");
  K.setArg(0, cl::Local(Group * sizeof(float)));
  Q.enqueueNDRangeKernel(K, cl::NullRange, cl::NDRange(16 * Group), cl::NDRange(Group));
}
