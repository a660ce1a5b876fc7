// Runs one root. Blocks are taken in order, and all the paths that reach a block are merged
// before it runs, so the work grows with the size of the code and not with its number of paths.
#pragma once

#include "interpreter/CallPolicy.h"
#include "interpreter/Exceptions.h"
#include "interpreter/Failures.h"
#include "interpreter/Instructions.h"
#include "interpreter/Tracer.h"
#include "interpreter/UnseenCalls.h"
#include <set>

namespace cllint::interpreter {

class Interpreter : Part {
public:
  using Part::Part;

  /// Before a run: asks for the trace of a function.
  void trace(llvm::StringRef Function, std::string &Into) { Trace.emplace(R, Function, Into); }

  void runFromEntry(uint32_t Function, const opencl::Registration *AsCallback = nullptr);
  /// Runs a function as the callback that was registered at the site.
  void runCallback(uint32_t Function, const opencl::Registration &Registered);
  /// Runs the blocks that no root has reached, such as exception handlers, from an unknown state.
  void runUnreached(uint32_t Function);
  /// Runs a function with no more steps than a call of it would have.
  bool fitsItsAllowance(uint32_t Function);

  /// The user's OpenCL calls that have run with the checks listening.
  const std::set<ir::Location> &checked() const { return Checked; }
  /// By function, the blocks that have.
  const std::map<uint32_t, std::vector<bool>> &reached() const { return Reached; }
  /// The functions that were running when a command got an object whose creation was not seen.
  const std::set<uint32_t> &uninformed() const { return Uninformed; }
  /// The virtual methods that a loop calls again on one object of unknown class.
  const std::set<uint32_t> &repeated() const { return Unseen.repeated(); }

  /// The called functions that have taken much work, each with the most that a call took.
  const std::map<uint32_t, size_t> &costs() const { return Policy.costs(); }

private:
  friend class Loops;
  friend class Turns;

  // Interpreter.cpp: blocks, statements and branches.
  void noteChecked(const Frame &In, const ir::Instruction &Call);
  void noteCall(const Frame &In, const ir::Instruction &Call, llvm::ArrayRef<Value> Operands);
  bool onlyReports(const ir::Instruction &Call) const;
  Frame frame(uint32_t Function, SiteId Caller);
  void runBlocks(Frame &In, uint32_t From, uint32_t To);
  void runBlock(Frame &In, uint32_t Position);
  void runStatement(Frame &In, const ir::Block &B, size_t From, size_t To, Registers Values,
                    Streams &After);
  bool affordsSteps(size_t Count);
  void keep(Frame &In, const ir::Instruction &I, Value Result);
  void endStatement(Frame &In, const ir::Instruction &Last);
  void leaveBlock(Frame &In, const ir::Block &B, Value Condition);
  void send(Frame &In, uint32_t Block, Paths State);
  void mergeInto(Paths &Target, const Paths &State);
  void add(Streams &To, Paths State);
  Streams take(Streams &From);

  // Calls.cpp: entering and leaving functions.
  std::vector<Outcome> call(Frame &In, const ir::Instruction &I, llvm::ArrayRef<Value> Operands);
  std::vector<Outcome> follow(uint32_t Callee, llvm::ArrayRef<Value> Arguments, SiteId From);
  Sym passArguments(const Frame &Inner, llvm::ArrayRef<Value> Arguments);
  void leaveFunction(Frame &In);
  void unwind(Frame &In, const ir::Instruction &From);
  void leaveRoot(const Frame &In, Value Result);

  Loops Looping{R, *this};
  Instructions Code{R, Looping};
  CallPolicy Policy{R};
  UnseenCalls Unseen{R};
  Failures Failing{R};
  Exceptions Throwing{R};
  std::optional<Tracer> Trace;

  std::map<uint32_t, std::vector<bool>> Reached;
  std::set<ir::Location> Checked;
  std::set<uint32_t> Uninformed;
  /// In a lifecycle, the paths of each call of the running turn that does more than clean up.
  std::vector<Guard> Working;
  /// The instructions that the paths after a failed call have run, and those after a throw.
  uint64_t FailureSteps = 0, ExceptionSteps = 0;
};

} // namespace cllint::interpreter
