// Chooses the roots.
#include "engine/Analysis.h"

#include "engine/Publisher.h"
#include "engine/run/Interpreter.h"
#include "engine/run/OwnFaults.h"
#include "engine/run/SetUp.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::engine {
namespace {

constexpr llvm::StringRef BudgetNames[BudgetKinds] = {"steps",      "call depth",  "alternatives",
                                                      "conditions", "loop rounds", "failure paths",
                                                      "commands"};

template <typename T> void keepDistinct(std::vector<T> &Items) {
  llvm::sort(Items);
  Items.erase(llvm::unique(Items), Items.end());
}

} // namespace

Position positionOf(ir::Location Where, const ir::Module &Program) {
  return {Program.Texts[Where.File], Where.Line, Where.Column, Where.Expansion};
}

Analysis::Analysis(const ir::Module &Program, const kernels::Catalog &Kernels,
                   llvm::ArrayRef<EnabledCheck> Checks)
    : Known(std::make_unique<Coverage>(Program)), Kernels(Kernels), Checks(Checks),
      Untried(sharedSetUp(*Known)) {
  for (const uint32_t Index : Known->Graph.TopDown)
    if (!Program.Functions[Index].IsLibrary && Known->Graph.Functions[Index].CallsOpenCL &&
        Known->original(Index) == Index)
      Candidates.push_back(Index);
  Waiting = Candidates;
}

Analysis::~Analysis() = default;

std::vector<uint32_t> Analysis::nextRoots() {
  llvm::erase_if(Waiting, [&](uint32_t Index) { return Known->isReached(Index, 0); });
  llvm::DenseSet<uint32_t> Called;
  for (const uint32_t Caller : Waiting)
    for (const uint32_t Callee : Known->Graph.Callees[Caller])
      if (Callee != Caller)
        Called.insert(Known->original(Callee));
  std::vector<uint32_t> Roots;
  llvm::copy_if(Waiting, std::back_inserter(Roots),
                [&](uint32_t F) { return !Called.contains(F); });
  // Only functions that call each other are left.
  if (Roots.empty() && !Waiting.empty())
    Roots.push_back(Waiting.front());
  llvm::sort(Roots);
  llvm::erase_if(Waiting, [&](uint32_t Index) { return llvm::binary_search(Roots, Index); });
  return Roots;
}

bool Analysis::hasUnreachedCall(uint32_t Function) const {
  const auto IsCall = [](const ir::Instruction &I) {
    return I.Does == ir::Opcode::Api && I.From != ir::Origin::Implicit;
  };
  return llvm::any_of(
      llvm::enumerate(Known->Program.Functions[Function].Blocks), [&](const auto &Each) {
        return !Known->isReached(Function, Each.index()) && llvm::any_of(Each.value().Code, IsCall);
      });
}

llvm::StringRef Analysis::fileOf(uint32_t Function) const {
  return Known->Program.Texts[Known->Program.Functions[Function].Where.File];
}

std::vector<Batch> Analysis::nextWave() {
  if (!Untried.empty())
    return {{fileOf(Untried.front()), std::exchange(Untried, {}), Batch::Trial}};
  std::vector<uint32_t> Roots = nextRoots();
  const Batch::Purpose For = Roots.empty() ? Batch::Unreached : Batch::FromEntry;
  if (Roots.empty())
    llvm::copy_if(std::exchange(Candidates, {}), std::back_inserter(Roots),
                  [&](uint32_t Index) { return hasUnreachedCall(Index); });
  std::map<llvm::StringRef, std::vector<uint32_t>> ByFile;
  for (const uint32_t Index : Roots)
    ByFile[fileOf(Index)].push_back(Index);
  std::vector<Batch> Wave;
  Wave.reserve(ByFile.size());
  for (auto &[File, InFile] : ByFile)
    for (Batch &New = Wave.emplace_back(File, std::move(InFile), For);
         const uint32_t Index : New.Functions)
      New.Weight += Known->Graph.Functions[Index].Weight;
  return Wave;
}

