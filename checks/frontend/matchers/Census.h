// Lists every call in the user's code that looks like OpenCL, whether or not it can be lowered, so
// that the tool can tell what the engine never ran, and why.
#pragma once

#include "api/Wrapper.h"
#include "ir/IR.h"
#include "clang/AST/Decl.h"

namespace cllint::frontend {

class Census {
public:
  /// As `ir::WrittenCall`.
  struct Call {
    ir::WrittenCall::Reading Is;
    llvm::StringRef Name;
    clang::SourceLocation Where, Typed;
  };

  Census(clang::ASTContext &Context, llvm::ArrayRef<api::Wrapper> Wrappers);
  ~Census();

  /// Searches a function, or the initializer of a variable or a member. True if it uses OpenCL.
  bool take(const clang::ValueDecl &Of);

  std::vector<Call> Calls;
  /// The pointers that are given the API function that their name suggests.
  std::vector<const clang::ValueDecl *> BoundPointers;

private:
  struct Patterns;
  bool search(const clang::Stmt *Code, const clang::ValueDecl *Initialized,
              const clang::ValueDecl &In);
  void noteStore(const clang::ValueDecl &Pointer, const clang::Stmt &Value);

  clang::ASTContext &Context;
  const llvm::ArrayRef<api::Wrapper> Wrappers;
  const std::unique_ptr<const Patterns> Wanted;
};

} // namespace cllint::frontend
