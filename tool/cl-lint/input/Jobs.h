// Which files to parse, and how.
#pragma once

#include "Options.h"

namespace cllint::tool {

struct Job {
  /// Absolute.
  std::string File;
  std::string Directory;
  /// A compiler's command line, its name first.
  std::vector<std::string> Command;
};

llvm::Expected<std::vector<Job>> planJobs(const Options &Given);

} // namespace cllint::tool
