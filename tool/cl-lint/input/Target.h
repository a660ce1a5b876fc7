// What a command says of the machine that it compiles for. The parse uses this machine's headers,
// so of another target it takes only the macros and the size of a pointer.
#pragma once

#include "input/Macros.h"
#include "llvm/TargetParser/Triple.h"
#include <vector>

namespace cllint::tool {

class Target {
public:
  /// Ignores a text that names no processor.
  void setTriple(llvm::StringRef Text);
  /// For -m32 and -m64.
  void setNarrow(bool IsNarrow);

  std::vector<std::string> flags() const;
  /// Those of the system and of the processor, where they are not this machine's.
  Macros macros() const;

  /// The value of -march, and flags such as -mavx2.
  std::string Processor;
  std::vector<std::string> Features;
  bool Optimizes = false, HasOpenMP = false;

private:
  static llvm::Triple host();

  llvm::Triple Machine = host();
};

} // namespace cllint::tool
