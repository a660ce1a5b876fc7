// Which types keep OpenCL objects.
#pragma once

#include "api/Api.h"
#include "clang/AST/Type.h"
#include "llvm/ADT/DenseMap.h"

namespace cllint::frontend {

class Holdings {
public:
  /// The last kind of object that a value of the type holds: as a handle or a wrapper, in a field
  /// or an element, or behind one pointer. Platforms and devices do not count.
  api::ObjectKind of(clang::QualType Type) { return of(Type, true); }

private:
  api::ObjectKind of(clang::QualType Type, bool FollowsPointers);
  api::ObjectKind ofRecord(const clang::RecordDecl &Record, bool FollowsPointers);

  llvm::DenseMap<llvm::PointerIntPair<const clang::Decl *, 1, bool>, api::ObjectKind> Known;
};

/// True for a pointer to numbers or to `void`, as a map returns.
bool pointsToData(clang::QualType Type);

} // namespace cllint::frontend
