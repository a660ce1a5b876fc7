#include "Lint.h"

#include "frontend/device/Kernels.h"
#include "input/Encoding.h"
#include "input/Relevance.h"
#include "ir/Link.h"
#include "parse/Parse.h"
#include "llvm/ADT/STLExtras.h"
#include <map>
#include <set>

namespace cllint::tool {
namespace {

bool hasCall(const ir::Module &M,
             llvm::function_ref<bool(const ir::Function &, const ir::Instruction &)> Test) {
  for (const ir::Function &F : M.Functions)
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Code)
        if (I.Does == ir::Opcode::Api && Test(F, I))
          return true;
  return false;
}

class Run {
public:
  Run(const Project &P, const Options &Given) : P(P), Given(Given), Planner(P, Given) {}

  Outcome run(llvm::ArrayRef<engine::EnabledCheck> Checks) {
    for (const SourceFile &File : P.Files)
      if (!File.Refusal.empty())
        Failures[File.Path] = File.Refusal;
    parseAll(relevantFiles(P));
    parseAll(uncoveredHeaders());
    const ir::Module Program = link();
    Outcome Result;
    if (Given.DumpIR) {
      ir::dump(Program, llvm::outs());
    } else {
      engine::Result Found = analyze(Program, Checks);
      Result.Findings = std::move(Found.Findings);
      Result.Seen.Budgets = std::move(Found.Budgets);
      Result.Seen.Kernels = std::move(Found.Kernels);
    }
    for (size_t Index = 0; Index < P.Files.size(); ++Index)
      account(Index, Result.Seen);
    for (const auto &[File, Cause] : Failures)
      Result.Seen.Failed.push_back({File, Cause});
    std::ranges::sort(Result.Seen.Partial, {}, [](const Summary::Problem &Each) {
      return std::pair(-static_cast<ptrdiff_t>(Each.UnseenCalls), Each.File);
    });
    for (const auto &[File, Places] : SeenCalls)
      Result.Seen.CallsSeen += Places.size();
    Result.Seen.SawCall = SawCall;
    Result.Seen.Excluded = P.Excluded;
    return Result;
  }

private:
  /// Gives a task's result, or records why its file could not be analysed.
  template <typename T>
  std::optional<T> unpack(llvm::StringRef File, llvm::Expected<std::string> Bytes) {
    std::optional<T> Result = Bytes ? ir::deserialize<T>(*Bytes) : std::nullopt;
    if (!Result)
      Failures.try_emplace(File.str(), Bytes ? "the analysis gave a damaged result"
                                             : toString(Bytes.takeError()));
    return Result;
  }

  void parseAll(const std::vector<size_t> &Files) {
    Progress Shown("parsing", Files.size());
    runTasks(
        Files.size(), Given.Limits,
        [&](size_t At) { return ir::serialize(parse(Planner.plan(Files[At]), P)); },
        [&](size_t At, llvm::Expected<std::string> Bytes) {
          if (std::optional<Parsed> Result =
                  unpack<Parsed>(P.Files[Files[At]].Path, std::move(Bytes)))
            record(Files[At], std::move(*Result));
          Shown.advance();
        });
  }

  void record(size_t Index, Parsed Result) {
    const SourceFile &File = P.Files[Index];
    const ir::Module &M = Result.Module;
    if (!Result.Misfit.empty())
      Failures[File.Path] = Result.Misfit;
    const bool Calls =
        hasCall(M, [](const ir::Function &F, const ir::Instruction &) { return !F.IsLibrary; });
    // A file that was asked for by name, does not compile and yields no call was not analysed.
    if (Result.Failed ||
        (File.IsExplicit && !Calls && M.Seen.empty() && !Result.FirstError.empty()))
      Failures[File.Path] = compileProblem(Result);
    if (Result.Failed)
      return;
    SawCall |= Calls;
    for (const ir::Location &Each : M.Seen)
      if (Each.File)
        SeenCalls[M.Texts[Each.File]].emplace(Each.Line, Each.Column);
    Results[Index] = std::move(Result);
  }

  static std::string compileProblem(const Parsed &Result) {
    if (!Result.MissingHeader.empty() && !Result.Failed)
      return "'" + Result.MissingHeader +
             "' was not found; generate or install it, or give its folder with -I after --";
    return Result.FirstError +
           (Result.Failed ? "" : "; check the compiler flags, given with -p or after --");
  }

