// Which exceptions are followed, and which handlers take them.
#pragma once

#include "interpreter/Root.h"

namespace cllint::interpreter {

class Exceptions : Part {
public:
  using Part::Part;

  /// Puts the current paths into the mode for a `Throw`; false if they are not followed further.
  bool start(const Frame &In, const ir::Instruction &Throw);
  /// The result of a `Catches`.
  Value match(const ir::Instruction &Handler);

private:
  bool isAnythingAtStake() const;

  /// By throw, the names of its type and of the bases.
  llvm::DenseMap<SiteId, llvm::StringRef> Types;
};

} // namespace cllint::interpreter
