// What lowering is told besides the AST.
#pragma once

#include "api/Wrapper.h"
#include "llvm/ADT/ArrayRef.h"
#include <functional>

namespace clang {
class Decl;
class FunctionDecl;
} // namespace clang

namespace cllint::frontend {

class TokenLog;

struct Settings {
  llvm::ArrayRef<api::Wrapper> Wrappers;
  /// Receives a complaint about a wrapper that is described with arguments it does not have.
  std::string *Misfit = nullptr;

  // The rest is for a parse that goes on past errors.
  /// The raw locations of those after which the parser may have dropped code.
  std::vector<uint64_t> Errors = {};
  const TokenLog *Tokens = nullptr;
  /// The functions whose heading has an error, since no scope may list them.
  llvm::ArrayRef<const clang::Decl *> Invalid = {};
  /// Gives a template's instance for `trialType`, or null if that has errors.
  std::function<const clang::FunctionDecl *(const clang::FunctionDecl &)> TryTemplate = nullptr;
};

} // namespace cllint::frontend
