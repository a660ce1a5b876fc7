// Chooses the roots.
#include "engine/Analysis.h"

#include "engine/run/Interpreter.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::engine {
namespace {

constexpr llvm::StringRef BudgetNames[BudgetKinds] = {"steps",      "call depth",  "alternatives",
                                                      "conditions", "loop rounds", "failure paths"};

bool hasUnreachedCall(const ir::Function &F, const std::vector<bool> &Reached) {
  return llvm::any_of(llvm::enumerate(F.Blocks), [&](const auto &Each) {
    return !Reached[Each.index()] && llvm::any_of(Each.value().Code, [](const ir::Instruction &I) {
      return I.Does == ir::Opcode::Api && I.From != ir::Origin::Implicit;
    });
  });
}

} // namespace

Result analyze(const ir::Module &Program, llvm::ArrayRef<EnabledCheck> Checks) {
  Result Found;
  Coverage Known(Program);
  const auto Run = [&](uint32_t Index, bool FromEntry) {
    const ir::Function &F = Program.Functions[Index];
    Interpreter Root(Known, Checks, Found.Findings, F.IsMain && FromEntry);
    FromEntry ? Root.runFromEntry(Index) : Root.runUnreached(Index);
    for (size_t Kind = 0; Kind < BudgetKinds; ++Kind)
      if (Root.exceeded()[Kind])
        Found.Budgets.push_back({{Program.Texts[F.Where.File], F.Where.Line, F.Where.Column},
                                 Program.Texts[F.Name],
                                 BudgetNames[Kind].str()});
  };

  std::vector<uint32_t> Candidates;
  for (const bool Mains : {true, false})
    for (const uint32_t Index : Known.Graph.TopDown)
      if (const ir::Function &F = Program.Functions[Index];
          F.IsMain == Mains && !F.IsLibrary && Known.Graph.Functions[Index].CallsOpenCL)
        Candidates.push_back(Index);
  for (const uint32_t Index : Candidates)
    if (!Known.of(Index).Reached.front())
      Run(Index, true);
  for (const uint32_t Index : Candidates)
    if (hasUnreachedCall(Program.Functions[Index], Known.of(Index).Reached))
      Run(Index, false);

  normalize(Found.Findings);
  llvm::sort(Found.Budgets);
  Found.Budgets.erase(llvm::unique(Found.Budgets), Found.Budgets.end());
  return Found;
}

} // namespace cllint::engine
