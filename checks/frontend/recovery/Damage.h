// What Clang could not parse may have done anything to the variables that it names.
#pragma once

#include "frontend/recovery/Tokens.h"
#include "clang/AST/Expr.h"

namespace cllint::frontend {

/// Where the parser has dropped code from the function, puts a call to unknown code into its tree.
/// That is given the variables which the code names, or all of them if it has a jump.
void markDroppedCode(clang::FunctionDecl &Definition, const TokenLog &Tokens);

/// True for a call that is taken to be the use of a macro from a missing header.
bool isLostMacro(const clang::Expr &Call, clang::ASTContext &Context);

/// True if what Clang has kept of a broken expression may be a call, and not just a member's name.
bool mayBeCall(const clang::RecoveryExpr &Broken, const clang::ASTContext &Context);

/// False for the destructor of a class with a member or a base whose type is not complete.
/// Clang's CFG cannot list the destructors that it runs.
bool hasSoundParts(const clang::FunctionDecl &F);

} // namespace cllint::frontend
