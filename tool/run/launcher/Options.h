#pragma once

#include "protocol/Checks.h"

#include <stdexcept>
#include <string>
#include <vector>

namespace run::launcher {

/// Ends cl-lint-run with that message, and the status 2.
struct Error : std::runtime_error {
  using runtime_error::runtime_error;
};

/// What went wrong, with the text of errno.
Error systemError(const std::string &What);

struct Options {
  enum Format { Text, Json, Sarif };

  Format As = Text;
  std::string Output, Confirm;
  CheckSet Enabled = CheckSet().set();
  bool IsStrict = false;
  /// The program and its arguments, and then null.
  char **Command = nullptr;
};

/// Exits after --help, --version and --list-checks.
Options parseOptions(int Count, char **Words);

} // namespace run::launcher
