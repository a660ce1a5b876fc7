// A walk whose macros were changed equals one that started with them.
#include "macros/Walk.h"
#include "Random.h"
#include "llvm/ADT/STLExtras.h"

using namespace cllint::tool;
using cllint::test::Random;

namespace {

constexpr uint64_t Seeds = 1500;
constexpr size_t FileCount = 3, MacroCount = 6;

std::string someMacro(Random &R) { return "M" + std::to_string(R.below(MacroCount)); }
std::string someValue(Random &R) { return R.below(3) ? std::to_string(R.below(3)) : someMacro(R); }

std::string someCondition(Random &R) {
  const std::string Test = R.below(2) ? "defined ( " + someMacro(R) + " )" : someValue(R);
  return R.below(3) ? Test : Test + (R.below(2) ? " && " : " || ! ") + someMacro(R);
}

void addDirectives(Random &R, Scan &Text, uint32_t Within, size_t Most) {
  for (size_t Left = R.below(Most + 1); Left; --Left) {
    const size_t Kind = R.below(12);
    if (Kind == 0)
      Text.Directives.push_back({Scan::Directive::Define, Within, 0, someMacro(R), someValue(R)});
    else if (Kind == 1)
      Text.Directives.push_back({R.below(2) ? Scan::Directive::Undefine : Scan::Directive::Error,
                                 Within, 0, someMacro(R)});
    else if (Kind == 2) {
      Text.Directives.push_back({Scan::Directive::Include, Within, uint32_t(Text.Includes.size())});
      Text.Includes.emplace_back().File = R.below(FileCount);
    } else
      for (uint32_t Earlier = Scan::NoBranch, Rivals = 1 + R.below(3); Rivals; --Rivals) {
        const uint32_t Index = Text.Branches.size();
        Text.Branches.push_back(
            {0, 0, "", someCondition(R), Within, std::exchange(Earlier, Index)});
        Text.Directives.push_back({Scan::Directive::Branch, Within, Index});
        addDirectives(R, Text, Index, Most / 2);
      }
  }
}

Macros someMacros(Random &R) {
  Macros Some;
  for (size_t Left = 1 + R.below(2); Left; --Left)
    Some[someMacro(R)] = R.below(3) ? std::optional(someValue(R)) : std::nullopt;
  return Some;
}

std::vector<Stretch> stretchesOf(llvm::ArrayRef<SourceFile> Files) {
  std::vector<Stretch> All;
  for (const auto &[File, Each] : llvm::enumerate(Files)) {
    All.emplace_back(File, Scan::NoBranch);
    for (size_t Index = 0; Index < Each.Text.Branches.size(); ++Index)
      All.emplace_back(File, Index);
  }
  return All;
}

void check(Random &R) {
  std::vector<SourceFile> Files(FileCount);
  for (SourceFile &Each : Files) {
    Each.Text.IsGuarded = R.below(2);
    addDirectives(R, Each.Text, Scan::NoBranch, 3);
  }
  const std::vector<Stretch> All = stretchesOf(Files);
  const auto AreAlike = [&](const Walk &A, const Walk &B) {
    return A.stops() == B.stops() && llvm::all_of(All, [&](Stretch Each) {
             return A.isOn(Each) == B.isOn(Each) && A.whenTested(Each) == B.whenTested(Each);
           });
  };
  Macros Start = someMacros(R);
  Walk Revised(Files, 0, Start);
  for (int Round = 0; Round < 8; ++Round) {
    const Macros Changes = someMacros(R);
    const Walk Before(Files, 0, Start), After(Files, 0, changed(Start, Changes));
    const std::set<Stretch> Turned = Revised.supposing(Changes, [&](const auto &Seen) {
      R.require(AreAlike(Revised, After), "a supposed change equals a new walk");
      return Seen;
    });
    R.require(AreAlike(Revised, Before), "a supposed change leaves no trace");
    for (const Stretch &Each : All)
      R.require(Turned.contains(Each) == (Before.isOn(Each) != After.isOn(Each)),
                "exactly the branches that went on or off are given");
    if (R.below(2)) {
      Revised.change(Changes);
      Start = changed(Start, Changes);
      R.require(AreAlike(Revised, After), "a change equals a new walk");
    }
  }
}

} // namespace

int main() {
  for (uint64_t Seed = 0; Seed < Seeds; ++Seed) {
    Random R(Seed);
    check(R);
  }
  llvm::outs() << Seeds << " sets of directives\n";
}
