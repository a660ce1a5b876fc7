// Tells which function of the API table a call stands for, under any spelling: its own name, a
// pointer, a prefixed or renamed function, or a wrapper that the configuration describes.
#pragma once

#include "api/Wrapper.h"
#include "ir/IR.h"
#include "clang/AST/Expr.h"

namespace cllint::frontend {

/// The API function that a declaration may stand for, by its name and its signature.
const api::Function *apiFunction(const clang::Decl *Callee);

/// A call to something with a name. It may be one that Clang could not finish, because an argument
/// is broken or depends on a template's parameter.
struct NamedCall {
  /// Null if the name is not yet resolved.
  const clang::NamedDecl *Callee;
  llvm::StringRef Name;
  clang::SourceLocation Where;
  llvm::ArrayRef<const clang::Expr *> Arguments;
};
std::optional<NamedCall> namedCall(const clang::Stmt &S);
const api::Function *apiFunction(const NamedCall &Call);
/// The macro that the callee's name comes from, or nothing.
llvm::StringRef calleeMacro(const NamedCall &Call, const clang::ASTContext &Context);
/// For a call that `apiFunction` accepts: `Direct` if the callee surely is that function, and
/// otherwise how much its name says.
ir::Origin originOf(const NamedCall &Call, const api::Function &Api);

const api::Wrapper *describedAs(const clang::NamedDecl *Callee,
                                llvm::ArrayRef<api::Wrapper> Wrappers);

} // namespace cllint::frontend
