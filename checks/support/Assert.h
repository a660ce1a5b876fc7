// Assertions that any build can run. They are on when the environment has CL_LINT_ASSERT, as it
// does in the tests; otherwise each costs one test of a flag.
#pragma once

#include "llvm/ADT/Twine.h"

namespace cllint {

extern const bool AssertionsAreOn;

/// Prints the broken promise, and aborts.
[[noreturn]] void failAssertion(const llvm::Twine &Promise, const char *File, int Line);

} // namespace cllint

#define CL_LINT_ASSERT(Holds, Promise)                                                             \
  (__builtin_expect(cllint::AssertionsAreOn, false) && !(Holds)                                    \
       ? cllint::failAssertion(Promise, __FILE_NAME__, __LINE__)                                   \
       : void())
