// What a call may do when its body is not followed.
#pragma once

#include "interpreter/Root.h"

namespace cllint::interpreter {

class UnseenCalls : Part {
public:
  using Part::Part;

  /// Gives its result, or nothing if the current paths end here.
  std::optional<Value> run(const Frame &In, const ir::Instruction &I,
                           std::optional<uint32_t> Callee, llvm::ArrayRef<Value> Arguments);

private:
  uint64_t passArguments(const ir::Instruction &I, std::optional<uint32_t> Callee,
                         llvm::ArrayRef<Value> Arguments, Escape How, bool IsHarmless);
  std::optional<Value> loadKernel(const Frame &In, const ir::Instruction &I,
                                  llvm::ArrayRef<Value> Arguments);
  Value allocateLike(const ir::Function &Allocator, llvm::ArrayRef<Value> Arguments);
};

} // namespace cllint::interpreter
