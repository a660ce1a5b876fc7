// RUN: %expect kernel-name %s

#include "Inputs/kernels.h"

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <algorithm>
#include <sstream>
static cl::Program built(const std::string &Source, const std::string &Options = "") {
  cl::Program P(cl::Context(Context, true), Source);
  P.build(Options.c_str());
  return P;
}

// Faults.

void rawString() {
  cl::Program P = built(R"CLC(
    // Adds two vectors.
    kernel void vector_add(global int *V) {}
  )CLC");
  cl::Kernel K(P, "vectorAdd");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program has no kernel 'vectorAdd'; did you mean 'vector_add'?{{.*}}[opencl-kernel-name]
  // CHECK: :[[@LINE-4]]:17: note: 'vector_add' is defined here
}

void functor() {
  cl::KernelFunctor<int> Run(built("kernel void step(int N) {}"), "stop");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program has no kernel 'stop'{{.*}}[opencl-kernel-name]
}

void listOfSources(cl::Context &C) {
  cl::Program::Sources Parts;
  Parts.push_back("kernel void left() {}\n");
  Parts.push_back("kernel void right() {}\n");
  cl::Program P(C, Parts);
  P.build();
  cl::Kernel A(P, "left"), B(P, "right");
  cl::Kernel K(P, "rigth");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program has no kernel 'rigth'; did you mean 'right'?{{.*}}[opencl-kernel-name]
}

void joinedName() {
  const std::string Type = "float";
  cl::Program P = built("kernel void sum_" + Type + "() {}");
  cl::Kernel A(P, ("sum_" + Type).c_str());
  cl::Kernel B(P, "sum_int");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program has no kernel 'sum_int'{{.*}}[opencl-kernel-name]
}

// Legal look-alikes.

void unknownSuffix(const std::string &Type) {
  cl::Kernel K(built("kernel void a() {} kernel void sum_" + Type + "() {}"), "sum_int");
}

void replaced() {
  std::string Source = "kernel void op_TYPE() {}";
  Source.replace(Source.find("TYPE"), 4, "int");
  cl::Kernel K(built(Source), "op_int");
}

void inserted() {
  std::string Source = "kernel void generic() {}";
  Source.insert(0, "#define generic special\n");
  cl::Kernel K(built(Source), "special");
}

void replacedByAlgorithm() {
  std::string Source = "kernel void passX() {}";
  std::replace(Source.begin(), Source.end(), 'X', '1');
  cl::Kernel K(built(Source), "pass1");
}

void changedInRangeLoop() {
  std::string Source = "kernel void passX() {}";
  for (char &Each : Source)
    if (Each == 'X')
      Each = '1';
  cl::Kernel K(built(Source), "pass1");
}

void generatedInLoop(int Number) {
  std::ostringstream Source;
  Source << "kernel void a() {}\n";
  for (int I = 0; I < Number; ++I)
    Source << "kernel void radix" << I << "() {}\n";
  cl::Kernel K(built(Source.str()), "radix2");
}

void streamInHexadecimal() {
  std::ostringstream Source;
  Source << "kernel void mask_" << std::hex << 255 << "() {}";
  cl::Kernel K(built(Source.str()), "mask_ff");
}

void streamReused() {
  std::stringstream Source;
  Source << "kernel void early() {}";
  Source.str("");
  Source << "kernel void late() {}";
  cl::Kernel K(built(Source.str()), "late");
}

void emit(std::ostream &Into);
void streamGivenToUnseenCode() {
  std::stringstream Source;
  Source << "kernel void a() {}";
  emit(Source);
  cl::Kernel K(built(Source.str()), "emitted");
}

void streamWritten(const char *More, int Length) {
  std::stringstream Source;
  Source << "kernel void a() {}";
  Source.write(More, Length);
  cl::Kernel K(built(Source.str()), "written");
}

void swappedStrings() {
  std::string A = "kernel void a() {}", B = "kernel void b() {}";
  A.swap(B);
  cl::Kernel K(built(A), "b");
}
