// The promises that every module keeps, whatever the source was.
#pragma once

#include "ir/IR.h"

namespace cllint::ir {

/// One sentence for each broken promise; none for a sound module.
std::vector<std::string> verify(const Module &M);

/// Does that if assertions are on, and aborts on a broken promise.
void assertSound(const Module &M);

} // namespace cllint::ir
