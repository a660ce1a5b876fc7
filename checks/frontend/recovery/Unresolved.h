// Clang resolves no call that has a broken or dependent argument. Where the other arguments leave
// one callee, that is the call as it would have been, with those arguments unknown.
#pragma once

#include "clang/AST/ExprCXX.h"

namespace cllint::frontend {

/// Null if the callee stays open.
const clang::CallExpr *resolveCall(const clang::Expr &Broken, clang::ASTContext &Context);

/// The same for the initializer of an object of the bindings.
const clang::CXXConstructExpr *resolveConstruction(const clang::Expr &Broken, clang::QualType Type,
                                                   clang::ASTContext &Context);

} // namespace cllint::frontend
