// One .cl-lint.yaml.
#pragma once

#include "api/Wrapper.h"
#include "common/Choices.h"
#include "kernels/Files.h"

namespace cllint::tool {

struct Config {
  static llvm::Expected<Config> read(const std::string &Path);

  /// True if the file, or a folder that holds it, matches a pattern of `Exclude`.
  bool excludes(llvm::StringRef File) const;

  /// Empty for the defaults.
  std::string Path;
  Choices Checks;
  std::vector<std::string> Exclude, ExtraArgs;
  std::vector<api::Wrapper> Wrappers;
  kernels::Settings Kernels;
  /// Each is the names of some functions, in the order in which an unseen caller calls them.
  std::vector<std::vector<std::string>> CallOrders;
};

} // namespace cllint::tool
