// From Clang's AST to the IR. This header is all that the front ends need.
#pragma once

#include "ir/IR.h"

namespace clang {
class ASTContext;
class Decl;
} // namespace clang

namespace cllint::frontend {

ir::Module lowerTranslationUnit(clang::ASTContext &Context);

/// False if lowering never looks into this function's body, so the parser may skip it.
bool needsBody(const clang::Decl &Function);

} // namespace cllint::frontend
