// Strings that the program puts together. Each is a literal of the analysis's own making, so equal
// texts are equal values, and a text in memory lasts until something is written over it.
#pragma once

#include "engine/core/Memory.h"
#include "kernels/Text.h"

namespace cllint::engine {

class Strings {
public:
  Strings(Machine &M, Memory &Host) : M(M), V(M.V), Host(Host) {}

  // These belong inside `Machine::cases`.
  kernels::Text at(Value Pointer) const;
  /// The text, as far as a length that was given with it surely covers it.
  kernels::Text cut(Value Pointer, Value Length) const;
  Value intern(const kernels::Text &Made);

  Value execute(ir::TextStep Step, llvm::ArrayRef<Value> Operands);
  /// Code that is not followed is given a string, which may name a file that it reads.
  void pass(Value Pointer);
  /// The last kernel file that was opened on this path, and that no program has been made from.
  kernels::Text opened() const { return at(M.fact(0, Fact::Opened)); }
  void forgetOpened() { M.setFact(0, Fact::Opened, Absent); }

private:
  Value step(ir::TextStep Step, llvm::ArrayRef<Value> Operands);
  kernels::Text format(const kernels::Text &Pattern, llvm::ArrayRef<Value> Arguments) const;
  Value open(const kernels::Text &Path);
  Value length(Value Pointer);
  void put(Value Address, const kernels::Text &New);

  Machine &M;
  Values &V;
  Memory &Host;
  /// The symbol of each is the literal whose index follows the module's own texts.
  std::vector<const kernels::Text *> Made;
  std::map<kernels::Text, uint32_t> Indexes;
  llvm::DenseMap<uint32_t, Value> Lengths;
};

} // namespace cllint::engine
