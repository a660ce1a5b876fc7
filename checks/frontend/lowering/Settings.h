// What lowering is told besides the AST.
#pragma once

#include "api/Wrapper.h"
#include "llvm/ADT/ArrayRef.h"

namespace cllint::frontend {

struct Settings {
  llvm::ArrayRef<api::Wrapper> Wrappers;
  /// The raw locations of the errors after which the parser may have dropped code.
  std::vector<uint64_t> Errors;
  /// Receives a complaint about a wrapper that is described with arguments it does not have.
  std::string *Misfit = nullptr;
};

} // namespace cllint::frontend
