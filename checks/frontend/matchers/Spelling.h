// How an expression is written: the names and the place that a message about it uses.
#pragma once

#include "clang/AST/Expr.h"
#include <string>

namespace cllint::frontend {

/// Where findings about a statement point: at a method's name, and otherwise at its start.
clang::SourceLocation placeOf(const clang::Stmt &S);

/// A short name for the value, such as "state->buffers[i]"; empty if there is none.
std::string spell(const clang::Expr *E);
/// The name of the pointer or array through which an lvalue is reached; empty for a variable.
std::string spellBase(const clang::Expr *Place);

/// The variable or field that an expression names, or null.
const clang::ValueDecl *declarationOf(const clang::Expr *Place);

/// The macro that a constant is written as, or nothing.
llvm::StringRef macroName(const clang::Expr &E, const clang::ASTContext &Context);

} // namespace cllint::frontend
