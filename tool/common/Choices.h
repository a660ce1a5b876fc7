// What a configuration or the command line says about the checks.
#pragma once

#include "llvm/Support/Error.h"
#include <optional>

namespace cllint::tool {

// The findings that are no check's.
inline constexpr llvm::StringRef UncheckedCode = "cl-lint-unchecked-code";
inline constexpr llvm::StringRef UnusedSuppression = "cl-lint-unused-nolint";

struct Choices {
  /// Fails on a check or an option that does not exist.
  llvm::Error validate() const;
  /// Whether the check is on after the globs, given whether it was before.
  bool enables(llvm::StringRef Check, bool Before) const;
  /// Likewise for its `Strict` option.
  bool isStrict(llvm::StringRef Check, bool Before) const;

  /// With commas between them.
  std::string Globs;
  /// Each as "check.Option=value".
  std::vector<std::string> Options;
};

void fields(auto &Each, Choices &C) { Each(C.Globs, C.Options); }

llvm::Error unknownCheck(llvm::StringRef Name);

} // namespace cllint::tool
