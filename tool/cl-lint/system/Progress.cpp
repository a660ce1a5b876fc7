#include "system/Progress.h"

#include "llvm/Support/raw_ostream.h"

namespace cllint::tool {
namespace {

constexpr llvm::StringRef ClearLine = "\r\033[K";

} // namespace

void Progress::show() const {
  if (llvm::errs().is_displayed())
    llvm::errs() << ClearLine << "cl-lint: " << Doing << ' ' << Done << '/' << Total;
}

Progress::~Progress() {
  if (llvm::errs().is_displayed())
    llvm::errs() << ClearLine;
}

} // namespace cllint::tool
