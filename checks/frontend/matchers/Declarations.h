// Tells where a declaration belongs: to OpenCL's C++ bindings, or to the standard libraries.
#pragma once

#include "api/Api.h"
#include "clang/AST/DeclCXX.h"

namespace cllint::frontend {

/// The name, or nothing for an operator, a constructor or an unnamed declaration.
llvm::StringRef plainName(const clang::NamedDecl *D);
bool isInstance(const clang::FunctionDecl &F);
bool inSystemHeader(const clang::Decl &D);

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

/// True in an installed header that is written against the OpenCL API, as those of Boost.Compute
/// are.
bool inWrapperLibrary(const clang::Decl &D);

bool inStandardLibrary(const clang::Decl &D);
/// The name of a class of the C++ library, such as "vector"; empty for every other type.
llvm::StringRef standardName(const clang::CXXRecordDecl *Class);
/// True for the small templates of the C++ library that are analysed from their source.
bool followsStandard(const clang::FunctionDecl &F);
/// True for the functions of C and POSIX that keep no pointer and call nothing back.
bool inCLibrary(const clang::FunctionDecl &F);

} // namespace cllint::frontend
