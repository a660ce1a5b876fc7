// What the run of a root has read. While all of it is unchanged, so is the root's result.
#pragma once

#include "kernels/Inquiry.h"

namespace cllint::interpreter {

struct Basis {
  /// The functions whose bodies it has looked into, and the globals that it has met.
  std::set<uint32_t> Functions, Globals;
  kernels::Questions Kernels;
};

void fields(auto &Each, Basis &B) { Each(B.Functions, B.Globals, B.Kernels); }

} // namespace cllint::interpreter
