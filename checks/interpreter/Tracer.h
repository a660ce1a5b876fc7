// Writes down what each instruction of one function does to the state, for --trace.
#pragma once

#include "interpreter/Root.h"
#include "symbolic/Printer.h"

namespace cllint::interpreter {

class Tracer : Part {
public:
  Tracer(Root &R, llvm::StringRef Function, std::string &Into)
      : Part(R), Function(Function), Out(Into), Show(M, Host) {}

  /// The root is given these values for its parameters.
  void enter(const ir::Function &Entry, llvm::ArrayRef<Value> Arguments);
  /// The current paths begin a statement. They may be others than the last, or a merge of several.
  void begin(const Frame &In);
  /// They have run the instruction, a whole call included.
  void step(const Frame &In, const ir::Instruction &I, Value Result);

private:
  bool covers(const Frame &In) const;
  void showChanges();

  const llvm::StringRef Function;
  llvm::raw_string_ostream Out;
  Printer Show;
  bool HasNamedRoot = false;
  /// The cells as they were last shown, and the last line about the paths.
  Store Shown;
  std::string Heading;
};

} // namespace cllint::interpreter
