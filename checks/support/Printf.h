// Reads a `printf` format, with Clang's parser.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace cllint {

struct Conversion {
  /// Where it stands in the format, from its `%`.
  size_t Start = 0, End = 0;
  /// Such as 's' or '%'; 0 if it is malformed.
  char Letter = 0;
  /// Which of the arguments after the format it prints.
  size_t Argument = 0;
  /// It has no flag, width or precision.
  bool IsPlain = false;
};

llvm::SmallVector<Conversion, 4> conversionsIn(llvm::StringRef Format);

} // namespace cllint
