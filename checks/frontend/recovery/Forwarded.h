// Which constructor a library calls with the arguments that it forwards, as in `emplace_back`. The
// parser has skipped the bodies that would say.
#pragma once

#include "clang/AST/ExprCXX.h"

namespace cllint::frontend {

/// An expression that makes a `Type` of the arguments; null unless one way clearly fits best.
const clang::Expr *resolveForwarded(clang::QualType Type,
                                    llvm::ArrayRef<const clang::Expr *> Arguments,
                                    const clang::Expr &Call, clang::ASTContext &Context);

} // namespace cllint::frontend
