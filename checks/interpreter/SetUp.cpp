#include "interpreter/SetUp.h"

#include "interpreter/Interpreter.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallSet.h"

namespace cllint::interpreter {

std::vector<uint32_t> sharedSetUp(const program::WholeProgram &Program) {
  std::vector<llvm::SmallSet<ir::TextId, limits::SharingFiles>> Files(Program.Graph.Callees.size());
  std::vector<uint32_t> Found;
  for (const uint32_t Index : Program.Graph.TopDown) {
    const ir::Function &F = Program.Code.Functions[Index];
    const program::Reach &Reach = Program.Graph.Functions[Index];
    if (!Reach.CallsOpenCL)
      continue;
    if (Files[Index].empty())
      Files[Index].insert(F.Where.File);
    if (Files[Index].size() == limits::SharingFiles && Reach.onlySetsUp() &&
        Reach.size() != program::Reach::Light && !F.IsLibrary)
      Found.push_back(Index);
    for (const uint32_t Callee : Program.Graph.Callees[Index])
      for (const ir::TextId File : Files[Index])
        if (Files[Callee].size() < limits::SharingFiles)
          Files[Callee].insert(File);
  }
  std::ranges::reverse(Found);
  return Found;
}

std::vector<std::pair<uint32_t, size_t>> tooCostly(llvm::ArrayRef<uint32_t> Shared,
                                                   const Setting &Given) {
  std::vector<std::pair<uint32_t, size_t>> Found;
  llvm::DenseSet<uint32_t> LeadsThere;
  for (const uint32_t Index : Shared) {
    if (llvm::none_of(Given.Known.Program.Graph.Callees[Index],
                      [&](uint32_t Callee) { return LeadsThere.contains(Callee); })) {
      Root Trial(Given, Start::Function);
      if (Interpreter(Trial).fitsItsAllowance(Index))
        continue;
      Found.emplace_back(Index, Trial.M.G.nodes());
    }
    LeadsThere.insert(Index);
  }
  return Found;
}

} // namespace cllint::interpreter
