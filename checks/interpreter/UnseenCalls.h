// What a call may do when its body is not followed.
#pragma once

#include "interpreter/Root.h"
#include <set>

namespace cllint::interpreter {

class UnseenCalls : Part {
public:
  using Part::Part;

  /// Gives its result, or nothing if the current paths end here.
  std::optional<Value> run(const Frame &In, const ir::Instruction &I,
                           std::optional<uint32_t> Callee, llvm::ArrayRef<Value> Arguments);

  const std::set<uint32_t> &repeated() const { return Repeated; }

private:
  /// How much of the program's state a call can reach, besides its arguments.
  enum class Extent : uint8_t {
    None,
    /// It is given only text, numbers and statuses, as a logger is. Its result may be anything.
    Reports,
    Exposed,
    /// It can also call the functions in tables.
    Tables,
    /// It is given nothing and fetches nothing, so the globals are what it is there for.
    Globals,
  };

  Extent extentOf(const Frame &In, const ir::Instruction &I, const ir::Function *F,
                  llvm::ArrayRef<Value> Arguments);
  bool isShownToReturn() const;
  uint64_t passArguments(const ir::Instruction &I, std::optional<uint32_t> Callee,
                         llvm::ArrayRef<Value> Arguments, Escape How, bool IsHarmless);
  std::optional<Value> loadKernel(const Frame &In, const ir::Instruction &I,
                                  llvm::ArrayRef<Value> Arguments);
  Value allocateLike(const ir::Function &Allocator, llvm::ArrayRef<Value> Arguments);

  /// By the site of a virtual call, its latest object.
  llvm::DenseMap<SiteId, Value> Receivers;
  std::set<uint32_t> Repeated;
};

} // namespace cllint::interpreter
