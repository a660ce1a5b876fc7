// An unknown piece inside the parameter list may change a type, or add parameters.
// RUN: %expect kernel-signature %s
#include "Inputs/kernels.h"
#include <string>
void width(const std::string &W, cl_char4 V) {
  SET(kernelOf(("kernel void k(char" + W + " V) {}").c_str()), 0, V);
}
void more(const std::string &More, int N) {
  SET(kernelOf(("kernel void k(int N" + More + ") {}").c_str()), 1, N);
}
