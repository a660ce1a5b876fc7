#include "output/Summary.h"

#include "output/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"
#include <map>

namespace cllint::tool {
namespace {

constexpr size_t MostListed = 10;
constexpr llvm::StringRef ClearLine = "\r\033[K";

std::string counted(size_t Count, llvm::StringRef Noun) {
  return std::to_string(Count) + " " + Noun.str() + (Count == 1 ? "" : "s");
}

void printBudgets(llvm::ArrayRef<engine::BudgetHit> Hits, llvm::raw_ostream &Out, bool Verbose) {
  std::map<llvm::StringRef, size_t> ByKind;
  for (const engine::BudgetHit &Hit : Hits) {
    ++ByKind[Hit.Budget];
    if (Verbose)
      Out << "cl-lint: budget hit: " << printable(displayPath(Hit.Where.File)) << ':'
          << Hit.Where.Line << ": " << Hit.Budget << " in '" << printable(Hit.Function) << "'\n";
  }
  if (ByKind.empty())
    return;
  Out << "cl-lint: budgets hit, so some facts became unknown: ";
  llvm::ListSeparator Comma;
  for (const auto &[Kind, Count] : ByKind)
    Out << Comma << Kind << " in " << counted(Count, "function");
  Out << '\n';
}

void printKernels(llvm::ArrayRef<engine::KernelUse> Kernels, llvm::raw_ostream &Out, bool Verbose) {
  size_t Unresolved = 0;
  for (const engine::KernelUse &Each : Kernels) {
    Unresolved += !Each.IsResolved;
    if (Verbose && !Each.IsResolved)
      Out << "cl-lint: kernel not resolved: " << printable(displayPath(Each.Where.File)) << ':'
          << Each.Where.Line << ": "
          << (Each.Name.empty()
                  ? "its name is not known"
                  : "no source of '" + printable(Each.Name) + "' was found that parses")
          << '\n';
  }
  if (!Kernels.empty())
    Out << "cl-lint: " << counted(Kernels.size() - Unresolved, "kernel")
        << " resolved to a source, " << Unresolved << " not\n";
}

} // namespace

void Summary::printSavings(llvm::raw_ostream &Out) const {
  Out << "cl-lint: " << counted(Saved.Files, "file") << ": " << Saved.Cached << " from the cache, "
      << Saved.Shared << " parsed after shared headers; the analysis was "
      << (Saved.AnalysisCached ? "in the cache\n" : "run\n");
}

void Summary::print(llvm::raw_ostream &Out, bool Verbose) const {
  const size_t Listed = Verbose ? Partial.size() : std::min(Partial.size(), MostListed);
  for (const Problem &Each : llvm::ArrayRef(Partial).take_front(Listed))
    Out << "cl-lint: partly analysed: " << printable(displayPath(Each.File) + ": " + Each.Cause)
        << '\n';
  if (Listed < Partial.size())
    Out << "cl-lint: partly analysed: " << Partial.size() - Listed
        << " more; --verbose lists them\n";
  for (const Problem &Each : Failed)
    llvm::WithColor::error(Out, "cl-lint")
        << printable("cannot analyse '" + displayPath(Each.File) + "': " + Each.Cause) << '\n';
  printBudgets(Budgets, Out, Verbose);
  printKernels(Kernels, Out, Verbose);
  for (const Identity &Each : Stale)
    Out << "cl-lint: no longer found, so it can leave the baseline: "
        << printable(Each.File + ": in '" + Each.Function + "': " + Each.Message + " [" +
                     Each.Check)
        << "]\n";
  for (const std::string &Each : Remarks)
    Out << "cl-lint: " << Each << '\n';

  Out << "cl-lint: " << counted(Findings, "finding");
  std::vector<std::string> Others;
  for (const auto &[Count, Fate] : {std::pair(Suppressed, " suppressed"),
                                    {InBaseline, " in the baseline"},
                                    {InRevision, " in the revision too"},
                                    {Fixed, " fixed"}})
    if (Count)
      Others.push_back(std::to_string(Count) + Fate);
  if (!Others.empty())
    Out << " (and " << llvm::join(Others, ", ") << ')';
  Out << "; " << counted(Full, "file") << " analysed fully, " << Partial.size() << " partly, "
      << Failed.size() << " not at all";
  if (Unrelated)
    Out << ", " << Unrelated << " unrelated to OpenCL";
  if (Excluded)
    Out << ", " << Excluded << " excluded";
  if (CallsSeen + CallsUnseen)
    Out << "; " << CallsSeen << " of " << counted(CallsSeen + CallsUnseen, "OpenCL call")
        << " seen";
  Out << '\n';
  if (!SawCall)
    Out << "cl-lint: no OpenCL call was seen, so nothing was checked\n";
}

void Progress::show() const {
  if (llvm::errs().is_displayed())
    llvm::errs() << ClearLine << "cl-lint: " << Doing << ' ' << Done << '/' << Total;
}

Progress::~Progress() {
  if (llvm::errs().is_displayed())
    llvm::errs() << ClearLine;
}

} // namespace cllint::tool
