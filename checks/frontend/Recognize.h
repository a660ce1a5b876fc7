// Tells which declarations are OpenCL, its C++ bindings, or the standard libraries.
#pragma once

#include "ir/IR.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"

namespace cllint::frontend {

/// The kind of a handle type such as cl_mem; `None` for every other type.
api::ObjectKind handleKind(clang::QualType Type);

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

bool inBindings(const clang::Decl &D);
bool hasBindings(const clang::ASTContext &Context);
/// The kind of handle in a class of the bindings such as cl::Buffer; `None` for every other class.
api::ObjectKind wrappedKind(const clang::CXXRecordDecl *Class);
/// True for cl::NDRange.
bool isRange(const clang::CXXRecordDecl *Class);
/// True if the bindings that a declaration belongs to report failures by exceptions.
bool throwsErrors(const clang::Decl &InBindings);
/// True for the parts of the bindings that are analysed like the user's code, not by table.
bool followsBinding(const clang::FunctionDecl &F);

bool inStandardLibrary(const clang::Decl &D);
/// The name of a class of the C++ library, such as "vector"; empty for every other type.
llvm::StringRef standardName(const clang::CXXRecordDecl *Class);
/// True for the small templates of the C++ library that are analysed from their source.
bool followsStandard(const clang::FunctionDecl &F);
/// True for the functions of C and POSIX that keep no pointer and call nothing back.
bool inCLibrary(const clang::FunctionDecl &F);

/// The name, or nothing for an operator, a constructor or an unnamed declaration.
llvm::StringRef plainName(const clang::NamedDecl *D);

bool isInstance(const clang::FunctionDecl &F);
bool inSystemHeader(const clang::Decl &D);

} // namespace cllint::frontend
