// What the syntax of an argument shows and its value does not.
#pragma once

#include "ir/IR.h"
#include "clang/AST/Expr.h"

namespace cllint::frontend {

/// The size of the variable, field or array that an argument refers to, or 0.
int64_t extentOf(const clang::Expr *Argument, const clang::ASTContext &Context);

struct SizeSyntax {
  ir::Argument::Shape Form = ir::Argument::Other;
  /// The `p` of `sizeof p`, or the `v` of `v.size()`.
  const clang::Expr *Measured = nullptr;
};
SizeSyntax sizeSyntax(const clang::Expr &Size, clang::ASTContext &Context);

struct FlagSyntax {
  llvm::SmallVector<llvm::StringRef, 4> Constants;
  /// They are joined with `||` or `&&`.
  bool Logical = false;
};
FlagSyntax flagSyntax(const clang::Expr *Flags, const clang::ASTContext &Context);

} // namespace cllint::frontend
