// Calls that are understood without a body. Each model emits plain instructions and gives the
// call's result, or gives nothing and emits nothing if the call is not its own.
#pragma once

#include "frontend/Lowering.h"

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

std::optional<Operand> lowerWrapper(Lowering &L, const clang::CallExpr &Call);
std::optional<Operand> lowerBinding(Lowering &L, const CallSite &Site);
std::optional<Operand> lowerCLibrary(Lowering &L, const CallSite &Site);
std::optional<Operand> lowerStandardLibrary(Lowering &L, const CallSite &Site);
/// std::string, file streams and string streams.
std::optional<Operand> lowerStrings(Lowering &L, const CallSite &Site);
std::optional<Operand> lowerVector(Lowering &L, const CallSite &Site);

/// Whatever the library's own layout, a modelled vector holds a pointer and then a count.
Operand vectorData(Lowering &L, Operand Vector);
Operand vectorSize(Lowering &L, Operand Vector);

} // namespace cllint::frontend
