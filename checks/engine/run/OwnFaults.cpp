#include "engine/run/OwnFaults.h"

#include "engine/run/Interpreter.h"

namespace cllint::engine {

bool OwnFaults::has(const ir::Function &F, const Trace &Fault) {
  const uint32_t Index = &F - Known.Program.Functions.data();
  const auto [Entry, IsNew] = Found.try_emplace(Index);
  if (IsNew) {
    Interpreter Alone(Known, Kernels, Checks, Start::Function);
    Alone.runFromEntry(Index);
    std::ranges::move(Alone.report().traces(), std::inserter(Entry->second, Entry->second.end()));
  }
  return Entry->second.contains(Fault);
}

} // namespace cllint::engine
