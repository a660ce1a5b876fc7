#include "gate/Gate.h"

#include "common/Paths.h"
#include "gate/Baseline.h"
#include "gate/Comparison.h"
#include "gate/Suppressions.h"
#include "output/Diagnostics.h"
#include "system/Disk.h"
#include "system/Writing.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

namespace cllint::tool {
namespace {

Reported identify(Finding F, const Report &In, Sources &Text) {
  const auto At = [&](const Place &Each) {
    return Identity{printable(In.relative(Each.Where.File)), printable(Each.Function), F.Check,
                    printable(Text.expression(Each.Where)), printable(F.Message)};
  };
  Reported Made{{}, At(F.place())};
  for (size_t Index = 0; F.Route.size() > 1 && Index < F.Route.size(); ++Index) {
    Identity &Here = Made.Along.emplace_back(At(F.Route[Index]));
    if (Index + 1 < F.Route.size())
      Here.Caller = printable(F.Route[Index + 1].Function);
    if (F.Route[Index].Where == F.Where)
      Made.Is = Here;
  }
  Made.What = std::move(F);
  return Made;
}

Reported identify(Gap Each, const Report &In) {
  Identity Is{printable(In.relative(Each.What.Where.File)), "", Each.What.Check,
              printable(Each.Key), "OpenCL calls are not checked"};
  return {std::move(Each.What), std::move(Is), Each.Calls};
}

} // namespace

llvm::Expected<Gate> Gate::open(const Project &P, const Options &Given,
                                llvm::ArrayRef<opencl::EnabledCheck> Checks) {
  Gate New(P, Given, Checks);
  uint64_t Size = 0;
  const bool Rewrites =
      !Given.WriteBaseline.empty() && !llvm::sys::fs::file_size(Given.WriteBaseline, Size) && Size;
  if (Rewrites || !Given.Baseline.empty())
    if (llvm::Error Refused =
            readBaseline(Rewrites ? Given.WriteBaseline : Given.Baseline).moveInto(New.Accepted))
      return failure(toString(std::move(Refused)) + (Rewrites ? "; it is left as it is" : ""));
  std::vector<std::string> Roots{P.Root};
  llvm::append_range(Roots, P.Roots);
  if (!Given.Diff.empty())
    if (llvm::Error Refused = Revision::read(Roots, Given.Diff).moveInto(New.Old))
      return Refused;
  return New;
}

Report Gate::collect(const Project &In, Sources &Text) const {
  auto [Found, Gaps, Seen, Reach] = lint(In, Given, Checks);
  if (Given.ReportUnusedNolint)
    llvm::append_range(Found, unusedSuppressions(In, Seen, Checks, Found));
  Report Result{P.Root, {}, std::move(Seen), std::move(Reach)};
  for (Finding &F : Found)
    Result.Findings.push_back(identify(std::move(F), Result, Text));
  for (Gap &Each : Gaps)
    Result.Findings.push_back(identify(std::move(Each), Result));
  std::ranges::sort(Result.Findings, {}, [](const Reported &Each) {
    return std::tie(Each.What.Where, Each.What.Check, Each.What);
  });
  Result.Seen.Suppressed = std::erase_if(Result.Findings, [&](const Reported &Each) {
    return Each.What.Kind != Category::Suppression && Text.isSuppressed(Each.What);
  });
  for (const auto &[File, Complaint] : Text.unmatchedBlocks())
    Result.Seen.Failed.push_back({File, Complaint});

  std::vector<Identity> All;
  All.reserve(Result.Findings.size());
  for (const Reported &Each : Result.Findings)
    All.push_back(Each.Is);
  for (auto &&[Each, Print] : llvm::zip_equal(Result.Findings, fingerprints(All))) {
    Each.Fingerprint = std::move(Print);
    Each.Fails = llvm::is_contained(Given.FailOn, Each.What.Kind);
  }
  Result.Seen.Findings = Result.Findings.size();
  return Result;
}

const std::vector<Identity> &Gate::inRevision(const Report &Today) {
  if (OldFindings)
    return *OldFindings;
  if (Old->Changes.changed().empty()) {
    OldFindings = identities(Today);
  } else {
    const ScopedOverlay Seeing(Old->Changes);
    Sources OldText;
    OldFindings = identities(collect(P.with(Old->Changes), OldText));
  }
  // Untracked files are visible to both runs, but one that is linted did not exist at the revision.
  llvm::StringSet<> New;
  for (const SourceFile &Each : P.Files)
    if (Each.Is != SourceFile::Context && !Old->Files.contains(Each.Path))
      New.insert(printable(Today.relative(Each.Path)));
  std::erase_if(*OldFindings, [&](const Identity &Each) { return New.contains(Each.File); });
  return *OldFindings;
}

/// False for an entry of another folder, of a check that is off, or of code that was not checked.
bool Gate::wasLookedFor(const Identity &Entry, const Report &Run, Sources &Text) const {
  const std::string Path = Run.absolute(Entry.File);
  if (!P.covers(Path) || std::ranges::count(Run.Seen.Failed, Path, &Summary::Problem::File))
    return false;
  if (!llvm::sys::fs::exists(Path))
    return true;
  const SourceFile *File = P.find(Path);
  if (!Run.Reach.Read.contains(Path) && (!File || File->Is == SourceFile::Context))
    return false;
  if (Entry.Check == UncheckedCode)
    return !P.Settings.excludes(Path);
  const bool IsOn = Entry.Check == UnusedSuppression
                        ? Given.ReportUnusedNolint
                        : llvm::any_of(Checks, [&](const opencl::EnabledCheck &Each) {
                            return Each.Name == Entry.Check && Each.Covers(Path);
                          });
  const auto Doubtful = Run.Reach.Doubtful.find(Path);
  return IsOn && (Doubtful == Run.Reach.Doubtful.end() ||
                  llvm::none_of(Doubtful->second, [&](LineRange Lines) {
                    return llvm::StringRef(printable(Text.code(Path, Lines))).contains(Entry.Code);
                  }));
}

Report Gate::judge(Report All, Sources &Text) {
  // Both are matched with all findings, or one old finding would suppress two of today's.
  const Matching Pairs = compare(All, Accepted, Text);
  for (const auto &[Entry, IsThere] : llvm::zip_equal(Accepted, Pairs.IsStillThere))
    if (!IsThere && wasLookedFor(Entry, All, Text))
      All.Seen.Stale.push_back(Entry);
  std::vector<bool> IsOld(All.Findings.size());
  if (Old && llvm::is_contained(Pairs.IsKnown, false)) {
    IsOld = compare(All, inRevision(All), Text).IsKnown;
    for (const std::string &Each : Old->Unfetched)
      All.Seen.Remarks.push_back(
          "the submodule '" + displayPath(Each) +
          "' lacks its commit of the revision, so its findings count as new");
  }
  for (auto &&[Index, Each] : llvm::enumerate(std::exchange(All.Findings, {})))
    if (Pairs.IsKnown[Index])
      ++All.Seen.InBaseline;
    else if (IsOld[Index])
      ++All.Seen.InRevision;
    else
      All.Findings.push_back(std::move(Each));
  All.Seen.Findings = All.Findings.size();
  return All;
}

llvm::Expected<Report> Gate::settle(Report All, Sources &Text) {
  std::vector<Identity> Kept;
  if (Given.WriteBaseline.empty()) {
    All = judge(std::move(All), Text);
    if (!Given.PruneBaseline || All.Seen.Stale.empty())
      return All;
    llvm::sort(Accepted);
    llvm::sort(All.Seen.Stale);
    std::ranges::set_difference(Accepted, std::exchange(All.Seen.Stale, {}),
                                std::back_inserter(Kept));
    All.Seen.Remarks.push_back("what is no longer found has left the baseline");
  } else if (All.Seen.Failed.empty()) {
    Kept = identities(All);
    const Matching Pairs = compare(All, Accepted, Text);
    for (const auto &[Entry, IsThere] : llvm::zip_equal(Accepted, Pairs.IsStillThere))
      if (!IsThere && !wasLookedFor(Entry, All, Text))
        Kept.push_back(Entry);
    All.Seen.InBaseline = std::exchange(All.Seen.Findings, 0);
    All.Findings.clear();
  } else {
    All.Seen.Remarks.push_back(
        "the baseline is not written, since it would lack a file's findings");
    return All;
  }
  if (llvm::Error Unwritten =
          replaceFile(Given.PruneBaseline ? Given.Baseline : Given.WriteBaseline,
                      baselineText(std::move(Kept))))
    return Unwritten;
  return All;
}

} // namespace cllint::tool
