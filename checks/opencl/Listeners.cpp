#include "opencl/Listeners.h"

#include "llvm/Support/SaveAndRestore.h"

namespace cllint::opencl {

Listeners::Listeners(llvm::ArrayRef<EnabledCheck> Checks, const State &Seen, Reporter &Report)
    : Seen(Seen), Report(Report) {
  for (const EnabledCheck &Each : Checks)
    All.push_back({&Each, Instances.emplace_back(Each.Make()).get()});
}

void Listeners::send(const char *Event, llvm::function_ref<void(Check &)> Handler) {
  CL_LINT_ASSERT(!Report.Running, "a check's questions raise no event");
  std::erase_if(ByEvent.try_emplace(Event, All).first->second, [&](const Listener &Each) {
    if (Report.isMuted() && !Each.Instance->Tracks)
      return false;
    const llvm::SaveAndRestore Running(Report.Running, Each.As);
    Seen.cases([&] { Handler(*Each.Instance); });
    return std::exchange(Each.Instance->HasIgnored, false);
  });
}

} // namespace cllint::opencl
