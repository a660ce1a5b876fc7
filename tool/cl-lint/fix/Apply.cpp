// --fix.
#include "fix/Fixes.h"

#include "common/Paths.h"
#include "fix/Document.h"
#include "gate/Comparison.h"
#include "system/Disk.h"
#include "system/Writing.h"

namespace cllint::tool {
namespace {

/// One fix can bring the next fault of its kind to light.
constexpr unsigned MostRounds = 8;

/// All the fixes but those of the files that are withdrawn, made in memory.
class Trial {
public:
  Trial(const Project &P, Gate &Judge, const Report &Before, Fixed &Outcome)
      : P(P), Judge(Judge), Before(Before), Withdrawn(Outcome.Withdrawn), Now(Before) {}

  /// False if it has had to withdraw more files.
  bool run() {
    const size_t Count = Withdrawn.size();
    for (unsigned Round = 0;; ++Round) {
      Overlay Changes;
      for (const auto &[Path, File] : Files)
        if (File.edits())
          Changes.write(Path, File.bytes());
      const ScopedOverlay Seeing(Changes);
      Sources Text;
      if (Round)
        Now = Judge.collect(P.with(Changes), Text);
      if (Round < MostRounds && edit(Judge.judge(Now, Text)))
        continue;
      if (Round)
        findHarm(Text);
      return Withdrawn.size() == Count;
    }
  }

  llvm::Error write(Fixed &Outcome) {
    bool IsCurrent = true;
    for (const auto &[Path, File] : Files) {
      if (File.isOutdated()) {
        Withdrawn[Path] = "it was changed during the run";
        IsCurrent = false;
      } else if (File.edits()) {
        if (llvm::Error Unwritten = replaceFile(displayPath(Path), File.bytes()))
          return Unwritten;
        Outcome.Edits += File.edits();
      }
    }
    if (IsCurrent)
      Outcome.Left = std::move(Now);
    return llvm::Error::success();
  }

private:
  /// Of two fixes that overlap, the later is left for another round.
  bool edit(const Report &Reported) {
    bool HasAny = false;
    for (const auto &Each : Reported.Findings)
      if (const std::optional<Edit> &Fix = Each.What.Fix;
          Fix && !Withdrawn.contains(Fix->Where.File))
        HasAny |= Files.of(Fix->Where.File, Before).add(*Fix);
    llvm::for_each(llvm::make_second_range(Files), std::mem_fn(&Document::apply));
    return HasAny;
  }

  /// Withdraws the edited files among these; failing that, those that the first includes; failing
  /// that, all.
  void blame(const std::vector<std::string> &Suspects, const std::string &Why) {
    const auto Withdraw = [&](const auto &Paths) {
      bool HasAny = false;
      for (const std::string &Path : Paths)
        if (const auto Found = Files.find(Path); Found != Files.end() && Found->second.edits()) {
          Withdrawn.try_emplace(Path, Why);
          HasAny = true;
        }
      return HasAny;
    };
    const SourceFile *First = P.find(Suspects.front());
    const std::vector<size_t> Included =
        First ? P.closure(First - P.Files.data()) : std::vector<size_t>();
    if (!Withdraw(Suspects) && !Withdraw(llvm::map_range(Included, [&](size_t Each) -> auto & {
          return P.Files[Each].Path;
        })))
      Withdraw(llvm::make_first_range(Files));
  }

  void findHarm(Sources &Text) {
    for (const auto &[Path, Errors] : Now.Reach.Errors)
      if (const auto Old = Before.Reach.Errors.find(Path);
          Old != Before.Reach.Errors.end() && Errors > Old->second)
        blame({Path}, "it would compile worse");
    for (const Summary::Problem &Each : Now.Seen.Failed)
      if (!std::ranges::count(Before.Seen.Failed, Each.File, &Summary::Problem::File))
        blame({Each.File}, "it could then not be analysed");
    const Matching Pairs = compare(Now, identities(Before), Text);
    for (const auto &[Each, IsKnown] : llvm::zip_equal(Now.Findings, Pairs.IsKnown)) {
      if (IsKnown)
        continue;
      std::vector<std::string> Places{Each.What.Where.File};
      for (const Note &N : Each.What.Notes)
        Places.push_back(N.Where.File);
      blame(Places, "that would bring on a new finding of " + Each.What.Check);
    }
  }

  const Project &P;
  Gate &Judge;
  const Report &Before;
  std::map<std::string, std::string> &Withdrawn;
  Documents Files;
  Report Now;
};

} // namespace

llvm::Expected<Fixed> applyFixes(const Project &P, Gate &Judge, const Report &Before) {
  for (Fixed Outcome;;) {
    Trial Next(P, Judge, Before, Outcome);
    if (!Next.run())
      continue;
    if (llvm::Error Unwritten = Next.write(Outcome))
      return Unwritten;
    return Outcome;
  }
}

} // namespace cllint::tool
