// What a type says, also where a part of it did not parse.
#pragma once

#include "ir/IR.h"
#include "clang/AST/Type.h"

namespace clang {
class UnaryExprOrTypeTraitExpr;
} // namespace clang

namespace cllint::frontend {

/// The kind of a handle type such as cl_mem; `None` for every other type.
api::ObjectKind handleKind(clang::QualType Type);

/// Records and arrays live in memory; an expression of such a type stands for its address.
inline bool isAggregate(clang::QualType Type) {
  return Type->isRecordType() || Type->isArrayType();
}

/// The size in bytes, or 0 if it is not a constant.
int64_t sizeOf(clang::QualType Type, const clang::ASTContext &Context);

// No real code uses these two, so they can be told from all other types.
/// For a type that no header declared.
clang::QualType standInType(const clang::ASTContext &Context);
bool isStandIn(clang::QualType Type);
/// The name that a missing header would have declared; empty if it is not known.
llvm::StringRef standInName(clang::QualType Type);
/// In `sizeof (T)`, such a name may have been taken for a value.
llvm::StringRef standInName(const clang::UnaryExprOrTypeTraitExpr &Size);
/// For the parameter of a template that nothing instantiates. Arrays of it are taken to have their
/// size, but nothing is concluded from a single one.
clang::QualType trialType(const clang::ASTContext &Context);
bool isTrialType(clang::QualType Type);
/// Where a constant is due, an undeclared name stands for this or a little more. No real array has
/// even a fraction of so many elements.
inline constexpr int64_t StandInNumber = 1 << 28;
/// False if the type's real size is not known: it is broken, or is made of a stand-in.
bool isUnderstood(clang::QualType Type);

/// True if the type is written as the named typedef, or as a typedef for it.
bool isSpelledAs(clang::QualType Type, llvm::StringRef Typedef);
ir::Argument::Breadth breadthOf(clang::QualType Type);

} // namespace cllint::frontend
