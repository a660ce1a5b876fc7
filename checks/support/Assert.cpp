#include "support/Assert.h"

#include "llvm/Support/raw_ostream.h"
#include <cstdlib>

namespace cllint {

const bool AssertionsAreOn = std::getenv("CL_LINT_ASSERT") != nullptr;

void failAssertion(const llvm::Twine &Promise, const char *File, int Line) {
  llvm::errs() << File << ':' << Line << ": assertion failed: " << Promise << '\n';
  std::abort();
}

} // namespace cllint
