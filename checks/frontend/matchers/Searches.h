// Patterns that lowering looks for in a function, a statement or a class. A statement may be null.
#pragma once

#include "clang/AST/Expr.h"

namespace cllint::frontend {

/// The variables that the code compares with CL_SUCCESS.
std::vector<const clang::ValueDecl *> comparedWithSuccess(const clang::Stmt *Code,
                                                          clang::ASTContext &Context);

/// Each expression that names a variable or a member.
std::vector<const clang::Expr *> placesNamedIn(const clang::Stmt *Code, clang::ASTContext &Context);

/// The functions, and the global variables that can change, which an initializer refers to.
std::vector<const clang::ValueDecl *> staticsNamedIn(const clang::Stmt *Initializer,
                                                     clang::ASTContext &Context);

/// True for a method of a class that holds one handle and nothing else.
bool belongsToOwner(const clang::FunctionDecl &F);

/// True for a call such as `INDEX(c)`, whose callee nothing declares and whose arguments are
/// numbers: no status, no result of a call, and not only literals.
bool passesNumbersToUndeclared(const clang::Expr &Call, clang::ASTContext &Context);

} // namespace cllint::frontend
