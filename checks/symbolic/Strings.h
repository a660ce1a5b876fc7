// Strings that the program puts together. Each is a literal of the analysis's own making, so equal
// texts are equal values, and a text in memory lasts until something is written over it.
#pragma once

#include "support/Text.h"
#include "symbolic/Memory.h"

namespace cllint::symbolic {

class Strings {
public:
  Strings(Machine &M, Memory &Host) : M(M), V(M.V), Host(Host) {}

  // These belong inside `Machine::cases`.
  Text at(Value Pointer) const;
  /// The text, as far as a length that was given with it surely covers it.
  Text cut(Value Pointer, Value Length) const;
  /// True if a file was read to there, and nothing can have put a zero after it.
  bool lacksTerminator(Value Pointer) const;
  /// True if the text was in a block that has been freed, or in a string that has been destroyed.
  bool hasEnded(Value Pointer) const;
  Value intern(const Text &Made);

  Value execute(ir::TextStep Step, llvm::ArrayRef<Value> Operands);
  /// The string that an argument points to, or that the string object at its address holds.
  std::optional<Text> passedAs(Value Argument);
  /// Gives the contents of a file, as a text that names it.
  Value open(const Text &Path);

  /// Tells the layer above of each file that is opened.
  std::function<void(llvm::StringRef Name, Value Contents)> OnOpen;

private:
  /// Of a block: 1 if a file was read into it.
  static constexpr Fact Filled{.Name = "filled",
                               .Widens = Fact::Widen::UnknownAtOnce,
                               .Lives = Fact::Lifetime::UntilStorageEnds};
  /// Of a variable that holds a string, by offset: 1 once it has lent its text.
  static constexpr Fact Lends{.Name = "lends",
                              .Widens = Fact::Widen::UnknownAtOnce,
                              .Lives = Fact::Lifetime::UntilStorageEnds};

  Value lend(Value Pointer, Value Owner);
  Value step(ir::TextStep Step, llvm::ArrayRef<Value> Operands);
  Text format(const Text &Pattern, llvm::ArrayRef<Value> Arguments) const;
  Text convert(char Letter, Value Given) const;
  Value length(Value Pointer);
  Value key(Value Pointer);
  void put(Value Address, const Text &New);

  Machine &M;
  Values &V;
  Memory &Host;
  /// The symbol of each is the literal whose index follows the module's own texts.
  std::vector<const Text *> Made;
  std::map<Text, uint32_t> Indexes;
  llvm::DenseMap<uint32_t, Value> Lengths;
  /// By text and owner. Each is one more symbol for the same literal.
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, Sym> Loans;
  /// By text, the variable that has lent it; `Unknown` if several have.
  llvm::DenseMap<Sym, Value> Lenders;
  std::map<std::string, int64_t> Keys;
};

} // namespace cllint::symbolic
