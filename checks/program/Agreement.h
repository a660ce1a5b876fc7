// Real code creates in init(), uses in run() and releases in cleanup(), often with no caller in
// sight. What all the stores to a field or a global agree on is true wherever it is read.
#pragma once

#include "ir/IR.h"
#include "llvm/ADT/DenseMap.h"

namespace cllint::program {

struct Agreed {
  /// The bits of cl_mem_flags that are set in every object stored there, and those set in none.
  uint64_t Ones = UINT64_MAX, Zeros = UINT64_MAX;
  /// The name of every kernel stored there, and the file of one of the creations.
  ir::TextId Kernel = 0, File = 0;
  /// The kernel file, if a library loads them from one.
  ir::TextId Source = 0;
  /// The bytes of every buffer stored there; 0 if they differ, or are not a constant.
  int64_t Size = 0;
};

/// By `Instruction::Field`. A field is left out unless every store to it is null or a new object,
/// which may come through a local.
llvm::DenseMap<ir::TextId, Agreed> agreeOnFields(const ir::Module &M);

} // namespace cllint::program
