#include "interpreter/Targets.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::interpreter {

Targets::Targets(const Coverage &Known, llvm::function_ref<bool(const ir::Function &)> IsTarget)
    : Known(Known), Program(Known.Program), Below(Program.Code.Functions.size()) {
  for (const uint32_t Index : Program.Graph.TopDown)
    if (IsTarget(Program.Code.Functions[Index]))
      Below[Index].set(Program.original(Index));
  for (bool Grew = true; std::exchange(Grew, false);)
    for (const uint32_t Index : llvm::reverse(Program.Graph.TopDown))
      for (const uint32_t Callee : Program.Graph.Callees[Index])
        Grew |= Below[Index] |= Below[Callee];
}

std::vector<uint32_t> Targets::chooseRoots(llvm::ArrayRef<uint32_t> Wave) {
  // A root that might have called a target has not always done so.
  for (auto &[Target, Count] : Callers)
    if (!Known.isReached(Target, 0) && Program.Graph.Functions[Target].CallsOpenCL)
      Count = 0;
  std::vector<uint32_t> Chosen;
  for (const uint32_t Root : Wave) {
    bool IsNeeded = has(Root);
    for (const unsigned Target : Below[Root])
      IsNeeded |= Callers.lookup(Target) < limits::CallersOfTarget;
    if (!IsNeeded)
      continue;
    Chosen.push_back(Root);
    for (const unsigned Target : Below[Root])
      ++Callers[Target];
  }
  return Chosen;
}

} // namespace cllint::interpreter
