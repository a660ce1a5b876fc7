#include "interpreter/OwnFaults.h"

#include "interpreter/Interpreter.h"

namespace cllint::interpreter {

bool OwnFaults::has(const ir::Function &F, const report::FaultId &Fault) {
  const uint32_t Index = &F - Given.Known.Program.Code.Functions.data();
  const auto [Entry, IsNew] = Found.try_emplace(Index);
  if (IsNew) {
    Root Alone(Given, Start::Function);
    Interpreter(Alone).runFromEntry(Index);
    std::ranges::move(Alone.Report.faults(), std::inserter(Entry->second, Entry->second.end()));
  }
  return Entry->second.contains(Fault);
}

} // namespace cllint::interpreter
