// What a check can see: the questions of `Query` and `CallQuery`, and each domain, read-only.
#pragma once

#include "opencl/Commands.h"
#include "opencl/Contents.h"
#include "opencl/Footprints.h"
#include "opencl/Kernels.h"
#include "opencl/Losses.h"
#include "opencl/Objects.h"
#include "opencl/Programs.h"
#include "opencl/References.h"
#include "opencl/Shapes.h"
#include "opencl/SharedMemory.h"
#include "opencl/Statuses.h"
#include "opencl/Undefined.h"
#include "program/WholeProgram.h"
#include "symbolic/Strings.h"

namespace cllint::opencl {

class State : public CallQuery {
public:
  explicit State(const Model &OpenCL);

  llvm::StringRef text(ir::TextId Id) const { return M.text(Id); }
  /// True if the value comes from a variable or a heap block that nothing has written.
  bool wasNeverSet(Value Of) const { return isUninitialized(Of) && !Statuses.isIgnoringFailure(); }
  /// True if the site may run in a callback that must not block, in this root or in any other.
  bool mayBeInCallback(SiteId At) const {
    return Stack.Callback || Program.Uses.runsInCallback(Stack.functionAt(At));
  }
  /// A site for an instruction that this root does not run.
  SiteId siteOf(const ir::Instruction &I, const ir::Function &In) const {
    return M.site(I.Where, NoSite, &In);
  }
  /// Asks for `onHostAccess` and `onHostEnd` on that storage, which otherwise come only for memory
  /// that has a tie to OpenCL.
  void watch(Sym Storage) const { Host.region(Storage).Watched = true; }

  const program::WholeProgram &Program;
  const CallLog &Calls;
  const ObjectTable &Objects;
  const ReferenceCounts &References;
  const LossFinder &Losses;
  const MappingTable &Mappings;
  const SharedMemory &Svm;
  const CommandOrder &Commands;
  const MemoryContents &Contents;
  const UndefinedContents &Undefined;
  const ProgramTable &Programs;
  const KernelArguments &Arguments;
  const StatusFlow &Statuses;
  const ShapeQuery &Shapes;
  const Footprints Touched;
  Strings &Texts;
  /// For the facts that a check declares itself; those of the domains are private to them.
  FactTable &Facts;
};

} // namespace cllint::opencl
