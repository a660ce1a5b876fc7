// Runs one root. Blocks are taken in order, and all the paths that reach a block are merged
// before it runs, so the work grows with the size of the code and not with its number of paths.
#pragma once

#include "engine/core/Limits.h"
#include "engine/model/Model.h"
#include "engine/run/Coverage.h"

namespace cllint::engine {

class Interpreter {
public:
  Interpreter(const Coverage &Known, const kernels::Catalog &Kernels,
              llvm::ArrayRef<EnabledCheck> Checks, Start From);

  void runFromEntry(uint32_t Function, std::optional<int64_t> LastArgument = std::nullopt);
  /// Runs a function as the callback that was registered at the site.
  void runCallback(uint32_t Function, const Registration &Registered);
  /// Runs the blocks that no root has reached, such as exception handlers, from an unknown state.
  void runUnreached(uint32_t Function);
  /// Runs a function with no more steps than a call of it would have.
  bool fitsItsAllowance(uint32_t Function);
  const Reporter &report() const { return Report; }
  auto depths() const { return llvm::make_second_range(OpenCL.Depths); }
  /// The user's OpenCL calls that have run with the checks listening.
  const llvm::DenseSet<const ir::Instruction *> &checked() const { return Checked; }
  size_t guardNodes() const { return M.G.nodes(); }
  const std::bitset<BudgetKinds> &exceeded() const { return M.Exceeded; }
  const std::map<uint32_t, Registration> &callbacks() const { return OpenCL.Callbacks; }
  const std::vector<KernelUse> &kernels() const { return OpenCL.KernelUses; }
  /// By function, the blocks that have run with the checks listening.
  const std::map<uint32_t, std::vector<bool>> &reached() const { return Reached; }

private:
  /// Paths at one point; at most one entry for each failed call.
  using Streams = llvm::SmallVector<Paths, 1>;
  using Registers = llvm::SmallVector<Value, 16>;

  struct Outcome {
    Paths State;
    /// Success and failure are kept apart until the caller's statement ends.
    int Class;
    Value Result;
  };

  /// The steps up to which calls are followed, and loops are repeated.
  struct Allowance {
    uint64_t WithCalls = limits::Steps, WithLoops = limits::StepsWithLoops;
  };

  struct LoopRun {
    uint32_t Head, End;
    CallId Failed;
    std::vector<std::pair<uint32_t, Paths>> Exits = {};
    /// How far the iteration's exit test was from leaving, if it compared known numbers.
    std::optional<uint64_t> Distance = std::nullopt;
    bool IsFirst = true;
    /// The iteration has passed an exit test whose answer was known, and one whose answer was not.
    bool Decided = false, Undecided = false;

    /// In a widened iteration of `for (...; i < n; ++i)`: the symbol that counts iterations, how
    /// many are still to come, and the paths inside the body.
    Sym Counter = 0;
    Value Remaining = Absent;
    Guard Inside = Never;
    /// The accesses to mappings that every iteration makes, as the last one makes them, each with
    /// the paths on which its pointer leads there.
    std::vector<std::pair<HostAccess, Guard>> LastAccesses = {};

    bool holds(uint32_t Position) const { return Position >= Head && Position < End; }
  };

  struct Frame {
    uint32_t Index;
    const ir::Function &F;
    const ir::Flow &Flow;
    std::vector<bool> &Reached;
    SiteId Caller;
    /// By position in the flow.
    std::vector<Streams> Waiting = {};
    std::vector<Outcome> Outcomes = {};
    LoopRun *Loop = nullptr;
    Registers *Current = nullptr;
    /// For a root that runs what others have not: the blocks that it stays out of.
    std::vector<bool> Finished = {};
    const ir::Block *Running = nullptr;

    bool returns() const {
      return !Running->Code.empty() && Running->Code.back().Does == ir::Opcode::End &&
             Running->Code.back().Operands.empty();
    }
  };

