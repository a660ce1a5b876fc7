#include "interpreter/Failures.h"

#include "assumptions/Intent.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::interpreter {

void Failures::fork(const Frame &In, const ir::Block &Test, Value Condition, Guard Holds,
                    llvm::function_ref<void(uint32_t, Paths)> Send) {
  for (const Alternative &A : V.alternatives(Condition)) {
    const std::optional<Values::Outcome> Tested = V.asOutcome(A.Is);
    if (!Tested)
      continue;
    const Guard Here = M.G.both(M.Now.Condition, A.When);
    const Guard Possible = M.G.both(Here, OpenCL.Statuses.of(Tested->Call).Untested);
    const Guard IfFailed = V.truth(Tested->IfFailed);
    if (IfFailed <= Always)
      OpenCL.Statuses.markTested(Tested->Call, Here);
    const Guard Turns[] = {M.G.without(IfFailed, Holds), M.G.without(Holds, IfFailed)};
    for (const auto &[Successor, Turn] : llvm::zip_equal(Test.Successors, Turns))
      if (const Guard When = M.G.both(Possible, Turn); When != Never && !Report.isMuted()) {
        if (assumptions::onlyComplains(In.F.Blocks[Successor], Test))
          OpenCL.Statuses.react(Tested->Call, opencl::Status::Ignores);
        Send(Successor, {M.Now.Cells, When, PathMode::afterFailureOf(Tested->Call)});
      }
  }
}

void Failures::expect(const Frame &In, const ir::Block &Test, Value Condition, Guard Holds) {
  const std::optional<Values::Outcome> Tested = V.asOutcome(Condition);
  if (Tested && Holds <= Always && OpenCL.Calls[Tested->Call].Code &&
      assumptions::givesError(In.F, In.F.Blocks[Test.Successors[Holds == Never]],
                              In.F.Blocks[Test.Successors[Holds == Always]])) {
    OpenCL.Statuses.expectFailure(Tested->Call);
    M.Now.Mode = PathMode::afterFailureOf(Tested->Call);
  }
}

} // namespace cllint::interpreter
