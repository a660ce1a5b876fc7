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

bool includes(const Macros &All, const Macros &Some) {
  return llvm::all_of(llvm::make_first_range(Some),
                      [&](const auto &Name) { return All.contains(Name); }) &&
         agree(Some, All);
}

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
    Variation::Need New{*Needed, Seeker.Route.supposing(Needed->Changes, std::identity())};
    auto Into = llvm::find_if(Drafts, [&](Draft &Each) { return fits(New, Wanted, Each); });
    if (Into == Drafts.end() && Drafts.size() == MostVariations)
      return;
    Draft &Chosen = Into == Drafts.end() ? Drafts.emplace_back() : *Into;
    Chosen.Set = changed(std::move(Chosen.Set), Needed->Changes);
    if (Chosen.Latest)
      Chosen.Latest->change(Needed->Changes);
    Chosen.Goals[Wanted.Main].insert(Wanted.Which);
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
    std::map<size_t, std::set<Stretch>> Goals;
    /// By function, the sets of macros that change it.
    std::map<FunctionName, std::set<Macros>> Deciding;
    std::vector<Variation::Need> Needs;
    /// Under `Set`, of the source file that was last tried with it.
    std::unique_ptr<Walk> Latest;
  };

  Search &seekerFor(size_t Main) {
    const auto Found = Seekers.find(Main);
    return (Found != Seekers.end() ? Found : Seekers.try_emplace(Main, P, PremisesOf(Main)).first)
        ->second;
  }

  std::unique_ptr<Walk> walk(size_t Main, const Macros &Changes) {
    return std::make_unique<Walk>(P.Files, Main, changed(seekerFor(Main).Given.Start, Changes));
  }

  std::set<FunctionName> functionsIn(const std::set<Stretch> &Branches) const {
    std::set<FunctionName> Found;
    for (const auto &[File, Index] : Branches)
      if (Index != Scan::NoBranch)
        for (const Name Each : P.Files[File].Text.Branches[Index].Functions)
          Found.emplace(File, Each);
    return Found;
  }

  /// True if more macros leave the draft's goals in that file on, and reach no further #error.
  bool keepsGoals(Walk &Route, const Draft &Of, const Macros &More, std::optional<Stretch> Also) {
    const auto Goals = Of.Goals.find(Route.Main);
    return Route.supposing(More, [&](const std::set<Stretch> &Turned) {
      return std::ranges::includes(seekerFor(Route.Main).Stops, Route.stops()) &&
             (!Also || Route.isOn(*Also)) &&
             (Goals == Of.Goals.end() ||
              llvm::none_of(Turned, [&](Stretch Each) { return Goals->second.contains(Each); }));
    });
  }

  bool fits(const Variation::Need &New, const HiddenBranch &Wanted, Draft &Into) {
    const Macros &Own = New.Set.Changes;
    if (!agree(Own, Into.Set))
      return false;
    for (const FunctionName &Each : functionsIn(New.Changed))
      if (const auto Found = Into.Deciding.find(Each); Found != Into.Deciding.end())
        for (const Macros &Other : Found->second)
          if (!includes(Own, Other) && !includes(Other, Own) && !includes(Into.Set, Own))
            return false;
    if (!Into.Latest || Into.Latest->Main != Wanted.Main)
      Into.Latest = walk(Wanted.Main, Into.Set);
    return keepsGoals(*Into.Latest, Into, Own, Wanted.Which) &&
           (includes(Into.Set, Own) ||
            llvm::all_of(llvm::make_first_range(Into.Goals), [&](size_t Main) {
              return Main == Wanted.Main || !names(Main, Own) ||
                     keepsGoals(*walk(Main, Into.Set), Into, Own, std::nullopt);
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
    return Walk(P.Files, Main, PremisesOf(Main).Start).supposing(Changes, [](const auto &Turned) {
      return !Turned.empty();
    });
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
