// Values, conditions and cells as text, for --trace.
#pragma once

#include "symbolic/Memory.h"

namespace cllint::symbolic {

class Printer {
public:
  Printer(const Machine &M, const Memory &Host) : M(M), V(M.V), Host(Host) {}

  /// Gives a symbol a better name than its kind and number.
  void call(Sym Named, llvm::StringRef Name) { Names[Named] = Name; }

  /// `4*input3 + 8`, or `{object5 if input3 < 1; 0 if input3 > 0}`.
  std::string print(Value Shown) const;
  std::string print(Guard Shown) const;
  /// `count`, `heap7[+8]`, or `references(object5)`.
  std::string print(CellId Shown) const;

private:
  std::string name(Sym Shown) const;
  std::string term(Value Shown) const;
  std::string conjunction(llvm::ArrayRef<Guards::Literal> Literals) const;

  const Machine &M;
  const Values &V;
  const Memory &Host;
  llvm::DenseMap<Sym, llvm::StringRef> Names;
};

} // namespace cllint::symbolic
