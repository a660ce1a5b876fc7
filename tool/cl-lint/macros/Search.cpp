#include "macros/Search.h"

#include "macros/Condition.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cllint::tool {

using llvm::StringRef;

/// One test of a condition, at the time when the walk came to it.
struct Search::Trial {
  Obstacle What;
  const Walk &Now;
  Walk::Time At;

  bool passesWith(const Macros &Changes) const {
    return What.Wanted == holds(What.Test, [&](StringRef Macro) -> std::optional<StringRef> {
             const auto Changed = Changes.find(Macro);
             return Changed == Changes.end() ? Now.setting(Macro, At).Value : Changed->second;
           });
  }
};

namespace {

/// The steps that one search may take.
constexpr unsigned MostSteps = 200;

/// Those that the test itself suggests come first.
std::vector<std::optional<std::string>> valuesFor(StringRef Macro, StringRef Test) {
  if (Test.starts_with("defined "))
    return {AnyValue.str(), std::nullopt};
  std::vector<std::optional<std::string>> Values;
  for (const StringRef Token : llvm::split(Test, ' '))
    if (const std::optional<int64_t> Number = numberIn(Token); Number && *Number < INT32_MAX)
      for (const int64_t Near : {*Number, *Number + 1, std::max<int64_t>(*Number, 1) - 1})
        Values.emplace_back(std::to_string(Near));
  for (const StringRef Other : macrosNamedIn(Test))
    if (Other != Macro)
      Values.emplace_back(Other);
  Values.insert(Values.end(), {"1", "0"});
  return Values;
}

} // namespace

void Switches::set(StringRef Macro, const std::optional<std::string> &Value) {
  Changes[Macro.str()] = Value;
  Flags[Macro.str()] = (Value ? "-D" : "-U") + Macro.str() +
                       (!Value || Value == AnyValue || Value == "1" ? "" : "=" + *Value);
}

std::string Switches::text() const { return llvm::join(llvm::make_second_range(Flags), " "); }

Search::Search(const Project &P, Premises Premised)
    : Given(std::move(Premised)), Route(P.Files, Given.Main, Given.Start), Stops(Route.stops()),
      P(P) {
  for (const uint32_t File : P.closure(Given.Main)) {
    const Scan &Text = P.Files[File].Text;
    for (const Scan::Directive &Each : Text.Directives) {
      const Stretch Here(File, Each.Within);
      if (Each.Is == Scan::Directive::Include && Text.Includes[Each.Index].File)
        Inclusions[*Text.Includes[Each.Index].File].push_back(Here);
      // As in `#ifndef A`, `#define A 1`.
      else if (Each.Is == Scan::Directive::Define &&
               (Each.Within == Scan::NoBranch || isIncludeGuard(Here) ||
                !llvm::is_contained(macrosNamedIn(branch(Here).Condition), Each.Macro)))
        Definitions[Each.Macro].emplace_back(Here, Each.Value);
    }
  }
}

const Scan::Branch &Search::branch(Stretch Which) const {
  return P.Files[Which.first].Text.Branches[Which.second];
}

bool Search::isIncludeGuard(Stretch Which) const {
  return Which.second != Scan::NoBranch && branch(Which).IsIncludeGuard;
}

std::optional<Switches> Search::find(Goal Wanted) {
  Tried.clear();
  Effort = 0;
  IsBlocked = false;
  return pursue({Wanted}, {});
}

std::optional<Switches> Search::pursue(std::vector<Goal> Goals, const Switches &Made) {
  for (const Stretch &Stop : Route.stops())
    if (!Stops.contains(Stop) && !llvm::is_contained(Goals, Goal{Stop, false}))
      Goals.insert(Goals.begin(), {Stop, false});
  const auto Unmet = llvm::find_if(
      llvm::reverse(Goals), [&](const Goal &Each) { return Route.isOn(Each.Which) != Each.IsOn; });
  if (Unmet == Goals.rend())
    return Made;
  for (const Step &Next : stepsTo(*Unmet)) {
    if (++Effort > MostSteps) {
      IsBlocked = true;
      break;
    }
    std::optional<Switches> Found;
    if (const Goal *First = std::get_if<Goal>(&Next)) {
      if (llvm::is_contained(Goals, Goal{First->Which, !First->IsOn}) ||
          llvm::is_contained(Goals, *First) || Route.isOn(First->Which) == First->IsOn)
        continue;
      std::vector<Goal> More = Goals;
      More.push_back(*First);
      Found = pursue(std::move(More), Made);
    } else if (Switches Both = std::get<Switches>(Next); allows(Both, Made)) {
      Both.Changes.insert(Made.Changes.begin(), Made.Changes.end());
      Both.Flags.insert(Made.Flags.begin(), Made.Flags.end());
      if (Tried.insert(Both.Changes).second)
        Found = Route.supposing(Both.Changes, [&](const auto &) { return pursue(Goals, Both); });
    }
    if (Found)
      return Found;
  }
  return std::nullopt;
}

