#include "output/Summary.h"

#include "common/Choices.h"
#include "common/Paths.h"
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

std::string placeOf(const Position &At) {
  return printable(displayPath(At.File)) + ':' + std::to_string(At.Line);
}

void printBudgets(llvm::ArrayRef<engine::BudgetHit> Hits, llvm::raw_ostream &Out, bool Verbose) {
  std::map<llvm::StringRef, size_t> ByKind;
  for (const engine::BudgetHit &Hit : Hits) {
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

void printKernels(llvm::ArrayRef<engine::KernelUse> Kernels, llvm::raw_ostream &Out, bool Verbose) {
  size_t Unresolved = 0;
  for (const engine::KernelUse &Each : Kernels) {
    Unresolved += !Each.IsResolved;
    if (Verbose && !Each.IsResolved)
      Out << "cl-lint: kernel not resolved: " << placeOf(Each.Where) << ": "
          << (Each.Name.empty()
                  ? "its name is not known"
                  : "no source of '" + printable(Each.Name) + "' was found that parses")
          << '\n';
  }
  if (!Kernels.empty())
    Out << "cl-lint: " << counted(Kernels.size() - Unresolved, "kernel")
        << " resolved to a source, " << Unresolved << " not\n";
}

void printDepths(const Summary &Seen, llvm::raw_ostream &Out, bool Verbose) {
  struct Words {
    const char *Noun, *Known, *Lost;
  };
  constexpr Words Kinds[] = {{"unmaps", "matched to their map", "unmap not matched"},
                             {"transfers", "with a known buffer", "buffer not known"},
                             {"launches", "held against their kernel", "kernel not known"}};
  for (const engine::Depth &Each : Seen.Depths)
    if (Verbose && !Each.Loss.empty())
      Out << "cl-lint: " << Kinds[Each.Of].Lost << ": " << placeOf(Each.Where) << ": lost at "
          << placeOf(Each.LostAt) << ": " << printable(Each.Loss) << '\n';
  std::vector<std::string> Parts;
  for (const auto &[Index, Kind] : llvm::enumerate(Kinds))
    if (const auto [Known, All] = Seen.depth(static_cast<engine::Depth::Command>(Index)); All)
      Parts.push_back(std::to_string(Known) + " of " + std::to_string(All) + " " + Kind.Noun + " " +
                      Kind.Known);
  if (!Parts.empty())
    Out << "cl-lint: " << llvm::join(Parts, ", ") << '\n';
}

} // namespace

std::pair<size_t, size_t> Summary::depth(engine::Depth::Command Of) const {
  return {
      llvm::count_if(Depths, [&](const auto &Each) { return Each.Of == Of && Each.Loss.empty(); }),
      std::ranges::count(Depths, Of, &engine::Depth::Of)};
}

std::vector<Identity> Summary::staleEntries() const {
  std::vector<Identity> Entries;
  for (auto Each = Stale.begin(); Each != Stale.end();) {
    const auto Next = std::find_if(Each + 1, Stale.end(), [&](const Identity &Other) {
      return Other.Check != UncheckedCode || Other != *Each;
    });
    Entries.push_back(*Each);
    if (Each->Check == UncheckedCode)
      Entries.back().Message = counted(Next - Each, "unchecked call") + " (" + Each->Code + ")";
    Each = Next;
  }
  return Entries;
}

void Summary::printFailures(llvm::raw_ostream &Out) const {
  for (const Problem &Each : Failed)
    llvm::WithColor::error(Out, "cl-lint")
        << printable("cannot analyse '" + displayPath(Each.File) + "': " + Each.Cause) << '\n';
}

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
  printFailures(Out);
  for (const std::string &Each : PassedOver)
    if (Verbose)
      Out << "cl-lint: hidden or made by a build, so searched only for tracked files: "
          << printable(displayPath(Each)) << '\n';
  printBudgets(Budgets, Out, Verbose);
  printKernels(Kernels, Out, Verbose);
  printDepths(*this, Out, Verbose);
  for (const Identity &Each : staleEntries())
    Out << "cl-lint: no longer found, so it can leave the baseline: "
        << printable(Each.File + (Each.Function.empty() ? ": " : ": in '" + Each.Function + "': ") +
                     Each.Message + " [" + Each.Check)
        << "]\n";
  for (const std::string &Each : Remarks)
    Out << "cl-lint: " << printable(Each) << '\n';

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
  if (CallsChecked + CallsUnchecked)
    Out << "; " << CallsChecked << " of " << counted(CallsChecked + CallsUnchecked, "OpenCL call")
        << " checked";
  if (ExtensionCalls)
    Out << "; " << counted(ExtensionCalls, "call") << " to extensions that are not modelled";
  Out << '\n';
  if (!CallsChecked && CallsUnchecked)
    llvm::WithColor::error(Out, "cl-lint") << "there are OpenCL calls, but none could be checked\n";
  else if (!CallsChecked)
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
