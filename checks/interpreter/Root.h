// All the state of the analysis of one root, which the parts of the interpreter share.
#pragma once

#include "interpreter/Basis.h"
#include "interpreter/Coverage.h"
#include "interpreter/Frame.h"
#include "opencl/Model.h"

namespace cllint::interpreter {

/// What a root is run with.
struct Setting {
  const Coverage &Known;
  const kernels::Catalog &Kernels;
  llvm::ArrayRef<opencl::EnabledCheck> Checks;
  /// Where it notes what it reads.
  Basis &Read;
  bool SeeksLossesAfterFailure = false;
};

/// The steps up to which calls are followed, and loops are repeated.
struct Allowance {
  uint64_t WithCalls = limits::Steps, WithLoops = limits::StepsWithLoops;
};

struct Receiver {
  /// Its record, and the bases that start where it does.
  llvm::ArrayRef<ir::TextId> Records;
  Value Address = Absent;
  /// The running turn's variable that points to it, until that has its value.
  uint32_t Awaited = ir::NoIndex;
};

struct Root {
  Root(const Setting &Given, Start From)
      : Given(Given), Program(Given.Known.Program), M(Program.Code),
        Host(M,
             {Program.Graph.Unchanging, Program.Graph.Exposed, Program.Graph.Private,
              [this](uint32_t F) -> auto & { return Program.Graph.Functions[F].Globals; }},
             From),
        Texts(M, Host), Report(M), Kernels(Given.Kernels, Given.Read.Kernels),
        OpenCL({M, Host, Texts, Report, Program, Kernels}, Given.Checks, From) {}
  ~Root() {
    for (const Sym Each : Host.metGlobals())
      Given.Read.Globals.insert(M.V.symbol(Each).Index);
  }

  /// An instruction and a node of a guard take about the same time.
  uint64_t work() const { return Steps + M.G.nodes(); }

  const Setting Given;
  const program::WholeProgram &Program;
  Machine M;
  Memory Host;
  Strings Texts;
  report::Reporter Report;
  kernels::Inquiry Kernels;
  opencl::Model OpenCL;
  /// Outermost first. No function is on it twice.
  std::vector<Frame *> Stack;
  /// The instructions that the normal paths have run.
  uint64_t Steps = 0;
  Allowance Most;
  /// In a lifecycle, the object that the calls are made on.
  std::optional<Receiver> Driven;
};

/// The base of each part of the interpreter.
class Part {
public:
  explicit Part(Root &R)
      : R(R), Program(R.Program), M(R.M), V(M.V), Host(R.Host), Report(R.Report), OpenCL(R.OpenCL) {
  }

protected:
  SiteId site(const Frame &In, ir::Location Where) { return M.site(Where, In.Caller, &In.F); }
  const program::Reach &reachOf(uint32_t Function) const {
    return Program.Graph.Functions[Function];
  }
  PathMode mode() const { return M.Now.Mode; }
  /// A root that runs only a part of a function looks for no leaks: the rest may do the release.
  bool seeksLosses() const {
    return (!mode().failedCall() || R.Given.SeeksLossesAfterFailure) &&
           OpenCL.Stack.From != Start::Anywhere;
  }

  Root &R;
  const program::WholeProgram &Program;
  Machine &M;
  Values &V;
  Memory &Host;
  report::Reporter &Report;
  opencl::Model &OpenCL;
};

} // namespace cllint::interpreter