/// A macro may get a better value, but one that was defined stays so.
bool Search::allows(const Switches &Next, const Switches &Made) {
  return llvm::all_of(Next.Changes, [&](const auto &Each) {
    if (Given.Pinned.contains(Each.first) && Given.Start.at(Each.first) != Each.second)
      return !(IsBlocked = true);
    const auto Before = Made.Changes.find(Each.first);
    return Before == Made.Changes.end() || Before->second.has_value() == Each.second.has_value();
  });
}

Search::Steps Search::stepsTo(Goal Wanted) {
  Steps Found;
  const uint32_t File = Wanted.Which.first;
  if (!Route.isOn({File, Scan::NoBranch})) {
    for (const Stretch &Each : Inclusions[File])
      Found.emplace_back(Goal{Each});
    // The #include may be one whose name a macro gives.
    IsBlocked |= Found.empty();
    return Found;
  }
  if (Wanted.Which.second == Scan::NoBranch || (!Wanted.IsOn && isIncludeGuard(Wanted.Which)))
    return Found;
  const Scan::Branch &Own = branch(Wanted.Which);
  if (!Route.isOn({File, Own.Within}))
    return {Goal{{File, Own.Within}}};
  addSteps(Wanted.Which, Wanted.IsOn, Found);
  for (Stretch Rival(File, Own.Earlier); Rival.second != Scan::NoBranch;
       Rival.second = branch(Rival).Earlier)
    Found.emplace_back(Goal{Rival, !Wanted.IsOn});
  if (!Wanted.IsOn)
    Found.emplace_back(Goal{{File, Own.Within}, false});
  return Found;
}

void Search::addSteps(Stretch Branch, bool Wanted, Steps &Into) {
  const std::optional<Walk::Time> At = Route.whenTested(Branch);
  if (!At)
    return;
  const auto ValueOf = [&](StringRef Macro) { return Route.setting(Macro, *At).Value; };
  for (const Obstacle &Each : obstacles(branch(Branch).Condition, Wanted, ValueOf)) {
    const size_t Before = Into.size();
    for (const StringRef Macro : macrosNamedIn(Each.Test, ValueOf))
      addStepsFor(Macro, {Each, Route, *At}, Into);
    IsBlocked |= Into.size() == Before;
  }
}

void Search::addStepsFor(StringRef Macro, const Trial &Test, Steps &Into) {
  const auto Passes = [&](std::optional<std::string> Value) {
    return Test.passesWith({{Macro.str(), std::move(Value)}});
  };
  const Walk::Setting Present = Test.Now.setting(Macro, Test.At);
  const auto Own = Definitions.find(Macro);
  // A switch in the source, such as `#define USE_GPU 0`.
  IsBlocked |= Present.By && (Own == Definitions.end() ? !Present.Value : Own->second.size() == 1);
  if (Own != Definitions.end()) {
    for (const auto &[Where, Value] : Own->second)
      if (Passes(Value.str()))
        Into.emplace_back(Goal{Where});
    if (Present.By)
      Into.emplace_back(Goal{*Present.By, false});
  }
  bool IsInGroup = false;
  for (const MacroGroup &Group : macroGroups()) {
    if (!Group.Members.contains(Macro))
      continue;
    IsInGroup = true;
    IsBlocked |= Present.By.has_value();
    if (Test.passesWith(Group.Members))
      Into.emplace_back(Switches{Group.Members, {{Group.Members.begin()->first, Group.Flag}}});
  }
  if (IsInGroup || Given.Installed.contains(Macro) || Macro == "__cplusplus" ||
      Macro.starts_with("__cl_lint") ||
      (Own != Definitions.end() && (Present.By || !Present.Value)))
    return;
  for (const std::optional<std::string> &Value : valuesFor(Macro, Test.What.Test))
    if (Passes(Value))
      std::get<Switches>(Into.emplace_back()).set(Macro, Value);
}

} // namespace cllint::tool
