// Makes one call after another on a component, as its unseen caller would.
#pragma once

#include "interpreter/Interpreter.h"
#include "program/Components.h"

namespace cllint::interpreter {

class Turns : Part {
public:
  Turns(Root &R, const program::Component &Of) : Part(R), Of(Of), Blocks(R) {}

  /// The checks listen only to the sequence's subject, or to every call if `ChecksAll`.
  void run(const program::Sequence &Calls, bool ChecksAll = false);
  void trace(llvm::StringRef Function, std::string &Into) { Blocks.trace(Function, Into); }

private:
  bool hasFinalized(const program::Member &Called, CallId First) const;
  bool call(const program::Member &Called, bool IsChecked);
  void keepWorkingPaths();
  void yieldToCaller(Atom FirstOfTurn);

  const program::Component &Of;
  Interpreter Blocks;
};

} // namespace cllint::interpreter
