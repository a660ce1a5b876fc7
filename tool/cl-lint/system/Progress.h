// A line that counts finished work. It is shown on a terminal only, and removes itself.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace cllint::tool {

class Progress {
public:
  Progress(llvm::StringRef Doing, size_t Total) : Doing(Doing), Total(Total) { show(); }
  ~Progress();
  void advance(size_t By = 1) { Done += By, show(); }

private:
  void show() const;

  llvm::StringRef Doing;
  size_t Total, Done = 0;
};

} // namespace cllint::tool