  std::vector<const Scan::Call *> unseenCalls(const SourceFile &File) const {
    std::vector<const Scan::Call *> Unseen;
    const auto Seen = SeenCalls.find(File.Path);
    const auto IsSeen = [&](uint32_t Line) {
      const auto Next = Seen->second.lower_bound({Line, 0});
      return Next != Seen->second.end() && Next->first == Line;
    };
    for (const Scan::Call &Each : File.Text.Calls)
      if (Seen == SeenCalls.end() || !IsSeen(Each.Line))
        Unseen.push_back(&Each);
    // A macro that nothing expands is no code.
    llvm::erase_if(Unseen, [](const Scan::Call *Each) { return Each->InMacro; });
    return Unseen;
  }

  /// The headers with calls of which no source file has shown any.
  std::vector<size_t> uncoveredHeaders() const {
    std::vector<size_t> Found;
    for (const auto &[Index, File] : llvm::enumerate(P.Files))
      if (!Results.contains(Index) && !Failures.contains(File.Path) &&
          !SeenCalls.contains(File.Path) &&
          (!unseenCalls(File).empty() ||
           (!File.IsIncluded && File.Text.UsesBindings && !File.Text.IsBindings)))
        Found.push_back(Index);
    return Found;
  }

  ir::Module link() {
    std::vector<ir::Module> Modules;
    Modules.reserve(Results.size());
    for (auto &[Index, Result] : Results)
      Modules.push_back(std::move(Result.Module));
    return ir::link(std::move(Modules));
  }

  engine::Result analyze(const ir::Module &Program, llvm::ArrayRef<engine::EnabledCheck> Checks) {
    const bool MakesKernels = hasCall(Program, [](const ir::Function &, const ir::Instruction &I) {
      return I.find(api::Role::KernelName);
    });
    const kernels::Catalog Kernels(Program, frontend::parseKernels,
                                   MakesKernels ? P.kernelFiles()
                                                : kernels::Files(textFileSystem()),
                                   P.Settings.Kernels.Options);
    Kernels.prepare();
    engine::Analysis Whole(Program, Kernels, Checks);
    for (std::vector<engine::Batch> Wave; !(Wave = Whole.nextWave()).empty();) {
      Progress Shown("analysing", Wave.size());
      std::vector<engine::Result> Parts;
      runTasks(
          Wave.size(), Given.Limits, [&](size_t At) { return ir::serialize(Whole.run(Wave[At])); },
          [&](size_t At, llvm::Expected<std::string> Bytes) {
            if (auto Part = unpack<engine::Result>(Wave[At].File, std::move(Bytes)))
              Parts.push_back(std::move(*Part));
            Shown.advance();
          });
      for (engine::Result &Each : Parts)
        Whole.absorb(std::move(Each));
    }
    return Whole.finish();
  }

  void account(size_t Index, Summary &Into) const {
    const SourceFile &File = P.Files[Index];
    const std::vector<const Scan::Call *> Unseen = unseenCalls(File);
    Into.CallsUnseen += Unseen.size();
    const auto Result = Results.find(Index);
    const bool Parsed = Result != Results.end();
    if (Failures.contains(File.Path))
      return;
    std::string Cause;
    if (Parsed && (!Result->second.FirstError.empty() || !Result->second.MissingHeader.empty()))
      Cause = compileProblem(Result->second);
    if (!Unseen.empty()) {
      const Scan::Call &First = *Unseen.front();
      if (Cause.empty())
        Cause = First.Guards.empty()
                    ? "it is under an #if that is off, or Clang could not parse it"
                    : "it needs " + First.Guards.back() + "; define that with -D after --";
      Cause = std::to_string(Unseen.size()) + " of " + std::to_string(File.Text.Calls.size()) +
              " OpenCL calls unseen, the first at line " + std::to_string(First.Line) + ": " +
              Cause;
    }
    if (!Cause.empty())
      Into.Partial.push_back({File.Path, Cause, Unseen.size()});
    else if (Parsed || SeenCalls.contains(File.Path))
      ++Into.Full;
    else if (File.Kind != FileKind::Header)
      ++Into.Unrelated;
  }

  const Project &P;
  const Options &Given;
  const JobPlanner Planner;
  std::map<size_t, Parsed> Results;
  std::map<std::string, std::string> Failures;
  /// By file, the line and column of each call that was lowered.
  std::map<std::string, std::set<std::pair<uint32_t, uint32_t>>> SeenCalls;
  bool SawCall = false;
};

} // namespace

Outcome lint(const Project &P, const Options &Given, llvm::ArrayRef<engine::EnabledCheck> Checks) {
  return Run(P, Given).run(Checks);
}

} // namespace cllint::tool
