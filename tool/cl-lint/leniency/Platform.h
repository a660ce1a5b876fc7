// Gives the project's own files the macros of another platform. The installed headers keep this
// machine's, since they are for no other.
#pragma once

#include "input/Macros.h"
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace cllint::tool {

/// The flags that the parse has to start with.
std::vector<std::string> platformFlags(const Macros &Switched);
void switchPlatform(clang::Preprocessor &PP, const Macros &Switched);

} // namespace cllint::tool
