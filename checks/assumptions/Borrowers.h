// A function whose caller unmaps a pointer after passing it is taken never to unmap it itself.
#pragma once

#include "ir/IR.h"
#include "llvm/ADT/DenseSet.h"

namespace cllint::assumptions {

llvm::DenseSet<uint32_t> findBorrowers(const ir::Module &M);

} // namespace cllint::assumptions
