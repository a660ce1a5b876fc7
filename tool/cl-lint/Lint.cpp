#include "Lint.h"

#include "Analysing.h"
#include "input/Relevance.h"
#include "output/Sources.h"
#include "llvm/ADT/STLExtras.h"
#include <map>
#include <set>

namespace cllint::tool {
namespace {

class Run {
public:
  Run(const Project &P, const Options &Given) : P(P), Given(Given), Stored(P.Stored) {}

  Outcome run(llvm::ArrayRef<engine::EnabledCheck> Checks) {
    for (const SourceFile &File : P.Files)
      if (!File.Refusal.empty())
        Failures[File.Path] = File.Refusal;
    parseAll(relevantFiles(P));
    parseAll(uncoveredHeaders());
    Outcome Result;
    if (Given.DumpIR) {
      ir::dump(link(All, Stored), llvm::outs());
    } else {
      Analysed Whole = analyse(All, P, Given, Checks, Stored);
      Failures.merge(Whole.Failures);
      Result.Findings = std::move(Whole.Found.Findings);
      Result.Seen.Budgets = std::move(Whole.Found.Budgets);
      Result.Seen.Kernels = std::move(Whole.Found.Kernels);
      Result.Seen.Saved = {All.Done.size(), All.Cached, All.Shared, Whole.WasCached};
    }
    Stored.prune();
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
  void parseAll(const std::vector<size_t> &Files) {
    parseFiles(Files, P, Given, Stored, All);
    for (const auto &[Index, Cause] : std::exchange(All.Failures, {}))
      Failures.try_emplace(P.Files[Index].Path, Cause);
    for (const size_t Index : Files)
      if (const auto Found = All.Done.find(Index);
          Found != All.Done.end() && !record(P.Files[Index], Found->second))
        All.Done.erase(Found);
  }

  /// False if there is nothing to analyse.
  bool record(const SourceFile &File, const Unit &Result) {
    const Problems &Met = Result.Met;
    if (!Met.Misfit.empty())
      Failures[File.Path] = Met.Misfit;
    // A file that was asked for by name, does not compile and yields no call was not analysed.
    if (Met.Failed ||
        (File.IsExplicit && !Result.HasCall && Result.Seen.empty() && !Met.FirstError.empty()))
      Failures[File.Path] = compileProblem(Met);
    if (Met.Failed)
      return false;
    SawCall |= Result.HasCall;
    for (const Position &Each : Result.Seen)
      if (!Each.File.empty())
        SeenCalls[Each.File].emplace(Each.Line, Each.Column);
    return true;
  }

  static std::string compileProblem(const Problems &Met) {
    if (!Met.MissingHeader.empty() && !Met.Failed)
      return "'" + Met.MissingHeader +
             "' was not found; generate or install it, or give its folder with -I after --";
    const Position &At = Met.ErrorAt;
    return (At.Line ? displayPath(At.File) + ":" + std::to_string(At.Line) + ": " : "") +
           Met.FirstError +
           (Met.Failed ? "" : "; check the compiler flags, given with -p or after --");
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
      if (!All.Done.contains(Index) && !Failures.contains(File.Path) &&
          !SeenCalls.contains(File.Path) &&
          (!unseenCalls(File).empty() ||
           (!File.IsIncluded && File.Text.UsesBindings && !File.Text.IsBindings)))
        Found.push_back(Index);
    return Found;
  }

  void account(size_t Index, Summary &Into) const {
    const SourceFile &File = P.Files[Index];
    const std::vector<const Scan::Call *> Unseen = unseenCalls(File);
    Into.CallsUnseen += Unseen.size();
    const auto Result = All.Done.find(Index);
    const bool Parsed = Result != All.Done.end();
    if (Failures.contains(File.Path))
      return;
    std::string Cause;
    if (Parsed &&
        (!Result->second.Met.FirstError.empty() || !Result->second.Met.MissingHeader.empty()))
      Cause = compileProblem(Result->second.Met);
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
  Cache Stored;
  Units All;
  std::map<std::string, std::string> Failures;
  /// By file, the line and column of each call that was lowered.
  std::map<std::string, std::set<std::pair<uint32_t, uint32_t>>> SeenCalls;
  bool SawCall = false;
};

} // namespace

Outcome lint(const Project &P, const Options &Given, llvm::ArrayRef<engine::EnabledCheck> Checks) {
  return Run(P, Given).run(Checks);
}

llvm::Error fillShard(const Project &P, const Options &Given, llvm::raw_ostream &Log) {
  Cache Stored = P.Stored;
  // Neighbours stay together, since they have the most headers in common.
  const std::vector<size_t> Files = relevantFiles(P);
  const auto [Index, Count] = *Given.Shard;
  const size_t Start = Files.size() * (Index - 1) / Count, End = Files.size() * Index / Count;
  Units Part;
  parseFiles(llvm::ArrayRef(Files).slice(Start, End - Start), P, Given, Stored, Part);
  Stored.prune();
  Log << "cl-lint: shard " << Index << '/' << Count << " has " << End - Start << " of "
      << Files.size() << " files: " << Part.Done.size() - Part.Cached << " parsed, " << Part.Cached
      << " from the cache, " << Part.Failures.size() << " left to the last run\n";
  return Part.Unstored ? failure("cannot write to the cache") : llvm::Error::success();
}

} // namespace cllint::tool
