// Runs Clang on one file, and gets as much from it as can be understood.
#pragma once

#include "input/Jobs.h"
#include "ir/Fields.h"

namespace cllint::tool {

struct Parsed {
  ir::Module Module;
  /// The first header that was not found.
  std::string MissingHeader;
  /// The compiler's first error, with its place.
  std::string FirstError;
  /// A call does not fit what the configuration says of its wrapper.
  std::string Misfit;
  /// Clang never got to the end of the file, or never started.
  bool Failed = false;
};

void fields(auto &Each, Parsed &P) {
  Each(P.Module, P.MissingHeader, P.FirstError, P.Misfit, P.Failed);
}

Parsed parse(const Job &ToDo, const Project &In);

} // namespace cllint::tool
