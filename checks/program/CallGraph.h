// What each function can reach, so that the engine follows only the calls that matter.
#pragma once

#include "ir/IR.h"
#include "support/EnumSet.h"
#include "support/Limits.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SparseBitVector.h"

namespace cllint::program {

/// A function together with all that it calls.
struct Reach {
  bool CallsOpenCL = false;
  bool CallsUnseen = false;
  /// It makes no OpenCL call itself, and is one of many functions that all lead to each other.
  bool IsEntangled = false;
  /// The last kind of object that its OpenCL calls deal with; any command counts as `Memory`.
  api::ObjectKind Furthest = api::ObjectKind::None;
  /// What its written OpenCL calls do, and what they make.
  EnumSet<api::Action> Does;
  EnumSet<api::ObjectKind> Makes;
  /// Instructions, counting a callee once for each call; saturates.
  uint32_t Weight = 0;
  /// The globals that it names, other than those nothing changes.
  llvm::SparseBitVector<> Globals;

  /// What its weight means for a call of it.
  enum Size : uint8_t { Light, Moderate, Heavy };
  Size size() const {
    return Weight <= limits::LightFunction         ? Light
           : Weight <= limits::InterestingFunction ? Moderate
                                                   : Heavy;
  }
  /// It deals only with devices, contexts and queues.
  bool onlySetsUp() const { return CallsOpenCL && Furthest <= api::ObjectKind::Queue; }
};

struct CallGraph {
  explicit CallGraph(const ir::Module &M);

  std::vector<Reach> Functions;
  /// What each function calls by name, or may call virtually.
  std::vector<std::vector<uint32_t>> Callees;
  /// The functions with a body; a caller comes before its callees, recursion aside.
  std::vector<uint32_t> TopDown;
  /// Globals that keep their initial value for the whole run.
  std::vector<bool> Unchanging;
  /// Globals that any unseen code can change: other files declare them, or a function that is
  /// passed as an argument somewhere uses them.
  std::vector<bool> Exposed;
  /// Globals of the functions whose address is stored, which code that is given a table can call.
  std::vector<bool> BehindTables;
  /// Those, and all that another file could declare for itself.
  std::vector<bool> Nameable;
  /// The rest.
  std::vector<bool> Private;
  /// The files that declare a global for other files.
  llvm::DenseSet<ir::TextId> SharingFiles;
};

} // namespace cllint::program
