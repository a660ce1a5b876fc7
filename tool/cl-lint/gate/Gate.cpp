#include "gate/Gate.h"

#include "gate/Baseline.h"
#include "gate/Suppressions.h"
#include "input/Encoding.h"
#include "input/Revision.h"
#include "output/Files.h"
#include "output/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace cllint::tool {
namespace {

class Gate {
public:
  Gate(const Project &P, const Options &Given, llvm::ArrayRef<engine::EnabledCheck> Checks,
       Sources &Text)
      : P(P), Given(Given), Checks(Checks), Text(Text) {}

  llvm::Expected<Report> run() {
    // What can be refused is read before the long part.
    if (llvm::Error Refused = readAccepted())
      return Refused;
    std::optional<Revision> Old;
    if (!Given.Diff.empty())
      if (llvm::Error Refused = Revision::read(P.Root, Given.Diff).moveInto(Old))
        return Refused;

    Report Result = collect(P, Text);
    if (!Given.WriteBaseline.empty())
      return write(std::move(Result));
    // Both are matched with all findings, or one old finding would excuse two of today's.
    const std::vector<Identity> Today = identities(Result);
    const Matching Pairs = compare(Today, Accepted);
    for (const auto &[Entry, IsThere] : llvm::zip_equal(Accepted, Pairs.IsStillThere))
      if (!IsThere && wasLookedFor(Entry, Result.Seen))
        Result.Seen.Stale.push_back(Entry);
    std::vector<bool> IsOld(Today.size());
    if (Old && llvm::is_contained(Pairs.IsKnown, false))
      IsOld = compare(Today, Old->Files.empty() ? Today : earlier(*Old)).IsKnown;
    std::vector<Reported> All = std::exchange(Result.Findings, {});
    for (size_t Index = 0; Index < All.size(); ++Index)
      if (Pairs.IsKnown[Index])
        ++Result.Seen.InBaseline;
      else if (IsOld[Index])
        ++Result.Seen.InRevision;
      else
        Result.Findings.push_back(std::move(All[Index]));
    Result.Seen.Findings = Result.Findings.size();
    return Result;
  }

private:
  llvm::Error readAccepted() {
    uint64_t Size = 0;
    const bool Rewrites = !Given.WriteBaseline.empty() &&
                          !llvm::sys::fs::file_size(Given.WriteBaseline, Size) && Size;
    if (Given.Baseline.empty() && !Rewrites)
      return llvm::Error::success();
    llvm::Error Refused =
        readBaseline(Rewrites ? Given.WriteBaseline : Given.Baseline).moveInto(Accepted);
    if (Refused && Rewrites)
      return failure(toString(std::move(Refused)) + "; it is left as it is");
    return Refused;
  }

  Report collect(const Project &In, Sources &From) const {
    auto [Found, Seen] = lint(In, Given, Checks);
    std::erase_if(Found, [&](const Finding &F) { return In.Settings.excludes(F.Where.File); });
    if (Given.ReportUnusedNolint) {
      llvm::append_range(Found, unusedSuppressions(In, Seen, Checks, Found));
      llvm::sort(Found);
    }
    Seen.Suppressed = std::erase_if(Found, [&](const Finding &F) {
      return F.Kind != Category::Suppression && From.isSuppressed(F);
    });
    for (const auto &[File, Complaint] : From.unmatchedBlocks())
      Seen.Failed.push_back({File, Complaint});

    Report Result{P.Root, {}, std::move(Seen)};
    for (Finding &F : Found) {
      if (F.Fix && In.Settings.excludes(F.Fix->Where.File))
        F.Fix.reset();
      Identity Is{printable(Result.relative(F.Where.File)), printable(F.Function), F.Check,
                  printable(From.expression(F.Where)), printable(F.Message)};
      const bool Fails = llvm::is_contained(Given.FailOn, F.Kind);
      Result.Findings.push_back({std::move(F), std::move(Is), "", Fails});
    }
    for (auto &&[Each, Print] : llvm::zip_equal(Result.Findings, fingerprints(identities(Result))))
      Each.Fingerprint = std::move(Print);
    return Result;
  }

  static std::vector<Identity> identities(const Report &Of) {
    std::vector<Identity> All;
    All.reserve(Of.Findings.size());
    for (const Reported &Each : Of.Findings)
      All.push_back(Each.Is);
    return All;
  }

  std::vector<Identity> earlier(const Revision &Old) const {
    const ScopedRevision Seeing(Old);
    Sources OldText;
    return identities(collect(P.at(Old), OldText));
  }

  std::string pathOf(const Identity &Entry) const {
    return llvm::sys::path::is_absolute(Entry.File) ? Entry.File : P.Root + "/" + Entry.File;
  }

  Matching compare(llvm::ArrayRef<Identity> Today, llvm::ArrayRef<Identity> Known) {
    return match(Today, Known, [&](const Identity &Entry) {
      return !Text.mayDefine(pathOf(Entry),
                             llvm::StringRef(Entry.Function).substr(Entry.Function.rfind(':') + 1));
    });
  }

  /// False for an entry of another folder, of a check that is off, or of a file that failed.
  bool wasLookedFor(const Identity &Entry, const Summary &Seen) const {
    const std::string Path = pathOf(Entry);
    const bool IsOn = Entry.Check == UnusedSuppression
                          ? Given.ReportUnusedNolint
                          : llvm::any_of(Checks, [&](const engine::EnabledCheck &Each) {
                              return Each.Name == Entry.Check;
                            });
    return IsOn && P.covers(Path) && llvm::none_of(Seen.Failed, [&](const Summary::Problem &Each) {
             return Each.File == Path;
           });
  }

  llvm::Expected<Report> write(Report Result) {
    if (!Result.Seen.Failed.empty()) {
      Result.Seen.Findings = Result.Findings.size();
      Result.Seen.Remarks.push_back(
          "the baseline is not written, since it would lack a file's findings");
      return Result;
    }
    std::vector<Identity> All = identities(Result);
    Result.Seen.InBaseline = std::exchange(Result.Findings, {}).size();
    const Matching Before = match(All, Accepted, [](const Identity &) { return false; });
    for (const auto &[Entry, IsThere] : llvm::zip_equal(Accepted, Before.IsStillThere))
      if (!IsThere && !wasLookedFor(Entry, Result.Seen))
        All.push_back(Entry);
    if (llvm::Error Unwritten = replaceFile(Given.WriteBaseline, baselineText(std::move(All))))
      return Unwritten;
    return Result;
  }

  const Project &P;
  const Options &Given;
  const llvm::ArrayRef<engine::EnabledCheck> Checks;
  Sources &Text;
  std::vector<Identity> Accepted;
};

} // namespace

llvm::Expected<Report> runGate(const Project &P, const Options &Given,
                               llvm::ArrayRef<engine::EnabledCheck> Checks, Sources &Text) {
  return Gate(P, Given, Checks, Text).run();
}

} // namespace cllint::tool
