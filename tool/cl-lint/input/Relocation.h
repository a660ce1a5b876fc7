// A compilation database that was made in another checkout, perhaps on Windows.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace cllint::tool {

/// True if it starts with a drive or a server.
bool isWindowsPath(llvm::StringRef Path);

struct Relocation {
  /// The folder there, with forward slashes, and the one that stands for it here.
  std::string From, To;

  /// The one under which most of the files exist here. They are absolute, with forward slashes.
  static std::optional<Relocation> find(llvm::ArrayRef<std::string> Files,
                                        llvm::ArrayRef<std::string> Roots);
  /// For a path, or a flag that ends in one.
  std::string apply(llvm::StringRef Word) const;
};

} // namespace cllint::tool