  // Interpreter.cpp
  Frame frame(uint32_t Function, SiteId Caller);
  void runBlocks(Frame &In, uint32_t From, uint32_t To);
  void runBlock(Frame &In, uint32_t Position);
  void runStatement(Frame &In, const ir::Block &B, size_t From, size_t To, Registers Values,
                    Streams &After);
  void endStatement(Frame &In, const ir::Instruction &Last);
  void leaveBlock(Frame &In, const ir::Block &B, Value Condition);
  void forkFailures(Frame &In, const ir::Block &B, Value Condition, Guard Holds);
  void expectFailure(const Frame &In, const ir::Block &B, Value Condition, Guard Holds);
  void send(Frame &In, uint32_t Block, Paths State);
  void mergeInto(Paths &Target, const Paths &State);
  void add(Streams &To, Paths State);
  /// A root that runs only a part of a function cannot tell what the rest would give back.
  bool seeksLosses() const { return (!M.Now.Failed || Strict) && Stack.front()->Finished.empty(); }
  SiteId site(const Frame &In, ir::Location Where) { return M.site(Where, In.Caller, &In.F); }

  // Instructions.cpp
  Value evaluate(const Frame &In, ir::Operand Op);
  Sym local(const Frame &In, uint32_t Index);
  Value execute(Frame &In, const ir::Instruction &I, llvm::ArrayRef<Value> Operands);
  void learn(ir::TextId Field, Value Handle);
  Value compute(const ir::Instruction &I, Value Left, Value Right);
  void store(Frame &In, const ir::Instruction &I, Value Address, Value New);
  void end(const Frame &In, const ir::Instruction &I, Value Address, HostEnd::Kind How);
  bool isExiting(const Frame &In, const ir::Instruction &I) const;
  Value allocate(Value Bytes, Value Existing);
  void access(const Frame &In, const ir::Instruction &I, HostAccess::Kind How, Value Address,
              Value Bytes);

  // Calls.cpp
  std::vector<Outcome> call(Frame &In, const ir::Instruction &I, llvm::ArrayRef<Value> Operands);
  std::optional<uint32_t> resolve(const ir::Instruction &I, llvm::ArrayRef<Value> Operands);
  bool isWorthFollowing(uint32_t Callee, llvm::ArrayRef<Value> Arguments);
  bool onlyWordsError(const Frame &In, uint32_t Callee, llvm::ArrayRef<Value> Arguments) const;
  Allowance allowanceFor(uint32_t Callee) const;
  std::vector<Outcome> follow(uint32_t Callee, llvm::ArrayRef<Value> Arguments, SiteId From);
  std::optional<Value> summarize(std::optional<uint32_t> Callee, const ir::Instruction &I,
                                 llvm::ArrayRef<Value> Arguments);
  Value allocateLike(const ir::Function &Allocator, llvm::ArrayRef<Value> Arguments);
  void leaveFunction(Frame &In);
  void endLocals(const Frame &In);

  // Loops.cpp
  void runLoop(Frame &In, uint32_t Head, Paths Entry);
  std::optional<Paths> iterate(Frame &In, LoopRun &Loop, Paths State);
  void generalize(Frame &In, LoopRun &Loop, Store Before, Sym FirstInLoop, Sym FirstNew);
  void skipRest(Frame &In, const LoopRun &Loop, const Store &Before, Sym FirstInLoop, Sym FirstNew);
  void findCounter(const Frame &In, const ir::Block &Test);
  void projectToLast(const Frame &In, HostAccess Access);
  void leaveLoop(Frame &In, LoopRun &Loop);
  bool usesOpenCL(const Frame &In, const LoopRun &Loop) const;

  const Coverage &Known;
  Machine M;
  Values &V;
  Memory Host;
  Strings Texts;
  Reporter Report;
  Model OpenCL;
  /// Some check wants to hear of what is lost after a failed call.
  const bool Strict;
  std::vector<Frame *> Stack;
  std::map<uint32_t, std::vector<bool>> Reached;
  llvm::DenseSet<const ir::Instruction *> Checked;
  /// The symbols of each function's locals. No function is on the stack twice.
  llvm::DenseMap<uint32_t, std::vector<Sym>> Locals;
  uint64_t Steps = 0, FailureSteps = 0;
  Allowance Most;
  std::optional<uint64_t> LastDistance;
  /// By how much the left side of the latest comparison can grow while it holds.
  Value LastSlack = Absent;
  /// The paths that the running instruction is on, all its cases together.
  Guard AllCases = Always;
  /// A muted iteration has come to an OpenCL call that the checks have not seen.
  bool MetNewCall = false;
};

} // namespace cllint::engine
