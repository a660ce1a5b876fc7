// From Clang's AST to the IR. This header is all that the front ends need.
#pragma once

#include "frontend/lowering/Settings.h"
#include "ir/IR.h"

namespace clang {
class ASTContext;
class Decl;
class FunctionDecl;
} // namespace clang

namespace cllint::frontend {

ir::Module lowerTranslationUnit(clang::ASTContext &Context, const Settings &Given = {});

/// False if lowering never looks into this function's body, so the parser may skip it.
bool needsBody(const clang::Decl &Function);
/// Likewise for an instance of a template, which then need not be made.
bool needsInstance(const clang::FunctionDecl &Instance);
/// True if the templates of this header of the C++ library have bodies that are not skipped anyway.
bool hasNeededTemplates(llvm::StringRef StandardHeader);

} // namespace cllint::frontend
