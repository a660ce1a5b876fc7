#include "macros/Variations.h"

#include "macros/Condition.h"
#include "support/Nearness.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::tool {
namespace {

constexpr size_t MostVariations = 24;
/// Of the files that a configuration changes without bringing in a call, those parsed again.
constexpr size_t MostBystanders = 8;

bool agree(const Macros &A, const Macros &B) {
  return llvm::all_of(A, [&](const auto &Each) {
    const auto Other = B.find(Each.first);
    return Other == B.end() || Other->second == Each.second;
  });
}

bool includes(const Macros &All, const Macros &Some) { return std::ranges::includes(All, Some); }

class VariationPlanner {
public:
  VariationPlanner(const Project &P, llvm::function_ref<Premises(size_t)> PremisesOf)
      : P(P), PremisesOf(PremisesOf) {}

  void place(const HiddenBranch &Wanted) {
    Search &Seeker = seekerFor(Wanted.Main);
    const std::optional<Switches> Needed = Seeker.find({Wanted.Which});
    if (!Needed && Seeker.wasImpossible())
      Result.Impossible.insert(Wanted.Which);
    if (!Needed || Needed->Changes.empty())
      return;
    Variation::Need New{*Needed, {}};
    std::ranges::set_symmetric_difference(Seeker.Unchanged.On,
                                          walk(Wanted.Main, Needed->Changes)->On,
                                          std::inserter(New.Changed, New.Changed.end()));
    auto Into = llvm::find_if(Drafts, [&](const Draft &Each) { return fits(New, Wanted, Each); });
    if (Into == Drafts.end() && Drafts.size() == MostVariations)
      return;
    Draft &Chosen = Into == Drafts.end() ? Drafts.emplace_back() : *Into;
    Chosen.Set = changed(Chosen.Set, Needed->Changes);
    Chosen.Goals[Wanted.Main].push_back(Wanted.Which);
    for (const FunctionName &Each : functionsIn(New.Changed))
      Chosen.Deciding[Each].insert(Needed->Changes);
    Chosen.Needs.push_back(std::move(New));
  }

  Variations finish(const Configuration &Base, llvm::ArrayRef<size_t> Parsed) {
    for (Draft &Each : Drafts) {
      Variation &New = Result.All.emplace_back(Base, std::move(Each.Needs));
      New.Under.Varied = Each.Set;
      std::vector<size_t> Others;
      for (const size_t File : Parsed)
        if (Each.Goals.contains(File))
          New.Files.insert(File);
        else if (isChanged(File, Each.Set))
          Others.push_back(File);
      const llvm::StringRef Near = P.Files[Each.Goals.begin()->first].Path;
      std::ranges::sort(Others, std::greater(), [&](size_t File) {
        return std::tuple(!P.Files[File].Text.Calls.empty(),
                          sharedFolders(P.Files[File].Path, Near), ~File);
      });
      for (const auto &[Rank, File] : llvm::enumerate(Others))
        (Rank < MostBystanders ? New.Files : New.Stale).insert(File);
    }
    return std::move(Result);
  }

private:
  using FunctionName = std::pair<uint32_t, Name>;
  struct Draft {
    Macros Set;
    /// By source file.
    std::map<size_t, std::vector<Stretch>> Goals;
    /// By function, the sets of macros that change it.
    std::map<FunctionName, std::set<Macros>> Deciding;
    std::vector<Variation::Need> Needs;
  };

  Search &seekerFor(size_t Main) {
    const auto Found = Seekers.find(Main);
    return (Found != Seekers.end() ? Found : Seekers.try_emplace(Main, P, PremisesOf(Main)).first)
        ->second;
  }

  std::unique_ptr<Walk> walk(size_t Main, const Macros &Changes) {
    return std::make_unique<Walk>(P, Main, changed(seekerFor(Main).Given.Start, Changes));
  }

  std::set<FunctionName> functionsIn(const std::set<Stretch> &Branches) const {
    std::set<FunctionName> Found;
    for (const auto &[File, Index] : Branches)
      if (Index != Scan::NoBranch)
        for (const Name Each : P.Files[File].Text.Branches[Index].Functions)
          Found.emplace(File, Each);
    return Found;
  }

  bool reaches(size_t Main, llvm::ArrayRef<Stretch> Goals, const Macros &Changes) {
    const std::unique_ptr<Walk> Then = walk(Main, Changes);
    return std::ranges::includes(seekerFor(Main).Unchanged.Stops, Then->Stops) &&
           llvm::all_of(Goals, [&](Stretch Each) { return Then->isOn(Each); });
  }

  bool fits(const Variation::Need &New, const HiddenBranch &Wanted, const Draft &Into) {
    const Macros &Own = New.Set.Changes;
    if (!agree(Own, Into.Set))
      return false;
    for (const FunctionName &Each : functionsIn(New.Changed))
      if (const auto Found = Into.Deciding.find(Each); Found != Into.Deciding.end())
        for (const Macros &Other : Found->second)
          if (!includes(Own, Other) && !includes(Other, Own) && !includes(Into.Set, Own))
            return false;
    const Macros Both = changed(Into.Set, Own);
    return reaches(Wanted.Main, Wanted.Which, Both) &&
           (Both == Into.Set || llvm::all_of(Into.Goals, [&](const auto &Each) {
              return !names(Each.first, Own) || reaches(Each.first, Each.second, Both);
            }));
  }

  /// True if the file, or a header of it, has a condition on one of the macros.
  bool names(size_t Main, const Macros &Some) {
    if (Testers.empty())
      for (const auto &[Index, File] : llvm::enumerate(P.Files))
        for (const Scan::Branch &Each : File.Text.Branches)
          for (const llvm::StringRef Macro : macrosNamedIn(Each.Condition))
            Testers[Macro].insert(Index);
    const std::vector<size_t> Visible = P.closure(Main);
    return llvm::any_of(llvm::make_first_range(Some), [&](llvm::StringRef Macro) {
      const std::set<size_t> &Files = Testers[Macro];
      return llvm::any_of(Visible, [&](size_t File) { return Files.contains(File); });
    });
  }

  bool isChanged(size_t Main, const Macros &Changes) {
    if (!names(Main, Changes))
      return false;
    const Macros Start = PremisesOf(Main).Start;
    return Walk(P, Main, Start).On != Walk(P, Main, changed(Start, Changes)).On;
  }

  const Project &P;
  const llvm::function_ref<Premises(size_t)> PremisesOf;
  std::map<size_t, Search> Seekers;
  llvm::StringMap<std::set<size_t>> Testers;
  std::vector<Draft> Drafts;
  Variations Result;
};

} // namespace

Variations planVariations(const Project &P, const Configuration &Base,
                          llvm::ArrayRef<HiddenBranch> Hidden, llvm::ArrayRef<size_t> Parsed,
                          llvm::function_ref<Premises(size_t)> PremisesOf) {
  VariationPlanner Planner(P, PremisesOf);
  for (const HiddenBranch &Each : Hidden)
    Planner.place(Each);
  return Planner.finish(Base, Parsed);
}

} // namespace cllint::tool
