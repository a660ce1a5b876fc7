// What makes a finding the same finding after the code around it has changed.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <string>
#include <vector>

namespace cllint::tool {

/// No part depends on a line number, on layout, or on where the checkout lies.
struct Identity {
  /// Relative to the project's root.
  std::string File;
  std::string Function;
  std::string Check;
  /// The expression that the finding is on, without spaces and comments.
  std::string Code;
  std::string Message;
  /// If the fault needs a caller: the function that calls this one.
  std::string Caller = {};

  auto operator<=>(const Identity &) const = default;
};

struct Matching {
  /// By position among the findings of today, and among the earlier ones.
  std::vector<bool> IsKnown, IsStillThere;
};

/// Pairs each earlier finding with one of today's at most, the closest likenesses first. `HasLeft`
/// tells if an earlier finding's function is no longer in its file, so that it may have been
/// renamed or moved. `StandsBeside` tells if what an earlier finding was about is still there,
/// beside today's finding of that index, which is then no edit of it.
Matching match(llvm::ArrayRef<Identity> Today, llvm::ArrayRef<Identity> Earlier,
               llvm::function_ref<bool(const Identity &)> HasLeft,
               llvm::function_ref<bool(const Identity &, size_t)> StandsBeside = nullptr);

/// Goes on with the findings that have moved between a helper and its callers. `Routes` has, for
/// each of today's, what it would be at each place of its route. An earlier finding in a helper
/// that names no caller stands for them all.
void matchAlongRoutes(llvm::ArrayRef<llvm::ArrayRef<Identity>> Routes,
                      llvm::ArrayRef<Identity> Earlier, Matching &Pairs);

/// One for each, all different. They leave the message out, which a release may reword.
std::vector<std::string> fingerprints(llvm::ArrayRef<Identity> All);

} // namespace cllint::tool
