// Guesses what an undeclared name is, from the text around it.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace cllint::kernels {

/// The text on both sides of a name, without the white space next to it.
struct Surroundings {
  Surroundings(llvm::StringRef Text, size_t Offset, size_t Length)
      : Before(Text.take_front(Offset).rtrim()), After(Text.substr(Offset + Length).ltrim()) {}

  bool suggestsType() const;

  llvm::StringRef Before, After;
};

} // namespace cllint::kernels
