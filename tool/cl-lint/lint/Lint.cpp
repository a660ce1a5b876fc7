#include "lint/Lint.h"

#include "common/Paths.h"
#include "lint/Alternatives.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace cllint::tool {
namespace {

class Run {
public:
  Run(const Project &P, const Options &Given) : P(P), Given(Given), Stored(P.Stored) {
    Parsed.parseUsual();
  }

  Outcome check(llvm::ArrayRef<opencl::EnabledCheck> Checks) {
    const Analyser Analyse{P, Given, Checks, Stored};
    Analysed Whole = Analyse(Parsed.program());
    noteDefaultMacros(Whole.Found.Findings, Parsed, P);
    Parsed.parseAlternatives();
    for (const Alternative &Each : Parsed.Others)
      analyseAlternative(Each, Parsed, Analyse, P, Stored, Whole);
    Stored.prune();
    Failures.merge(Whole.Failures);
    Calls.addChecked(Whole.Found.Checked);
    Result.Findings = std::move(Whole.Found.Findings);
    Summary &Seen = Result.Seen;
    Seen.Budgets = std::move(Whole.Found.Budgets);
    Seen.Kernels = std::move(Whole.Found.Kernels);
    Seen.Depths = std::move(Whole.Found.Depths);
    Seen.Traces = std::move(Whole.Found.Traces);
    if (!Given.Trace.empty() && Seen.Traces.empty())
      Seen.Remarks.push_back("there is no trace, since the analysis ran no function '" +
                             Given.Trace + "'; --dump-ir shows the names of those that it has");
    for (const std::vector<std::string> &Each : Whole.Found.UnmatchedOrders)
      Seen.Remarks.push_back("the order [" + llvm::join(Each, ", ") +
                             "] of CallOrders is not used, since no class, struct or file with "
                             "OpenCL objects has all of those functions");
    Seen.Saved = {All.Done.size(),
                  All.count(Unit::Cached),
                  All.count(Unit::ParsedAfterSharedHeaders),
                  Whole.WasCached,
                  Whole.Roots,
                  Whole.RootsRun};
    Seen.PassedOver = P.PassedOver;
    for (const std::string &Each : P.Settings.Shadowed)
      Seen.Remarks.push_back("'" + displayPath(Each) +
                             "' is not read, since a .cl-lint.yaml lies beside it");

    std::set<std::string> Paths(Calls.files().begin(), Calls.files().end());
    for (const SourceFile &File : P.Files)
      Paths.insert(File.Path);
    for (const std::string &Path : Paths)
      account(Path);
    std::ranges::sort(Seen.Partial, [](const Summary::Problem &A, const Summary::Problem &B) {
      return std::tie(B.UncheckedCalls, A.File) < std::tie(A.UncheckedCalls, B.File);
    });
    listFailures();
    Seen.Missing = Lacking.ranked();
    Result.Reach.Errors = Parsed.Errors;
    Result.Reach.Read = Calls.read();
    Result.Reach.Kernels = std::move(Whole.Read);
    return std::move(Result);
  }

  Summary dump(llvm::raw_ostream &Out) {
    ir::dump(link(Parsed.program(), Stored), Out);
    listFailures();
    return std::move(Result.Seen);
  }

private:
  void account(const std::string &Path) {
    const SourceFile *File = P.find(Path);
    const auto Failure = Failures.find(Path);
    Account Own =
        Calls.account(Path, Failure == Failures.end() ? llvm::StringRef() : Failure->second);
    Summary &Seen = Result.Seen;
    Seen.CallsChecked += Own.Checked;
    if (P.Settings.excludes(Path)) {
      Seen.Excluded += File && File->Kind != FileKind::Fragment && P.covers(Path);
      return;
    }
    Seen.CallsUnchecked += Own.Lost.size();
    if (const std::optional<size_t> Main = Calls.readerOf(Path))
      Lacking.add(All.Done.at(*Main).Met.Missing, Own.Lost.size(), Own.Checked);
    Seen.ExtensionCalls += Own.Extensions;
    llvm::append_range(Result.Gaps, findGaps(Own.Lost));
    if (!Own.Doubtful.empty())
      Result.Reach.Doubtful[Path] = std::move(Own.Doubtful);

    const auto Unit = File ? All.Done.find(File - P.Files.data()) : All.Done.end();
    if (Failure != Failures.end() && !mayFail(Path))
      return;
    if (!Own.Lost.empty())
      Seen.Partial.push_back(
          {Path,
           llvm::formatv("{0} of {1} OpenCL calls not checked, the first at line {2}: {3}",
                         Own.Lost.size(), Own.Lost.size() + Own.Checked,
                         Own.Lost.front().Where.Line, Own.Lost.front().reason()),
           Own.Lost.size()});
    else if (Unit != All.Done.end() && !Unit->second.Met.isClean())
      Seen.Partial.push_back({Path, firstProblem(Unit->second.Met)});
    else if (!File || File->Is == SourceFile::Context)
      return;
    else if (Unit != All.Done.end() || Own.Checked || Calls.hasMetCallIn(Path))
      ++Seen.Full;
    else if (!File->isHeader())
      ++Seen.Unrelated;
  }

  /// A file in a dialect that was only found has its calls reported as unchecked code.
  bool mayFail(const std::string &Path) const {
    const SourceFile *File = P.find(Path);
    return File && File->Is != SourceFile::Named && dialectOfFile(Path) != Dialect::None &&
           File->Refusal.empty();
  }

  void listFailures() {
    for (const auto &[Path, Cause] : Failures)
      if (P.Settings.excludes(Path))
        Result.Seen.Remarks.push_back("the helpers in '" + displayPath(Path) +
                                      "', which is excluded, are not followed: " + Cause);
      else if (!mayFail(Path))
        Result.Seen.Failed.push_back({Path, Cause});
  }

  const Project &P;
  const Options &Given;
  Cache Stored;
  Parses Parsed{P, Given, Stored};
  const Units &All = Parsed.All;
  Ledger &Calls = Parsed.Calls;
  std::map<std::string, std::string> &Failures = Parsed.Failures;
  MissingHeaders Lacking;
  Outcome Result;
};

} // namespace

Outcome lint(const Project &P, const Options &Given, llvm::ArrayRef<opencl::EnabledCheck> Checks) {
  return Run(P, Given).check(Checks);
}

Summary dumpProgram(const Project &P, const Options &Given, llvm::raw_ostream &Out) {
  return Run(P, Given).dump(Out);
}

llvm::Error fillShard(const Project &P, const Options &Given, llvm::raw_ostream &Log) {
  Cache Stored = P.Stored;
  // Neighbours stay together, since they have the most headers in common.
  const Parses Whole(P, Given, Stored);
  const std::vector<size_t> &Files = Whole.Relevant;
  const auto [Index, Count] = *Given.Shard;
  const size_t Start = Files.size() * (Index - 1) / Count, End = Files.size() * Index / Count;
  Units Part;
  parseFiles(llvm::ArrayRef(Files).slice(Start, End - Start), Whole.Usual, P, Given, Stored, Part);
  Stored.prune();
  const size_t Cached = Part.count(Unit::Cached);
  Log << "cl-lint: shard " << Index << '/' << Count << " has " << End - Start << " of "
      << Files.size() << " files: " << Part.Done.size() - Cached << " parsed, " << Cached
      << " from the cache, " << Part.Failures.size() << " left to the last run\n";
  return Part.Unstored ? failure("cannot write to the cache") : llvm::Error::success();
}

} // namespace cllint::tool
