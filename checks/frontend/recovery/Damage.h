// What Clang could not parse may have been anything: a release, an unmap, a return.
#pragma once

#include "ir/IR.h"
#include "clang/AST/Expr.h"

namespace cllint::frontend {

/// Where the parser may have dropped code from a lowered function, makes all that the function can
/// reach unknown: in the statement before each error, and in the one after. `Errors` are sorted.
void allowForErrors(ir::Function &F, const clang::FunctionDecl &Definition,
                    llvm::ArrayRef<ir::Location> Errors,
                    llvm::function_ref<ir::Location(clang::SourceLocation)> InFile);

/// True for a call that is taken to be the use of a macro from a missing header.
bool isLostMacro(const clang::Expr &Call, clang::ASTContext &Context);

} // namespace cllint::frontend
