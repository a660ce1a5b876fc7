// The list of checks, which both front ends offer.
#pragma once

#include "opencl/EnabledCheck.h"
#include "llvm/ADT/ArrayRef.h"

namespace cllint::rules {

using opencl::EnabledCheck;

/// What the user can set for one check. A check that has options takes them in its constructor.
struct Options {
  bool Strict = false;
};

struct Rule {
  enum Trait : uint8_t {
    Usual,
    OffByDefault,
    /// See `EnabledCheck::SeeksLossesAfterFailure`.
    StrictSeeksLossesAfterFailure,
  };
  /// With its prefix: "opencl-leak".
  std::string Name;
  Category Kind;
  llvm::StringRef Summary;
  Trait Is = Usual;
  // `Register` fills these in.
  bool HasOptions = false;
  std::unique_ptr<opencl::Check> (*Make)(const Options &) = nullptr;

  bool isOnByDefault() const { return Is != OffByDefault; }
  EnabledCheck enable(const Options &Given) const;
};

/// Sorted by name.
llvm::ArrayRef<Rule> allRules();
const Rule *findRule(llvm::StringRef Name);
void addRule(Rule New);

/// The list to run: the chosen checks, and all the others as silent ones. A check's questions and
/// facts take up some of a root's budgets, so leaving it out could change the others' findings.
std::vector<EnabledCheck> withAllOthers(llvm::ArrayRef<EnabledCheck> Chosen);

} // namespace cllint::rules
