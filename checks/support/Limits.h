// The budgets of the analysis. Past one, facts become unknown; no code is ever dropped.
#pragma once

#include "support/EnumSet.h"
#include <cstddef>
#include <cstdint>

namespace cllint {

/// The kinds of limit that a root is reported to have hit.
enum class Budget : uint8_t {
  Steps,
  CallDepth,
  Alternatives,
  Conditions,
  Loops,
  FailurePaths,
  Exceptions,
  Commands
};
using Budgets = EnumSet<Budget>;
inline constexpr const char *BudgetNames[] = {"steps",      "call depth",  "alternatives",
                                              "conditions", "loop rounds", "failure paths",
                                              "exceptions", "commands"};

} // namespace cllint

namespace cllint::limits {

/// The alternatives of one value.
inline constexpr size_t Alternatives = 8;
/// The size of a guard, and of a path's condition. Both shrink once a root has built many.
constexpr unsigned guardNodes(size_t Built) {
  return Built < 100'000 ? 48 : Built < 400'000 ? 16 : 4;
}
constexpr unsigned pathNodes(size_t Built) { return 3 * guardNodes(Built); }
/// The combinations of alternatives that one instruction is run with.
inline constexpr unsigned Cases = 64;

inline constexpr size_t SymbolsInTerm = 8;
inline constexpr uint32_t DerivationDepth = 12;
/// The constants that one sum is compared with.
inline constexpr size_t Thresholds = 32;

/// A loop is unrolled if it has this many iterations; the second is for those that only compute.
inline constexpr unsigned UnrolledIterations = 32;
inline constexpr unsigned UnrolledDataIterations = 8;
/// A tiny loop whose counter doubles or halves is run to its end.
inline constexpr unsigned GeometricIterations = 64;
inline constexpr uint64_t GeometricSteps = 32;
inline constexpr unsigned ListedArguments = 64;
/// The instructions that unrolling one loop may take. The few rounds of an outer loop tend to be
/// different cases, and those of an inner one alike.
constexpr uint64_t unrolledSteps(bool UsesOpenCL, bool IsInner, uint64_t Rounds) {
  return !UsesOpenCL ? 2'000 : IsInner ? 5'000 : Rounds <= UnrolledDataIterations ? 60'000 : 20'000;
}
inline constexpr unsigned WideningRounds = 5;

/// The handles that are read one by one from a list, and the elements that a container destroys.
inline constexpr int64_t ListedHandles = 16;

/// The commands of one root whose order is kept, and the latest uses of one object or host block
/// that a new use is held against.
inline constexpr size_t Commands = 4096;
inline constexpr size_t RecentUses = 32;

/// The pieces and the characters of one string, and the characters whose copying counts as a step.
inline constexpr size_t TextPieces = 512;
inline constexpr size_t TextBytes = 4 << 20;
inline constexpr size_t TextBytesInStep = 256;

inline constexpr size_t CallDepth = 512;
/// A function that makes no OpenCL call is followed if it is this light, or this light and is
/// given something that the model tracks.
inline constexpr uint32_t LightFunction = 300;
inline constexpr uint32_t InterestingFunction = 5'000;
/// The instructions that one root may run before its remaining calls become roots of their own.
inline constexpr uint64_t Steps = 600'000;
/// The heavy roots whose own files make no OpenCL call share this many, but each gets
/// the second at least. They are the many callers of one library, and mostly run the same code.
inline constexpr uint64_t SharedSteps = 4'000'000, FewestSteps = 30'000;
/// Past this many, the body of a loop runs only once.
inline constexpr uint64_t StepsWithLoops = 800'000;
/// Both of these, for one call of a function that deals only with devices, contexts and queues.
inline constexpr uint64_t SetUpSteps = 20'000;
/// The same for a function with no OpenCL call of its own in a cycle of so many. In a large library
/// nearly everything leads to OpenCL that way, as through its handling of errors.
inline constexpr uint64_t EntangledSteps = 1'000;
inline constexpr size_t Entanglement = 24;
/// A function that only sets up is not followed if it needs more, and the roots of this many files
/// reach it.
inline constexpr unsigned SharingFiles = 8;
/// The instructions that one root may run on paths where an OpenCL call has failed.
inline constexpr uint64_t FailureSteps = 100'000;
/// Likewise, after an exception was thrown.
inline constexpr uint64_t ExceptionSteps = 50'000;
/// A call that takes this share of its root's steps or of its nodes of guards is costly. The root
/// gets back what such calls have used, up to its whole budget once more.
inline constexpr uint64_t CostlyShare = 4;
inline constexpr size_t GuardNodes = 400'000;

/// The states that come to one block are merged as they come; past this many, in pairs.
inline constexpr uint32_t MergedInTurn = 16;

/// Under further macros, the roots from which a function that they change is run.
inline constexpr unsigned CallersOfTarget = 8;

/// In a lifecycle, the instructions that one call may run.
inline constexpr uint64_t TurnSteps = 100'000;
/// The work, in instructions and nodes of guards, for all of one component's runs. The components
/// of a program share the second amount, but each gets the third at least.
inline constexpr uint64_t ComponentWork = 1'000'000, SharedComponentWork = 4'500'000,
                          LeastComponentWork = 65'536;
/// A call that takes less is not worth allowing for.
inline constexpr uint64_t NotableWork = 4096;
/// The calls that prepare for the one that is checked.
inline constexpr size_t SetUpTurns = 6, WorkTurns = 2;

} // namespace cllint::limits
