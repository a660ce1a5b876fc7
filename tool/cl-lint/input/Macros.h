// The macros that a configuration sets, and the groups of them that only make sense together.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <map>
#include <optional>
#include <string>

namespace cllint::tool {

/// By name, the value of each; nothing for one that is undefined.
using Macros = std::map<std::string, std::optional<std::string>, std::less<>>;

/// For a macro that only has to be defined. It is 1 to `#if`, and unknown in code.
inline constexpr llvm::StringRef AnyValue = "( 1 + __cl_lint_number )";

/// What the -D and -U among the flags come to.
Macros macrosIn(llvm::ArrayRef<std::string> Flags);
/// `Base` with the changes made.
Macros changed(Macros Base, const Macros &Changes);

/// A system, a processor or a version of OpenCL. It sets the macros of its rivals too.
struct MacroGroup {
  /// The flag by which a message names it.
  std::string Flag;
  Macros Members;
  bool IsPlatform = true;
};
llvm::ArrayRef<MacroGroup> macroGroups();
/// The members of the group that has this flag.
const Macros &macroGroup(llvm::StringRef Flag);
/// True if it tells of the system or the processor, which the installed headers must not doubt.
bool isPlatformMacro(llvm::StringRef Name);

} // namespace cllint::tool
