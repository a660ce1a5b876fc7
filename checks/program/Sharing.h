// The fields and globals whose object may have a second name or a second reference. What is assumed
// of an object from outside does not hold for them.
#pragma once

#include "ir/IR.h"
#include "llvm/ADT/DenseSet.h"

namespace cllint::program {

/// By `Instruction::Field`.
struct Sharing {
  explicit Sharing(const ir::Module &M);

  /// The program copies a handle from one of these to another.
  llvm::DenseSet<ir::TextId> Copied;
  /// It retains what they hold.
  llvm::DenseSet<ir::TextId> Retained;
};

} // namespace cllint::program
