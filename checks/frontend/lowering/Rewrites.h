// Works out from the AST which edits an OpenCL call allows. Where an edit might not compile, or
// might mean something else, there is none.
#pragma once

#include "frontend/lowering/ModuleBuilder.h"
#include "clang/AST/ParentMap.h"

namespace cllint::frontend {

class Rewriter {
public:
  Rewriter(ModuleBuilder &Module, const clang::FunctionDecl &In) : Module(Module), In(In) {}

  /// Adds them to the call's instruction. `Sources` has each argument as it is written, or null.
  void offer(const clang::Expr &Call, llvm::ArrayRef<const clang::Expr *> Sources,
             ir::Instruction &To);

private:
  class Edits;
  const clang::Stmt *parentOf(const clang::Stmt &S);

  ModuleBuilder &Module;
  const clang::FunctionDecl &In;
  std::optional<clang::ParentMap> Parents;
};

} // namespace cllint::frontend
