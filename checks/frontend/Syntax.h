// What only the syntax of an expression knows: its name, its extent and its named constants.
#pragma once

#include "ir/IR.h"
#include "clang/AST/Expr.h"
#include <string>

namespace cllint::frontend {

/// A constant of any width, cut to 64 bits.
inline ir::Operand integer(const llvm::APSInt &Value) {
  return ir::Operand::constant(Value.extOrTrunc(64).getSExtValue());
}

/// Visits a statement and all that it holds, in no set order.
void forEachStatement(const clang::Stmt *Whole, llvm::function_ref<void(const clang::Stmt &)> Each);

/// Where findings about a statement point: at a method's name, and otherwise at its start.
clang::SourceLocation placeOf(const clang::Stmt &S);

/// The size in bytes, or 0 if it is not a constant.
int64_t sizeOf(clang::QualType Type, const clang::ASTContext &Context);

/// The parser's stand-in for a type that no header declared is `_BitInt(64)`.
inline bool isStandIn(clang::QualType Type) { return Type->isBitIntType(); }
/// False if the type's real size is not known: it is broken, or is made of a stand-in.
bool isUnderstood(clang::QualType Type);

/// A short name for the value, such as "state->buffers[i]"; empty if there is none.
std::string spell(const clang::Expr *E);
/// The name of the pointer or array through which an lvalue is reached; empty for a variable.
std::string spellBase(const clang::Expr *Place);

/// The variable or field that an expression names, or null.
const clang::ValueDecl *declarationOf(const clang::Expr *Place);

/// The size of the variable, field or array that an argument refers to, or 0.
int64_t extentOf(const clang::Expr *Argument, const clang::ASTContext &Context);

/// True if the type is written as the named typedef, or as a typedef for it.
bool isSpelledAs(clang::QualType Type, llvm::StringRef Typedef);
/// The macro that a constant is written as, or nothing.
llvm::StringRef macroName(const clang::Expr &E, const clang::ASTContext &Context);

/// The variables that a body compares with CL_SUCCESS.
llvm::SmallVector<const clang::ValueDecl *, 4>
comparedWithSuccess(const clang::Stmt &Body, const clang::ASTContext &Context);

struct FlagSyntax {
  llvm::SmallVector<llvm::StringRef, 4> Constants;
  bool Logical = false;
};
FlagSyntax flagSyntax(const clang::Expr *Flags, const clang::ASTContext &Context);

} // namespace cllint::frontend
