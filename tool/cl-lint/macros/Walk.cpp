#include "macros/Walk.h"

#include "macros/Condition.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::tool {
namespace {

/// For a header with no guard, and for the depth of inclusion.
constexpr unsigned MostEntries = 4, DeepestInclusion = 200;

/// The installed headers read these.
constexpr llvm::StringRef Version = "CL_TARGET_OPENCL_VERSION",
                          BindingsVersion = "CL_HPP_TARGET_OPENCL_VERSION";

} // namespace

Walk::Walk(llvm::ArrayRef<SourceFile> Files, size_t Main, Macros Given)
    : Main(Main), Files(Files), Start(std::move(Given)) {
  enter(Main, 0);
}

std::optional<Walk::Time> Walk::whenTested(Stretch Branch) const {
  const auto Found = Course.Tested.find(Branch);
  return Found == Course.Tested.end() ? std::nullopt : std::optional(Found->second);
}

Walk::Setting Walk::setting(llvm::StringRef Macro, Time At) const {
  if (const auto Found = Course.History.find(Macro); Found != Course.History.end())
    for (const Setting &Each : llvm::reverse(Found->second))
      if (Each.Since <= At)
        return Each;
  const auto Given = Start.find(Macro);
  return Given == Start.end() ? Setting() : Setting{0, Given->second, std::nullopt};
}

void Walk::set(llvm::StringRef Macro, std::optional<llvm::StringRef> Value,
               std::optional<Stretch> By) {
  Course.History[Macro].push_back({++Course.Now, Value, By});
}

/// The installed headers define the macros of the version that they are asked for.
void Walk::includeInstalledApi() {
  const Setting Plain = setting(Version, Course.Now);
  const Setting Asked = Plain.Value ? Plain : setting(BindingsVersion, Course.Now);
  const std::string Flag = "-D" + Version.str() + "=" + Asked.Value.value_or("300").str();
  for (const MacroGroup &Group : macroGroups())
    if (Group.Flag == Flag)
      for (const auto &[Name, Value] : Group.Members)
        if (Name.starts_with("CL_VERSION_") || Name.starts_with("CL_TARGET_"))
          set(Name, Value, Asked.By);
}

/// A branch is settled if it, or one before it in its conditional, is taken.
bool Walk::decide(Stretch Branch, Time At, llvm::BitVector &Settled) {
  const Scan::Branch &Own = Files[Branch.first].Text.Branches[Branch.second];
  if (Own.Earlier != Scan::NoBranch && Settled[Own.Earlier]) {
    Settled.set(Branch.second);
    return false;
  }
  Course.Tested.try_emplace(Branch, At);
  const bool IsTaken = holds(Own.Condition, [&](llvm::StringRef Macro) {
    auto &Known = Course.Readers[Macro];
    auto *const Place = llvm::lower_bound(Known, Branch);
    if (Place == Known.end() || *Place != Branch)
      Known.insert(Place, Branch);
    return setting(Macro, At).Value;
  });
  if (IsTaken) {
    Settled.set(Branch.second);
    Course.On.insert(Branch);
  }
  return IsTaken;
}

void Walk::enter(uint32_t File, unsigned Depth) {
  const Scan &Text = Files[File].Text;
  Visits &Own = Course.Entered[File];
  if (Own.Count++ >= (Text.IsGuarded ? 1 : MostEntries) || Depth == DeepestInclusion)
    return;
  Course.On.emplace(File, Scan::NoBranch);
  Own.Steering.resize(Text.Branches.size());
  llvm::BitVector Taken(Text.Branches.size()), Settled(Text.Branches.size());
  for (const Scan::Directive &Each : Text.Directives) {
    if (Each.Within != Scan::NoBranch) {
      if (Each.Is != Scan::Directive::Branch)
        Own.Steering.set(Each.Within);
      if (!Taken[Each.Within])
        continue;
    }
    switch (Each.Is) {
    case Scan::Directive::Branch:
      Taken[Each.Index] = decide({File, Each.Index}, Course.Now, Settled);
      break;
    case Scan::Directive::Define:
      set(Each.Macro, Each.Value, Stretch(File, Each.Within));
      break;
    case Scan::Directive::Undefine:
      set(Each.Macro, std::nullopt, Stretch(File, Each.Within));
      break;
    case Scan::Directive::Include:
      if (const Scan::Include &Named = Text.Includes[Each.Index]; Named.File)
        enter(*Named.File, Depth + 1);
      else if (Named.IsOpenCL)
        includeInstalledApi();
      break;
    case Scan::Directive::Error:
      Course.Stops.emplace(File, Each.Within);
    }
  }
}

/// The conditional of the branch, if it is passed once and nothing after it depends on its outcome.
std::optional<Walk::Conditional> Walk::plainConditionalOf(Stretch Branch) const {
  const Scan &Text = Files[Branch.first].Text;
  const Visits &Own = Course.Entered.at(Branch.first);
  uint32_t First = Branch.second, End = Branch.second + 1;
  while (Text.Branches[First].Earlier != Scan::NoBranch)
    First = Text.Branches[First].Earlier;
  const auto IsPart = [&](uint32_t Index) { return Index != Scan::NoBranch && Index >= First; };
  while (End < Text.Branches.size() &&
         (IsPart(Text.Branches[End].Within) || IsPart(Text.Branches[End].Earlier)))
    ++End;
  if ((Own.Count > 1 && !Text.IsGuarded) || Own.Steering.find_first_in(First, End) >= 0)
    return std::nullopt;
  return Conditional{Branch.first, First, End};
}

void Walk::decideAgain(const Conditional &Whole, std::set<Stretch> &Turned) {
  const std::optional<Time> At = whenTested({Whole.File, Whole.First});
  if (!At)
    return;
  const Scan &Text = Files[Whole.File].Text;
  llvm::BitVector Settled(Whole.End);
  for (Stretch Each(Whole.File, Whole.First); Each.second < Whole.End; ++Each.second) {
    const bool WasOn = Course.On.erase(Each);
    Course.Tested.erase(Each);
    if (WasOn !=
        (isOn({Whole.File, Text.Branches[Each.second].Within}) && decide(Each, *At, Settled)))
      Turned.insert(Each);
  }
}

Walk::Revision Walk::revise(const Macros &Changes) {
  Revision Made;
  std::set<Conditional> Affected;
  bool IsPlain = true;
  for (const auto &[Name, Value] : Changes) {
    if (Start[Name] == Value)
      continue;
    Made.Before[Name] = std::exchange(Start[Name], Value);
    IsPlain &= Name != Version && Name != BindingsVersion;
    for (const Stretch &Reader : Course.Readers[Name])
      if (const std::optional<Conditional> Whole = plainConditionalOf(Reader))
        Affected.insert(*Whole);
      else
        IsPlain = false;
  }
  if (IsPlain) {
    for (const Conditional &Each : Affected)
      decideAgain(Each, Made.Turned);
    return Made;
  }
  Made.Replaced = std::exchange(Course, Record());
  enter(Main, 0);
  std::ranges::set_symmetric_difference(Made.Replaced->On, Course.On,
                                        std::inserter(Made.Turned, Made.Turned.end()));
  return Made;
}

void Walk::takeBack(Revision Made) {
  if (!Made.Replaced)
    return change(Made.Before);
  Start = changed(std::move(Start), Made.Before);
  Course = std::move(*Made.Replaced);
}

} // namespace cllint::tool
