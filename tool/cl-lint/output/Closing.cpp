#include "output/Closing.h"

#include "common/Paths.h"
#include "options/Checks.h"
#include "output/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"
#include <map>

namespace cllint::tool {
namespace {

constexpr size_t MostListed = 3;
/// With this many findings, a project is better off with a baseline than with mending them first.
constexpr size_t ManyFindings = 20;

std::string placeOf(const Position &At) {
  return printable(displayPath(At.File)) + ':' + std::to_string(At.Line);
}

void printBudgets(llvm::ArrayRef<interpreter::BudgetHit> Hits, llvm::raw_ostream &Out,
                  bool Verbose) {
  std::map<llvm::StringRef, size_t> ByKind;
  for (const interpreter::BudgetHit &Hit : Hits) {
    ++ByKind[Hit.Budget];
    if (Verbose)
      Out << "cl-lint: budget hit: " << placeOf(Hit.Where) << ": " << Hit.Budget << " in '"
          << printable(Hit.Function) << "'\n";
  }
  if (ByKind.empty())
    return;
  Out << "cl-lint: budgets hit, so some facts became unknown: ";
  llvm::ListSeparator Comma;
  for (const auto &[Kind, Count] : ByKind)
    Out << Comma << Kind << " in " << counted(Count, "function");
  Out << '\n';
}

void printMissing(llvm::ArrayRef<MissingHeader> Headers, llvm::raw_ostream &Out) {
  if (Headers.empty())
    return;
  Out << "cl-lint: headers not found, with the OpenCL calls in the files that lack them: ";
  llvm::ListSeparator Comma;
  for (const MissingHeader &Each : Headers)
    Out << Comma << printable(Each.Name) << " (" << Each.Calls
        << (Each.Unchecked ? ", " + std::to_string(Each.Unchecked) + " not checked)" : ")");
  Out << '\n';
}

void printKernels(llvm::ArrayRef<opencl::KernelUse> Kernels, llvm::raw_ostream &Out, bool Verbose) {
  size_t Unresolved = 0;
  for (const opencl::KernelUse &Each : Kernels) {
    Unresolved += Each.Is != opencl::KernelUse::Resolved;
    if (Verbose && Each.Is != opencl::KernelUse::Resolved)
      Out << "cl-lint: kernel not resolved: " << placeOf(Each.Where) << ": "
          << printable(whyUnresolved(Each)) << '\n';
  }
  const auto Binaries =
      std::ranges::count(Kernels, opencl::KernelUse::FromBinary, &opencl::KernelUse::Is);
  if (!Kernels.empty())
    Out << "cl-lint: " << counted(Kernels.size() - Unresolved, "kernel")
        << " resolved to a source, " << Unresolved << " not"
        << (Binaries ? " (" + std::to_string(Binaries) + " from a binary)\n" : "\n");
}

void printDepths(const Summary &Seen, llvm::raw_ostream &Out, bool Verbose) {
  struct Words {
    const char *Noun, *Known, *Lost;
  };
  constexpr Words Kinds[] = {{"unmaps", "matched to their map", "unmap not matched"},
                             {"transfers", "with a known buffer", "buffer not known"},
                             {"launches", "checked against their kernel", "kernel not known"}};
  for (const opencl::Depth &Each : Seen.Depths)
    if (Verbose && !Each.Loss.empty())
      Out << "cl-lint: " << Kinds[Each.Of].Lost << ": " << placeOf(Each.Where) << ": lost at "
          << placeOf(Each.LostAt) << ": " << printable(Each.Loss) << '\n';
  std::vector<std::string> Parts;
  for (const auto &[Index, Kind] : llvm::enumerate(Kinds))
    if (const auto [Known, All] = Seen.depth(static_cast<opencl::Depth::Command>(Index)); All)
      Parts.push_back(std::to_string(Known) + " of " + std::to_string(All) + " " + Kind.Noun + " " +
                      Kind.Known);
  if (!Parts.empty())
    Out << "cl-lint: " << llvm::join(Parts, ", ") << '\n';
}

} // namespace

std::string headline(const Summary &Seen) {
  std::string Line;
  llvm::raw_string_ostream Out(Line);
  Out << counted(Seen.Findings, "finding");
  std::vector<std::string> Others;
  for (const auto &[Count, Fate] : {std::pair(Seen.Suppressed, " suppressed"),
                                    {Seen.InBaseline, " in the baseline"},
                                    {Seen.InRevision, " in the revision too"},
                                    {Seen.Fixed, " fixed"}})
    if (Count)
      Others.push_back(std::to_string(Count) + Fate);
  if (!Others.empty())
    Out << " (and " << llvm::join(Others, ", ") << ')';
  Out << "; " << counted(Seen.Full, "file") << " analysed fully, " << Seen.Partial.size()
      << " partly, " << Seen.Failed.size() << " not at all";
  if (Seen.Unrelated)
    Out << ", " << Seen.Unrelated << " unrelated to OpenCL";
  if (Seen.Excluded)
    Out << ", " << Seen.Excluded << " excluded";
  if (Seen.CallsChecked + Seen.CallsUnchecked)
    Out << "; " << Seen.CallsChecked << " of "
        << counted(Seen.CallsChecked + Seen.CallsUnchecked, "OpenCL call") << " checked";
  if (Seen.ExtensionCalls)
    Out << "; " << counted(Seen.ExtensionCalls, "call") << " to extensions that are not modelled";
  return Line;
}

void printFailures(const Summary &Seen, llvm::raw_ostream &Out) {
  for (const Summary::Problem &Each : Seen.Failed)
    llvm::WithColor::error(Out, "cl-lint")
        << printable("cannot analyse '" + displayPath(Each.File) + "': " + Each.Cause) << '\n';
}

void printSavings(const Summary &Seen, llvm::raw_ostream &Out) {
  Out << "cl-lint: " << counted(Seen.Saved.Files, "file") << ": " << Seen.Saved.Cached
      << " from the cache, " << Seen.Saved.Shared
      << " parsed after shared headers; the analysis was ";
  if (Seen.Saved.AnalysisCached)
    Out << "in the cache\n";
  else
    Out << "run for " << Seen.Saved.RootsRun << " of " << counted(Seen.Saved.Roots, "entry point")
        << '\n';
}

static void printSummary(const Summary &Seen, llvm::raw_ostream &Out, bool Verbose) {
  const size_t Listed = Verbose ? Seen.Partial.size() : std::min(Seen.Partial.size(), MostListed);
  for (const Summary::Problem &Each : llvm::ArrayRef(Seen.Partial).take_front(Listed))
    Out << "cl-lint: partly analysed: " << printable(displayPath(Each.File) + ": " + Each.Cause)
        << '\n';
  if (Listed < Seen.Partial.size())
    Out << "cl-lint: partly analysed: " << Seen.Partial.size() - Listed
        << " more; --verbose lists them\n";
  printMissing(Seen.Missing, Out);
  printFailures(Seen, Out);
  for (const std::string &Each : Seen.PassedOver)
    if (Verbose)
      Out << "cl-lint: hidden or made by a build, so searched only for tracked files: "
          << printable(displayPath(Each)) << '\n';
  printBudgets(Seen.Budgets, Out, Verbose);
  printKernels(Seen.Kernels, Out, Verbose);
  printDepths(Seen, Out, Verbose);
  for (const Identity &Each : Seen.staleEntries())
    Out << "cl-lint: no longer found, so it can leave the baseline: "
        << printable(Each.File + (Each.Function.empty() ? ": " : ": in '" + Each.Function + "': ") +
                     Each.Message + " [" + Each.Check)
        << "]\n";
  for (const std::string &Each : Seen.Remarks)
    Out << "cl-lint: " << printable(Each) << '\n';
  Out << "cl-lint: " << headline(Seen) << '\n';
}

/// Empty if there is nothing to do. What is not checked comes before what is found.
static std::string nextStep(const Report &All, const Options &Given) {
  const auto Lacking = llvm::find_if(All.Seen.Missing, std::mem_fn(&MissingHeader::Unchecked));
  const size_t Fixable =
      llvm::count_if(All.Findings, [](const Reported &Each) { return Each.What.Fix.has_value(); });
  if (All.Findings.empty())
    return "";
  if (Lacking != All.Seen.Missing.end())
    return "generate or install '" + Lacking->Name + "', or give its folder with -I after --; " +
           counted(Lacking->Unchecked, "unchecked call") + " may need it";
  if (All.Findings.size() >= ManyFindings && Given.Baseline.empty() && Given.Diff.empty())
    return "to see only new findings from now on, accept these with --write-baseline=FILE";
  if (Fixable && !Given.Fix)
    return "--fix can correct " + counted(Fixable, "finding");
  const std::string &First = All.Findings.front().What.Check;
  return pageOf(First).empty() ? "" : "--explain=" + First + " says why, and how to correct it";
}

void printStatistics(const Report &All, llvm::raw_ostream &Out) {
  std::map<llvm::StringRef, size_t> ByCheck;
  for (const Reported &Each : All.Findings)
    ++ByCheck[Each.What.Check];
  std::vector<std::pair<llvm::StringRef, size_t>> Rows(ByCheck.begin(), ByCheck.end());
  llvm::sort(Rows, [](const auto &A, const auto &B) {
    return std::tie(B.second, A.first) < std::tie(A.second, B.first);
  });
  for (const auto &[Check, Count] : Rows)
    Out << llvm::formatv("{0,7}  {1}\n", Count, Check);
}

void printClosing(const Report &All, const Options &Given, llvm::raw_ostream &Out) {
  const Summary &Seen = All.Seen;
  if (Given.Quiet)
    printFailures(Seen, Out);
  else
    printSummary(Seen, Out, Given.Verbose);
  if (!Seen.CallsChecked && Seen.CallsUnchecked)
    llvm::WithColor::error(Out, "cl-lint") << "there are OpenCL calls, but none could be checked\n";
  else if (!Seen.CallsChecked)
    Out << "cl-lint: no OpenCL call was seen, so nothing was checked\n";
  if (const std::string Next = Given.Quiet ? "" : nextStep(All, Given); !Next.empty())
    Out << "cl-lint: next: " << printable(Next) << '\n';
}

} // namespace cllint::tool
