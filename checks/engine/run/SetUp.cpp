#include "engine/run/SetUp.h"

#include "engine/run/Interpreter.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallSet.h"

namespace cllint::engine {

std::vector<uint32_t> sharedSetUp(const Coverage &Known) {
  std::vector<llvm::SmallSet<ir::TextId, limits::SharingFiles>> Files(Known.Graph.Callees.size());
  std::vector<uint32_t> Found;
  for (const uint32_t Index : Known.Graph.TopDown) {
    const ir::Function &F = Known.Program.Functions[Index];
    const ir::Reach &Reach = Known.Graph.Functions[Index];
    if (!Reach.CallsOpenCL)
      continue;
    if (Files[Index].empty())
      Files[Index].insert(F.Where.File);
    if (Files[Index].size() == limits::SharingFiles && Reach.onlySetsUp() &&
        Reach.Weight > limits::LightFunction && !F.IsLibrary)
      Found.push_back(Index);
    for (const uint32_t Callee : Known.Graph.Callees[Index])
      for (const ir::TextId File : Files[Index])
        if (Files[Callee].size() < limits::SharingFiles)
          Files[Callee].insert(File);
  }
  std::ranges::reverse(Found);
  return Found;
}

std::vector<std::pair<uint32_t, size_t>>
tooCostly(llvm::ArrayRef<uint32_t> Shared, const Coverage &Known, const kernels::Catalog &Kernels) {
  std::vector<std::pair<uint32_t, size_t>> Found;
  llvm::DenseSet<uint32_t> LeadsThere;
  for (const uint32_t Index : Shared) {
    if (llvm::none_of(Known.Graph.Callees[Index],
                      [&](uint32_t Callee) { return LeadsThere.contains(Callee); })) {
      Interpreter Trial(Known, Kernels, {}, Start::Function);
      if (Trial.fitsItsAllowance(Index))
        continue;
      Found.emplace_back(Index, Trial.guardNodes());
    }
    LeadsThere.insert(Index);
  }
  return Found;
}

} // namespace cllint::engine
