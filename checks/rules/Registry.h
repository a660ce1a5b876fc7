// The list of checks, which both front ends offer.
#pragma once

#include "engine/Analysis.h"

namespace cllint::rules {

struct Rule {
  /// With its prefix: "opencl-leak".
  std::string Name;
  Category Kind;
  llvm::StringRef Summary;
  bool HasStrict = false;
  bool OnByDefault = true;
  std::unique_ptr<engine::Check> (*Make)() = nullptr;

  engine::EnabledCheck enable(bool Strict) const;
};

/// Sorted by name.
llvm::ArrayRef<Rule> allRules();
const Rule *findRule(llvm::StringRef Name);
void addRule(Rule New);

} // namespace cllint::rules
