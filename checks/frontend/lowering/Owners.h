// A project's own RAII class is read from its source, but its user is the one who can be wrong.
#pragma once

#include "ir/IR.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace cllint::frontend {

/// If a lowered method does no more than look after its class's one handle, sends its findings to
/// its callers, under their names.
void markIfOwner(const clang::FunctionDecl &Declaration, ir::Function &F);

} // namespace cllint::frontend
