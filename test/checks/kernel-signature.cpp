// RUN: %expect kernel-signature %s

#include "Inputs/kernels.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
static cl::Program built(const std::string &Source, const std::string &Options = "") {
  cl::Program P(cl::Context(Context, true), Source);
  P.build(Options.c_str());
  return P;
}

// Faults.

void literalOfWrongType() {
  cl::Kernel K(built(R"(
    kernel void k(float Gain,
                  float Bias) {})"),
               "k");
  K.setArg(0, 0.5);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 0 of 'k', 'Gain', is a 'float' of 4 bytes, but the size is 8{{.*}}[opencl-kernel-signature]
  K.setArg(1, 2);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 1 of 'k', 'Bias', is a 'float', but{{.*}}[opencl-kernel-signature]
  // CHECK: :[[@LINE-6]]:25: note: declared here
}

void sizeOfVector(const std::vector<int> &Data) {
  cl::Kernel K(built("kernel void k(uint N) {}"), "k");
  K.setArg(0, Data.size());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 0 of 'k', 'N', is a 'uint' of 4 bytes, but the size is 8{{.*}}[opencl-kernel-signature]
}

void kinds(cl::Buffer &B, cl::Image2D &Picture) {
  cl::Kernel K(built("kernel void k(local int *Tile, global int *V) {}"), "k");
  int Index = 0;
  K.setArg(Index++, B);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 0 of 'k', 'Tile', is local memory, but is given 'B'{{.*}}[opencl-kernel-signature]
  K.setArg(Index++, cl::Local(Size));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 1 of 'k', 'V', is a buffer, but is given no value{{.*}}[opencl-kernel-signature]
  K.setArg(Index++, Picture);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' has 2 parameters, so there is no argument 2{{.*}}[opencl-kernel-signature]
}

template <typename... T> static void setAll(cl::Kernel &K, const T &...Values) {
  cl_uint Index = 0;
  (K.setArg(Index++, Values), ...);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 1 of 'k', 'N', is a 'long' of 8 bytes, but the size is 4{{.*}}[opencl-kernel-signature]
}
void foldExpression(cl::Buffer &B) {
  cl::Kernel K(built("kernel void k(global int *V, long N) {}"), "k");
  setAll(K, B, 3);
}

static void bindFrom(cl_kernel, cl_uint) {}
template <typename T, typename... More>
static void bindFrom(cl_kernel K, cl_uint Index, const T &Value, const More &...Rest) {
  clSetKernelArg(K, Index, sizeof(T), &Value);
  bindFrom(K, Index + 1, Rest...);
}
void recursivePack(cl_mem M) {
  bindFrom(kernelOf("kernel void k(global int *V, int N) {}"), 0, M, 1, 2);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: in this call to 'bindFrom', 'k' has 2 parameters, so there is no argument 2{{.*}}[opencl-kernel-signature]
}

void functor(cl::CommandQueue &Q, cl::Buffer &B) {
  cl::KernelFunctor<cl::Buffer, double> Run(built("kernel void k(global int *V, float F) {}"), "k");
  Run(cl::EnqueueArgs(Q, cl::NDRange(Count)), B, 2);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 1 of 'k', 'F', is a 'float' of 4 bytes, but the size is 8{{.*}}[opencl-kernel-signature]
}

// Legal look-alikes.

enum class Mode : int { Add };
void matching(cl::Buffer &B, cl::Image2D &Picture, cl::Sampler &How) {
  cl::Kernel K(built("kernel void k(global int *A, local int *B, image2d_t C, sampler_t D, int E,"
                     "              float2 F, global int *G, global int *H, local int *I) {}"),
               "k");
  K.setArg(0, B);
  K.setArg(1, cl::Local(Size));
  K.setArg(2, Picture);
  K.setArg(3, How);
  K.setArg(4, Mode::Add);
  K.setArg(5, std::array<float, 2>{1, 2});
  K.setArg(6, cl::Buffer());
  K.setArg(7, sizeof(cl_mem), &B);
  K.setArg(8, Size, nullptr);
}

void nullPointerForBuffer() {
  cl::Kernel K(built("kernel void k(global int *A) {}"), "k");
  K.setArg(0, nullptr);
}

void images(cl::Context &C) {
  cl::Image2D Flat(C, CL_MEM_READ_ONLY, cl::ImageFormat(CL_R, CL_FLOAT), 8, 8);
  cl::Image3D Deep(C, CL_MEM_READ_ONLY, cl::ImageFormat(CL_R, CL_FLOAT), 8, 8, 8);
  cl::ImageGL Shared(C, CL_MEM_READ_ONLY, 0xde1, 0, 1);
  cl::BufferRenderGL Render(C, CL_MEM_READ_ONLY, 1);
  cl::Kernel K(built("kernel void k(image2d_t A, image3d_t B, image2d_t C, image2d_t D) {}"), "k");
  K.setArg(0, Flat);
  K.setArg(1, Deep);
  K.setArg(2, Shared);
  K.setArg(3, Render);
}

template <typename T> static void scale(T Factor) {
  const std::string Type = sizeof(T) == 8 ? "double" : "float";
  cl::Kernel K(built("kernel void k(REAL F) {}", "-DREAL=" + Type), "k");
  K.setArg(0, Factor);
}
void bothPrecisions() {
  scale(1.0);
  scale(1.0f);
}
