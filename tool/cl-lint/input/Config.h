// .cl-lint.yaml.
#pragma once

#include "api/Wrapper.h"
#include "llvm/Support/Error.h"

namespace cllint::tool {

struct Config {
  struct KernelSettings {
    /// Real paths, once the file is read.
    std::vector<std::string> Folders;
    std::string Options;
  };

  /// True if the file, or a folder that holds it, matches a pattern of `Exclude`.
  bool excludes(llvm::StringRef File) const;

  std::string Path;
  /// As for --checks and --option, which come after them.
  std::string Checks;
  std::vector<std::string> CheckOptions;
  std::vector<std::string> Exclude, ExtraArgs;
  std::vector<api::Wrapper> Wrappers;
  KernelSettings Kernels;
};

/// Reads the first .cl-lint.yaml in the folder or above it. Without one, all is at its default.
llvm::Expected<Config> findConfig(llvm::StringRef Folder);

} // namespace cllint::tool
