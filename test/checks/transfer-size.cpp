// RUN: %expect transfer-size %s

#include "Inputs/common.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <array>
#include <string>
#include <vector>

extern int Host[Count];

// Faults.

void countsElements(cl::CommandQueue &Q, cl::Buffer &B, std::vector<float> &Data) {
  Q.enqueueWriteBuffer(B, CL_TRUE, 0, Data.size(), Data.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the size counts the elements of 'Data', but enqueueWriteBuffer takes bytes{{.*}}[opencl-transfer-size]
}

void sizeOfVector(cl::CommandQueue &Q, cl::Buffer &B, std::vector<float> &Data) {
  Q.enqueueWriteBuffer(B, CL_TRUE, 0, sizeof(Data), Data.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the size is made of sizeof 'Data', which does not measure its data{{.*}}[opencl-transfer-size]
}

void shortVector(cl::CommandQueue &Q, cl::Buffer &B) {
  std::vector<char> Data(Count);
  Q.enqueueReadBuffer(B, CL_TRUE, 0, Size, Data.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: enqueueReadBuffer writes 256 bytes, but 'Data' has 64 bytes{{.*}}[opencl-transfer-size]
}

void smallBuffer(cl::Context &C, cl::CommandQueue &Q) {
  cl::Buffer B(C, CL_MEM_READ_WRITE, Count);
  Q.enqueueWriteBuffer(B, CL_TRUE, 0, Size, Host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: enqueueWriteBuffer reaches to byte 256 of 'B', which has 64 bytes{{.*}}[opencl-transfer-size]
}

void oneInsteadOfMany(cl_mem B) {
  int *Data = new int(Count);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Data, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: clEnqueueReadBuffer writes 256 bytes, but 'Data' has 4 bytes{{.*}}[opencl-transfer-size]
}

// Legal look-alikes.

void bytes(cl_mem B, std::vector<unsigned char> &Data, std::string &Text) {
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Data.size(), Data.data(), 0, NULL, NULL);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Text.size() + 1, Text.c_str(), 0, NULL, NULL);
}

void sizeOfArray(cl_mem B, std::array<float, 4> &Data) {
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, sizeof(Data), Data.data(), 0, NULL, NULL);
}

void resized(cl_mem B) {
  std::vector<int> Data(1);
  Data.resize(Count);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, &Data[0], 0, NULL, NULL);
}

void pushed(cl_mem B) {
  std::vector<int> Data;
  for (int I = 0; I < Count; ++I)
    Data.push_back(I);
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Size, Data.data(), 0, NULL, NULL);
}

void swapped(cl_mem B) {
  std::vector<int> Data(1), Large(Count);
  Data.swap(Large);
  clEnqueueReadBuffer(Queue, B, CL_TRUE, 0, Size, Data.data(), 0, NULL, NULL);
}

void load(std::vector<int> &Data);

void filledOutOfSight(cl::Context &C) {
  std::vector<int> Data;
  load(Data);
  cl::Buffer B(C, CL_MEM_COPY_HOST_PTR, Data.size() * sizeof(int), Data.data());
}

void inserted(cl::Context &C, const std::vector<int> &From) {
  std::vector<int> Data;
  std::copy(From.begin(), From.end(), std::back_inserter(Data));
  cl::Buffer B(C, CL_MEM_COPY_HOST_PTR, Data.size() * sizeof(int), Data.data());
}

struct Blob {
  size_t size() const;
  float *data();
};

void sizeInBytes(cl_mem B, Blob &Data) {
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Data.size(), Data.data(), 0, NULL, NULL);
}

template <typename T> void upload(cl_mem B, const std::vector<T> &Data) {
  clEnqueueWriteBuffer(Queue, B, CL_TRUE, 0, Data.size() * sizeof(T), Data.data(), 0, NULL, NULL);
}

void throughTemplate() {
  upload(clCreateBuffer(Context, CL_MEM_READ_WRITE, Size, NULL, NULL), std::vector<int>(Count));
}