Result Analysis::run(const Batch &Roots) const {
  const ir::Module &Program = Known->Program;
  Result Found;
  if (Roots.For == Batch::Trial) {
    Found.TooCostly = tooCostly(Roots.Functions, *Known, Kernels);
    return Found;
  }
  const bool FromEntry = Roots.For == Batch::FromEntry;
  llvm::DenseSet<uint32_t> Callbacks;
  OwnFaults Alone(*Known, Kernels, Checks);
  const auto Gather = [&](const Interpreter &Done) {
    publish(Done.report(), Known->Uses, std::bind_front(&OwnFaults::has, &Alone), Found.Findings);
    llvm::append_range(Found.Depths, Done.depths());
    for (const ir::Instruction *Call : Done.checked())
      Found.Checked.push_back(positionOf(Call->Where, Program));
  };
  for (const uint32_t Index : Roots.Functions) {
    const ir::Function &F = Program.Functions[Index];
    Interpreter Root(*Known, Kernels, Checks,
                     !FromEntry ? Start::Anywhere
                     : F.IsMain ? Start::Program
                                : Start::Function);
    FromEntry ? Root.runFromEntry(Index) : Root.runUnreached(Index);
    Gather(Root);
    for (const auto &[Callback, Registered] : Root.callbacks())
      if (Known->Graph.Functions[Callback].CallsOpenCL && Callbacks.insert(Callback).second) {
        Interpreter Called(*Known, Kernels, Checks, Start::Function);
        Called.runCallback(Callback, Registered);
        Gather(Called);
      }
    llvm::append_range(Found.Kernels, Root.kernels());
    for (size_t Kind = 0; Kind < BudgetKinds; ++Kind)
      if (Root.exceeded()[Kind])
        Found.Budgets.push_back({{Roots.File.str(), F.Where.Line, F.Where.Column},
                                 Program.Texts[F.Name],
                                 BudgetNames[Kind].str()});
    for (const auto &[Function, Blocks] : Root.reached())
      for (uint32_t Block = 0; Block < Blocks.size(); ++Block)
        if (Blocks[Block] && !Known->isReached(Function, Block))
          Found.Reached.emplace_back(Function, Block);
  }
  keepDistinct(Found.Checked);
  keepDistinct(Found.Depths);
  return Found;
}

void Analysis::absorb(Result Part) {
  for (const auto &[Function, Block] : Part.Reached)
    Known->markReached(Function, Block);
  Known->TooCostly.insert(Part.TooCostly.begin(), Part.TooCostly.end());
  std::ranges::move(Part.Findings, std::back_inserter(Total.Findings));
  std::ranges::move(Part.Kernels, std::back_inserter(Total.Kernels));
  std::ranges::move(Part.Budgets, std::back_inserter(Total.Budgets));
  std::ranges::move(Part.Depths, std::back_inserter(Total.Depths));
  std::ranges::move(Part.Checked, std::back_inserter(Total.Checked));
}

Result Analysis::finish() {
  normalize(Total.Findings);
  keepDistinct(Total.Budgets);
  keepDistinct(Total.Checked);
  // A command's entry without a loss sorts first, and stands for the others.
  llvm::sort(Total.Depths);
  Total.Depths.erase(std::ranges::unique(Total.Depths, {}, &Depth::Where).begin(),
                     Total.Depths.end());
  // One resolution stands for a name's place, and one name for a place's unknown names.
  std::vector<KernelUse> Distinct;
  llvm::sort(Total.Kernels);
  for (KernelUse &Each : Total.Kernels) {
    if (!Distinct.empty() && Distinct.back().Where == Each.Where &&
        (Distinct.back().Name.empty() || Distinct.back().Name == Each.Name))
      Distinct.pop_back();
    Distinct.push_back(std::move(Each));
  }
  Total.Kernels = std::move(Distinct);
  return std::move(Total);
}

Result analyze(const ir::Module &Program, const kernels::Catalog &Kernels,
               llvm::ArrayRef<EnabledCheck> Checks) {
  Analysis Whole(Program, Kernels, Checks);
  for (std::vector<Batch> Wave; !(Wave = Whole.nextWave()).empty();) {
    std::vector<Result> Parts;
    Parts.reserve(Wave.size());
    for (const Batch &Each : Wave)
      Parts.push_back(Whole.run(Each));
    for (Result &Each : Parts)
      Whole.absorb(std::move(Each));
  }
  return Whole.finish();
}

} // namespace cllint::engine
