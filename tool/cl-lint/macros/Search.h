// Looks for macros under which a branch is compiled. It sets only those that a build can: one that
// the project defines itself is brought about through the conditions around its #define.
#pragma once

#include "input/Project.h"
#include "macros/Walk.h"
#include <variant>

namespace cllint::tool {

/// How a file is compiled before any search.
struct Premises {
  size_t Main = 0;
  /// From its flags, the compiler and the installed headers.
  Macros Start = {};
  /// Those of them that stay as they are, unless a `MacroGroup` has them; and those that always do.
  std::set<std::string, std::less<>> Installed = {}, Pinned = {};
};

struct Goal {
  Stretch Which;
  bool IsOn = true;
  bool operator==(const Goal &) const = default;
};

struct Switches {
  Macros Changes;
  /// By macro or group, the flag that a message shows.
  std::map<std::string, std::string> Flags;

  void set(llvm::StringRef Macro, const std::optional<std::string> &Value);
  /// "-DA -UB".
  std::string text() const;
};

class Search {
public:
  Search(const Project &P, Premises Given);

  /// Few changes, under which the goal is met and no further #error is reached.
  std::optional<Switches> find(Goal Wanted);
  /// After a failure: true if the goal contradicts itself or leads to an #error, and false if
  /// something that no flag can change stands in its way.
  bool wasImpossible() const { return !IsBlocked; }

  const Premises Given;
  /// It starts with `Given.Start`, except during a search.
  Walk Route;
  /// The stretches with an #error that is reached from the start.
  const std::set<Stretch> Stops;

private:
  /// Either a change, or something that has to be reached first.
  using Step = std::variant<Switches, Goal>;
  using Steps = std::vector<Step>;
  struct Trial;

  std::optional<Switches> pursue(std::vector<Goal> Goals, const Switches &Made);
  Steps stepsTo(Goal Wanted);
  void addSteps(Stretch Branch, bool Wanted, Steps &Into);
  void addStepsFor(llvm::StringRef Macro, const Trial &Test, Steps &Into);
  bool allows(const Switches &Next, const Switches &Made);
  const Scan::Branch &branch(Stretch Which) const;
  bool isIncludeGuard(Stretch Which) const;

  const Project &P;
  /// By macro, each #define that is more than a default, with its value; by file, each #include.
  llvm::StringMap<std::vector<std::pair<Stretch, llvm::StringRef>>> Definitions;
  std::map<uint32_t, std::vector<Stretch>> Inclusions;
  std::set<Macros> Tried;
  unsigned Effort = 0;
  bool IsBlocked = false;
};

} // namespace cllint::tool
