// The whole numbers that a kernel computes from its arguments and from its place in the launch.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include <cstdint>
#include <optional>
#include <vector>

namespace cllint::kernels {

/// An index into a kernel's formulas. An operand comes before the formulas that use it.
enum FormulaId : uint32_t { NoFormula };

/// A condition is 1 or 0. Numbers do not overflow.
struct Formula {
  enum Kind : uint8_t {
    Constant,
    /// `Number` is the parameter's index.
    Argument,
    /// How many iterations a loop has done; `Number` tells the loops apart.
    Iteration,
    // For these, `Number` is the dimension.
    GlobalId,
    LocalId,
    GroupId,
    GlobalSize,
    LocalSize,
    GroupCount,
    GlobalOffset,
    // The rest have operands.
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Mask,
    Less,
    Equal,
    Both,
    Select,
  };
  Kind Is = Constant;
  int64_t Number = 0;
  std::array<FormulaId, 3> Operands = {};
  /// A comparison of unsigned numbers, among which a negative one is in truth a large one.
  bool IsUnsigned = false;

  bool hasOperands() const { return Is >= Add; }
  bool hasDimension() const { return Is >= GlobalId && Is <= GlobalOffset; }
  bool needsGroups() const {
    return hasDimension() && Is != GlobalId && Is != GlobalSize && Is != GlobalOffset;
  }

  /// Its value, given those of its operands. Nothing where the device's own would differ.
  std::optional<int64_t> apply(const std::array<std::optional<int64_t>, 3> &Given) const;

  auto operator<=>(const Formula &) const = default;
};

/// The formulas that these are made of, themselves included, in order.
std::vector<FormulaId> partsOf(llvm::ArrayRef<Formula> All, llvm::ArrayRef<FormulaId> Wholes);

} // namespace cllint::kernels
