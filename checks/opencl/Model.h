// What OpenCL calls do. The model hands each call to the domains that it concerns, and these change
// the state and raise events for the checks.
#pragma once

#include "opencl/Depths.h"
#include "opencl/Listeners.h"
#include "opencl/Pointers.h"

namespace cllint::opencl {

/// What the model works with, and does not own.
struct Foundation {
  Machine &M;
  Memory &Host;
  Strings &Texts;
  Reporter &Report;
  const program::WholeProgram &Program;
  kernels::Inquiry &Catalog;
};

class Model : public Foundation {
public:
  Model(const Foundation &With, llvm::ArrayRef<EnabledCheck> Enabled, Start From);

  /// Interprets an `Api` instruction. Gives nothing if the path ends here: a program that goes on
  /// working after a failed call has only that failure to blame.
  std::optional<Value> call(const ir::Instruction &Code, llvm::ArrayRef<Value> Arguments,
                            SiteId Where);
  /// An object, a mapping or host storage passes out of sight.
  void escape(Sym Id, Escape How);
  /// Raises the events that need all of a root's paths.
  void finish();

  CallStack Stack;
  CallLog Calls{M, Host};
  ObjectTable Objects{*this};
  const ShapeQuery Shapes{{M, Host, Stack}, Objects};
  ReferenceCounts References{*this};
  LossFinder Losses{*this};
  MappingTable Mappings{*this};
  SharedMemory Svm{*this};
  CommandOrder Commands{*this};
  MemoryContents Contents{*this};
  UndefinedContents Undefined{*this};
  ProgramTable Programs{*this};
  KernelArguments Kernels{*this};
  StatusFlow Statuses{*this};
  PointerArguments Pointers{*this};
  DepthMeter Depths{*this};

  const State Seen{*this};
  Listeners Checks;

private:
  Value perform(const Call &C);
  Value performCase(const Call &C);
};

} // namespace cllint::opencl
