// Chooses the roots.
#include "interpreter/Analysis.h"

#include "interpreter/Interpreter.h"
#include "interpreter/Lifecycles.h"
#include "interpreter/SetUp.h"
#include "interpreter/Targets.h"
#include "program/Fingerprints.h"
#include "report/Publisher.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <bit>

namespace cllint::interpreter {
namespace {

using opencl::Depth;
using opencl::EnabledCheck;
using opencl::KernelUse;

template <typename T> void keepDistinct(std::vector<T> &Items) {
  llvm::sort(Items);
  Items.erase(llvm::unique(Items), Items.end());
}

/// A power of two, so that one more root seldom changes the results of all the others.
uint64_t shareOf(uint64_t Steps, size_t Roots) { return std::bit_floor(Steps / Roots); }

bool hasWrittenCall(const ir::Block &B) {
  return llvm::any_of(B.Code, [](const ir::Instruction &I) {
    return I.Does == ir::Opcode::Api && I.From != ir::Origin::Implicit;
  });
}

} // namespace

Analysis::Analysis(const ir::Module &Code, const kernels::Catalog &Kernels,
                   llvm::ArrayRef<EnabledCheck> Checks, std::string Traced)
    : Program(std::make_unique<program::WholeProgram>(Code)),
      Known(std::make_unique<Coverage>(*Program)), Kernels(Kernels),
      Components(findComponents(*Program)), Traced(std::move(Traced)),
      SetUp(sharedSetUp(*Program)) {
  for (const EnabledCheck &Each : Checks) {
    Usual.emplace_back(Each).IsSilent |= Each.SeeksLossesAfterFailure;
    AfterFailure.emplace_back(Each).IsSilent |= !Each.SeeksLossesAfterFailure;
    Spanning.emplace_back(Each).IsSilent |= !Each.Make()->spansCalls();
  }
  for (const uint32_t Index : Program->Graph.TopDown)
    if (mayBeRoot(Index) && Program->original(Index) == Index)
      Candidates.push_back(Index);
  for (const uint32_t Index : Candidates)
    if (llvm::any_of(Code.Functions[Index].Blocks, hasWrittenCall))
      FilesWithCalls.insert(fileOf(Index));
  Waiting = Candidates;
}

Analysis::~Analysis() = default;

void Analysis::keepRootsLeadingTo(llvm::function_ref<bool(const ir::Function &)> IsWanted) {
  Wanted = std::make_unique<Targets>(*Known, IsWanted);
  llvm::erase_if(Candidates, [&](uint32_t Index) { return !Wanted->isLedToBy(Index); });
  Waiting = Candidates;
}

void Analysis::stateOrder(llvm::ArrayRef<std::string> Names) {
  const size_t Before = Orders.size();
  for (const auto &[Index, Each] : llvm::enumerate(Components)) {
    std::vector<uint32_t> Members;
    for (const llvm::StringRef Name : Names) {
      const auto Found = llvm::find_if(Each.Members, [&](const program::Member &M) {
        return Program->Code.Texts[Program->Code.Functions[M.Function].Name] == Name;
      });
      if (Found != Each.Members.end())
        Members.push_back(Found - Each.Members.begin());
    }
    if (Members.size() == Names.size())
      Orders.emplace(Index, std::move(Members));
  }
  if (Orders.size() == Before)
    Total.UnmatchedOrders.push_back(Names);
}

std::vector<uint32_t> Analysis::nextRoots() {
  llvm::erase_if(Waiting, [&](uint32_t Index) { return Known->isReached(Index, 0); });
  llvm::DenseSet<uint32_t> Called;
  for (const uint32_t Caller : Waiting)
    for (const uint32_t Callee : Program->Graph.Callees[Caller])
      if (Callee != Caller)
        Called.insert(Program->original(Callee));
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

bool Analysis::mayBeRoot(uint32_t Function) const {
  return !Program->Code.Functions[Function].IsLibrary &&
         Program->Graph.Functions[Function].CallsOpenCL;
}

bool Analysis::hasUnreachedCall(uint32_t Function) const {
  return llvm::any_of(
      llvm::enumerate(Program->Code.Functions[Function].Blocks), [&](const auto &Each) {
        return !Known->isReached(Function, Each.index()) && hasWrittenCall(Each.value());
      });
}

llvm::StringRef Analysis::fileOf(uint32_t Function) const {
  return Program->Code.Texts[Program->Code.Functions[Function].Where.File];
}

std::vector<Task> Analysis::nextWave() {
  if (!SetUp.empty() && !std::exchange(HasTried, true))
    return {{fileOf(SetUp.front()), 0, Task::Trial}};
  std::vector<uint32_t> Roots;
  while (Roots.empty() && !Waiting.empty()) {
    Roots = nextRoots();
    if (Wanted)
      Roots = Wanted->chooseRoots(Roots);
  }
  const Task::Purpose For = Roots.empty() ? Task::Unreached : Task::FromEntry;
  if (Roots.empty())
    llvm::copy_if(std::exchange(Candidates, {}), std::back_inserter(Roots), [&](uint32_t Index) {
      return hasUnreachedCall(Index) && (!Wanted || Wanted->has(Index));
    });
  if (Roots.empty())
    return std::exchange(HasDriven, true) ? std::vector<Task>() : lifecycleWave();
  std::ranges::sort(Roots, {}, [&](uint32_t Index) { return std::pair(fileOf(Index), Index); });
  std::vector<Task> Wave;
  Wave.reserve(Roots.size());
  for (const uint32_t Index : Roots)
    Wave.push_back({fileOf(Index), Index, For, Program->Graph.Functions[Index].Weight});
  shareSteps(Wave);
  return Wave;
}

std::vector<Task> Analysis::lifecycleWave() {
  std::vector<Task> Wave;
  size_t Due = 0;
  for (uint32_t Index = 0; Index < Components.size(); ++Index) {
    const std::vector<program::Member> &Members = Components[Index].Members;
    const auto First = llvm::find_if(Members, [&](const program::Member &Each) {
      return Orders.contains(Index) || (Each.IsEntry && Known->isUninformed(Each.Function));
    });
    const auto IsWanted = [&](const program::Member &Each) { return Wanted->has(Each.Function); };
    Due += First != Members.end();
    if (First == Members.end() || (Wanted && llvm::none_of(Members, IsWanted)))
      continue;
    for (Task &New = Wave.emplace_back(fileOf(First->Function), Index, Task::Lifecycle);
         const program::Member &Each : Members)
      New.Weight += Program->Graph.Functions[Each.Function].Weight;
  }
  for (Task &Each : Wave)
    Each.Steps = std::clamp(shareOf(limits::SharedComponentWork, Due), limits::LeastComponentWork,
                            limits::ComponentWork);
  return Wave;
}

void Analysis::runLifecycles(const Task &Driven, Result &Into) const {
  const uint32_t Index = Driven.Subject;
  const program::Component &Of = Components[Index];
  for (const program::Member &Each : Of.Members)
    Into.Read.Functions.insert(Each.Function);
  const Setting Given{*Known, Kernels, Spanning, Into.Read};
  Lifecycles Caller(Of, Given, Driven.Steps, Traced, Into);
  if (!Orders.contains(Index))
    return Caller.explore();
  for (const auto &[Same, Members] : llvm::make_range(Orders.equal_range(Index)))
    Caller.follow(llvm::map_to_vector(Members, [&](uint32_t At) { return &Of.Members[At]; }));
}

void Analysis::shareSteps(std::vector<Task> &Wave) {
  auto Callers = llvm::make_filter_range(
      Wave, [&](const Task &Each) { return !FilesWithCalls.contains(Each.File); });
  HeavyRoots +=
      llvm::count_if(Callers, [](const Task &Each) { return Each.Weight > limits::FewestSteps; });
  for (Task &Each : Callers)
    Each.Steps = std::clamp(shareOf(limits::SharedSteps, HeavyRoots + 1), limits::FewestSteps,
                            limits::Steps);
}

void Analysis::runRoot(const Task &ToDo, const Setting &Given, Result &Into) const {
  const ir::Module &Code = Program->Code;
  const bool FromEntry = ToDo.For == Task::FromEntry;
  OwnFaults Alone(Given);
  const auto Gather = [&](const Root &Done, const Interpreter &By) {
    for (const report::Draft &D : Done.Report.drafts())
      if (std::optional<Finding> New =
              publish(Done.Report, D, Program->Uses, std::bind_front(&OwnFaults::has, &Alone)))
        Into.Findings.push_back(std::move(*New));
    llvm::append_range(Into.Depths, Done.OpenCL.Depths.all());
    for (const ir::Location &Call : By.checked())
      Into.Checked.push_back(Code.position(Call));
  };
  const ir::Function &F = Code.Functions[ToDo.Subject];
  Root R(Given, !FromEntry ? Start::Anywhere : F.IsMain ? Start::Program : Start::Function);
  R.Most = {ToDo.Steps, ToDo.Steps * limits::StepsWithLoops / limits::Steps};
  Interpreter Run(R);
  std::string Trace;
  if (!Traced.empty())
    Run.trace(Traced, Trace);
  FromEntry ? Run.runFromEntry(ToDo.Subject) : Run.runUnreached(ToDo.Subject);
  Gather(R, Run);
  if (FromEntry) {
    Into.Uninformed.push_back(ToDo.Subject);
    llvm::append_range(Into.Uninformed, Run.uninformed());
    llvm::append_range(Into.Repeated, Run.repeated());
    Into.Costs.emplace_back(ToDo.Subject, R.work());
    llvm::append_range(Into.Costs, Run.costs());
  }
  if (!Trace.empty())
    Into.Traces.push_back(Trace);
  for (const auto &[Callback, Registered] : R.OpenCL.Pointers.callbacks())
    if (Program->Graph.Functions[Callback].CallsOpenCL) {
      Root Called(Given, Start::Function);
      Interpreter RunCalled(Called);
      RunCalled.runCallback(Callback, Registered);
      Gather(Called, RunCalled);
    }
  llvm::append_range(Into.Kernels, R.OpenCL.Programs.kernelUses());
  for (const auto &[Kind, Name] : llvm::enumerate(BudgetNames))
    if (R.M.Exceeded.has(static_cast<Budget>(Kind)))
      Into.Budgets.push_back(
          {{ToDo.File.str(), F.Where.Line, F.Where.Column}, Code.Texts[F.Name], Name});
  for (const auto &[Function, Blocks] : Run.reached())
    for (uint32_t Block = 0; Block < Blocks.size(); ++Block)
      if (Blocks[Block] && mayBeRoot(Function))
        Into.Reached.emplace_back(Function, Block);
}

Result Analysis::run(const Task &ToDo) const {
  Result Found;
  if (ToDo.For == Task::Trial) {
    Found.Read.Functions.insert(SetUp.begin(), SetUp.end());
    Found.TooCostly = tooCostly(SetUp, {*Known, Kernels, {}, Found.Read});
    return Found;
  }
  if (ToDo.For == Task::Lifecycle) {
    runLifecycles(ToDo, Found);
    return Found;
  }
  runRoot(ToDo, {*Known, Kernels, Usual, Found.Read}, Found);
  keepDistinct(Found.Checked);
  keepDistinct(Found.Depths);
  keepDistinct(Found.Kernels);
  if (ToDo.For == Task::FromEntry &&
      !llvm::all_of(AfterFailure, std::mem_fn(&EnabledCheck::IsSilent))) {
    Result Second;
    runRoot(ToDo, {*Known, Kernels, AfterFailure, Found.Read, /*SeeksLossesAfterFailure=*/true},
            Second);
    std::ranges::move(Second.Findings, std::back_inserter(Found.Findings));
  }
  return Found;
}

uint64_t Analysis::premises(const Task &ToDo, program::Fingerprints &Prints) const {
  const std::vector<uint64_t> &Names = Prints.Functions.ByIndex;
  std::map<uint64_t, size_t> TooCostly;
  for (const auto &[Function, Cost] : Known->TooCostly)
    TooCostly[Names[Function]] = Cost;
  std::vector<uint64_t> Own;
  switch (ToDo.For) {
  case Task::Trial:
    for (const uint32_t Each : SetUp)
      Own.push_back(Names[Each]);
    break;
  case Task::Unreached:
    for (uint32_t Block = 0; Block < Program->Code.Functions[ToDo.Subject].Blocks.size(); ++Block)
      Own.push_back(Known->isReached(ToDo.Subject, Block));
    [[fallthrough]];
  case Task::FromEntry:
    Own.push_back(Names[ToDo.Subject]);
    break;
  case Task::Lifecycle:
    Own.push_back(Prints.shape(Components[ToDo.Subject]));
    for (const program::Member &Each : Components[ToDo.Subject].Members)
      Own.insert(Own.end(), {Known->isUninformed(Each.Function), Known->isRepeated(Each.Function),
                             Known->costOf(Each.Function)});
    for (const auto &[Same, Members] : llvm::make_range(Orders.equal_range(ToDo.Subject)))
      Own.push_back(Prints.hash(Members));
  }
  return Prints.hash(Prints.common(), TooCostly, ToDo.For, ToDo.Steps, Own);
}

void Analysis::absorb(Result Part) {
  for (const auto &[Function, Block] : Part.Reached)
    Known->markReached(Function, Block);
  for (const uint32_t Function : Part.Uninformed)
    Known->markUninformed(Function);
  keepDistinct(Part.Repeated);
  for (const uint32_t Method : Part.Repeated)
    Known->markRepeated(Method);
  for (const auto &[Function, Cost] : Part.Costs)
    Known->noteCost(Function, Cost);
  Known->TooCostly.insert(Part.TooCostly.begin(), Part.TooCostly.end());
  std::ranges::move(Part.Findings, std::back_inserter(Total.Findings));
  std::ranges::move(Part.Kernels, std::back_inserter(Total.Kernels));
  std::ranges::move(Part.Budgets, std::back_inserter(Total.Budgets));
  std::ranges::move(Part.Depths, std::back_inserter(Total.Depths));
  std::ranges::move(Part.Checked, std::back_inserter(Total.Checked));
  std::ranges::move(Part.Traces, std::back_inserter(Total.Traces));
}

Result Analysis::finish() {
  normalize(Total.Findings);
  keepDistinct(Total.Budgets);
  keepDistinct(Total.Checked);
  keepDistinct(Total.Traces);
  // If any run of a command kept track of its object, that entry sorts first and is the one kept.
  llvm::sort(Total.Depths);
  Total.Depths.erase(std::ranges::unique(Total.Depths, {}, &Depth::Where).begin(),
                     Total.Depths.end());
  // Keeps one entry for each place that creates a kernel and each name that it uses there.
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

Result analyze(const ir::Module &Code, const kernels::Catalog &Kernels,
               llvm::ArrayRef<EnabledCheck> Checks,
               llvm::ArrayRef<std::vector<std::string>> Orders) {
  Analysis Whole(Code, Kernels, Checks);
  for (const std::vector<std::string> &Each : Orders)
    Whole.stateOrder(Each);
  for (std::vector<Task> Wave; !(Wave = Whole.nextWave()).empty();) {
    std::vector<Result> Parts;
    Parts.reserve(Wave.size());
    for (const Task &Each : Wave)
      Parts.push_back(Whole.run(Each));
    for (Result &Each : Parts)
      Whole.absorb(std::move(Each));
  }
  return Whole.finish();
}

} // namespace cllint::interpreter
