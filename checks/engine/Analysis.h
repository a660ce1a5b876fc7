// Runs the checks over a module.
#pragma once

#include "engine/Finding.h"
#include "ir/IR.h"
#include <memory>

namespace cllint::engine {

class Check;

struct EnabledCheck {
  std::string Name;
  Category Kind;
  std::shared_ptr<const Check> Instance;
};

/// A root whose analysis went past one of the limits in core/Limits.h.
struct BudgetHit {
  Position Where;
  std::string Function;
  std::string Budget;

  auto operator<=>(const BudgetHit &) const = default;
};

struct Result {
  std::vector<Finding> Findings;
  std::vector<BudgetHit> Budgets;
};

Result analyze(const ir::Module &Program, llvm::ArrayRef<EnabledCheck> Checks);

} // namespace cllint::engine
