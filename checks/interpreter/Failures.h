// A call is taken to succeed until the program tests it. Then a stream of paths on which it has
// failed takes the other branch.
#pragma once

#include "interpreter/Root.h"

namespace cllint::interpreter {

class Failures : Part {
public:
  using Part::Part;

  /// The current paths, which are normal, have come to the branch that ends `Test`. Gives `Send`
  /// each failure that goes another way than they do, with the block that it goes to.
  void fork(const Frame &In, const ir::Block &Test, Value Condition, Guard Holds,
            llvm::function_ref<void(uint32_t, Paths)> Send);
  /// If the program expects a call to fail, as a test does, its success is treated as the error
  /// path.
  void expect(const Frame &In, const ir::Block &Test, Value Condition, Guard Holds);
};

} // namespace cllint::interpreter
