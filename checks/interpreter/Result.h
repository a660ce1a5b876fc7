// What the analysis of some roots, or of a whole program, comes to.
#pragma once

#include "interpreter/Basis.h"
#include "opencl/Tallies.h"
#include "report/Finding.h"

namespace cllint::interpreter {

/// A root whose analysis went past one of the limits in support/Limits.h.
struct BudgetHit {
  Position Where;
  std::string Function;
  std::string Budget;

  auto operator<=>(const BudgetHit &) const = default;
};

struct Result {
  std::vector<Finding> Findings;
  std::vector<BudgetHit> Budgets;
  std::vector<opencl::KernelUse> Kernels;
  std::vector<opencl::Depth> Depths;
  /// The OpenCL calls in the user's code that were run with the checks listening.
  std::vector<Position> Checked;
  /// The blocks that were run, in functions that may be roots.
  std::vector<std::pair<uint32_t, uint32_t>> Reached;
  /// See `Coverage`.
  std::vector<uint32_t> Uninformed, Repeated;
  std::vector<std::pair<uint32_t, size_t>> Costs;
  /// What a trial has found: functions, each with its cost.
  std::vector<std::pair<uint32_t, size_t>> TooCostly;
  /// The stated orders of calls that fit no component.
  std::vector<std::vector<std::string>> UnmatchedOrders;
  /// For --trace, one text for each root that ran the function.
  std::vector<std::string> Traces;
  /// Of one task.
  Basis Read;
};

void fields(auto &Each, BudgetHit &B) { Each(B.Where, B.Function, B.Budget); }
void fields(auto &Each, Result &R) {
  Each(R.Findings, R.Budgets, R.Kernels, R.Depths, R.Checked, R.Reached, R.Uninformed, R.Repeated,
       R.Costs, R.TooCostly, R.UnmatchedOrders, R.Traces, R.Read);
}

} // namespace cllint::interpreter
