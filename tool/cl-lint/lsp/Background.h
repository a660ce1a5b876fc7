// One piece of work in a process of its own, which can be dropped at any time.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include <string>
#include <sys/types.h>

namespace cllint::tool {

class Background {
public:
  /// The calling process must have one thread.
  explicit Background(llvm::function_ref<std::string()> Work);
  Background(const Background &) = delete;
  /// Kills the process, and those that it has started.
  ~Background();

  /// It is readable when `advance` has something to do; -1 if the work could not be started.
  int descriptor() const { return Pipe; }
  /// False once the process has ended.
  bool advance();
  /// What the work has returned; less of it if the process has died.
  const std::string &result() const { return Result; }

private:
  pid_t Child = -1;
  int Pipe = -1;
  std::string Result;
};

} // namespace cllint::tool
