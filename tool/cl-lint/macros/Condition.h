// The condition of an #if, as the scan gives it: its tokens with one space between them.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace cllint::tool {

/// Gives a macro's value, or nothing if it is undefined.
using MacroLookup = llvm::function_ref<std::optional<llvm::StringRef>(llvm::StringRef)>;

/// The call of a macro, or of `__has_include`, counts as 0.
bool holds(llvm::StringRef Condition, MacroLookup ValueOf);

/// A test with no `!`, `&&` or `||` around it, and the outcome that it ought to have.
struct Obstacle {
  llvm::StringRef Test;
  bool Wanted;
};
/// The tests of which one has to change first, if the condition is to have the wanted outcome.
llvm::SmallVector<Obstacle, 2> obstacles(llvm::StringRef Condition, bool Wanted,
                                         MacroLookup ValueOf);

/// The macros that it names; with `ValueOf`, also those that their values name.
llvm::SmallVector<llvm::StringRef, 4> macrosNamedIn(llvm::StringRef Condition,
                                                    MacroLookup ValueOf = nullptr);
std::optional<int64_t> numberIn(llvm::StringRef Token);

} // namespace cllint::tool
