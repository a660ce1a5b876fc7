// Builds an `Api` instruction, with what the syntax of each argument tells beyond its value.
#pragma once

#include "frontend/lowering/Lowering.h"

namespace cllint::frontend {

/// Gathers the arguments of one `Api` instruction.
class ApiCall {
public:
  /// `Written` is the call as the user wrote it, if fixes may change it.
  ApiCall(Lowering &L, const api::Function &Callee, const clang::Expr *Written = nullptr)
      : L(L), Callee(Callee), Written(Written) {}

  /// `Source` is the expression that the user wrote for it, if there is one.
  ApiCall &add(api::Role Plays, Operand Value, const clang::Expr *Source = nullptr);
  Operand emit(ir::Origin From, llvm::StringRef Spelling);

private:
  Lowering &L;
  const api::Function &Callee;
  const clang::Expr *const Written;
  llvm::SmallVector<Operand, 12> Values;
  std::vector<ir::Argument> Arguments;
  llvm::SmallVector<const clang::Expr *, 12> Sources;
};

/// Gives nothing unless the configuration describes the callee as a wrapper.
std::optional<Operand> lowerWrapper(Lowering &L, const clang::CallExpr &Call);

} // namespace cllint::frontend
