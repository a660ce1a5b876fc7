// .cl-lint.yaml.
#pragma once

#include "api/Wrapper.h"
#include "llvm/Support/Error.h"

namespace cllint::tool {

struct Config {
  std::vector<api::Wrapper> Wrappers;
};

/// Reads the first .cl-lint.yaml in the folder or above it. Without one, all is at its default.
llvm::Expected<Config> findConfig(llvm::StringRef Folder);

} // namespace cllint::tool
