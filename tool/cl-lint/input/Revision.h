// The project as a git revision has it. Nothing on the disk is touched.
#pragma once

#include "system/Overlay.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

namespace cllint::tool {

struct Revision {
  /// The name is looked up in each of the checkouts that is no submodule of another. The first of
  /// the folders must be a checkout.
  static llvm::Expected<Revision> read(llvm::ArrayRef<std::string> Roots, llvm::StringRef Name);

  /// What turns the working tree into the revision. Ignored files, such as generated headers, and
  /// repositories that the revision does not know stay in sight.
  Overlay Changes;
  /// The real paths of the regular files that it has, with those of its submodules.
  llvm::StringSet<> Files;
  /// The submodules whose commit of that time is not in their checkout.
  std::vector<std::string> Unfetched;
};

} // namespace cllint::tool
