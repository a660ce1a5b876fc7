// Decides which functions and pointers stand for an OpenCL function. One file cannot tell: the body
// of `my_clFinish`, or the store to `pFinish`, may be in another.
#pragma once

#include "ir/IR.h"

namespace cllint::assumptions {

/// Turns each `Namesake` and `Lookalike` call of a linked program into one of these:
/// - an ordinary call, if the callee has a body, or is a lookalike that nothing binds;
/// - an OpenCL call, if the program gives the pointer that function;
/// - otherwise an OpenCL call with an entry in `Module::Assumptions`.
void resolveAliases(ir::Module &Program);

} // namespace cllint::assumptions
