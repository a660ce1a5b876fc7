// What the shape of a branch says about the program's intent.
#pragma once

#include "ir/IR.h"

namespace cllint::assumptions {

/// True for the body of an `if` that releases nothing, and then goes where its test's other way
/// does.
bool onlyComplains(const ir::Block &Body, const ir::Block &Test);

/// True if one way out of the block is the C library's report of a failed `assert`.
bool asserts(const ir::Module &Program, const ir::Function &F, const ir::Block &Test);

/// True for the `status == ERROR` in `if (status == ERROR) ...`, unless the other way gives up.
/// Such a test handles an error, and does not demand it.
bool onlyPicksOut(const ir::Function &F, const ir::Block &Test, const ir::Instruction &Comparison);

/// True if one arm of a branch returns a negative constant and the other does not, or if they are
/// the two values in `c ? -1 : 0`.
bool givesError(const ir::Function &F, const ir::Block &Arm, const ir::Block &Other);

/// True for a call such as `clFinish(NULL)`, with nothing but constants where objects or a list
/// belong, and whose result is dropped. It is there to see that the program links.
bool onlyNamesFunction(const ir::Instruction &Call);

} // namespace cllint::assumptions
