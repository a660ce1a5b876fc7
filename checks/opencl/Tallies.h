// What the model tells of its own reach, for the summary.
#pragma once

#include "support/Position.h"

namespace cllint::opencl {

/// A place that creates a kernel, with its name if that is known.
struct KernelUse {
  /// Of several runs, the last of these counts.
  enum Result : uint8_t { FromBinary, Unresolved, Resolved };
  Position Where;
  std::string Name;
  Result Is = Unresolved;
  /// If it is not resolved.
  std::string Why = {};

  auto operator<=>(const KernelUse &) const = default;
};

/// How far the analysis knew the objects of one command.
struct Depth {
  enum Command : uint8_t { Unmap, Transfer, Launch };
  Position Where;
  Command Of = Unmap;
  /// Empty if, on some path, the mapping, the buffers or the kernel's source were known.
  std::string Loss = {};
  Position LostAt = {};

  auto operator<=>(const Depth &) const = default;
};

void fields(auto &Each, KernelUse &K) { Each(K.Where, K.Name, K.Is, K.Why); }
void fields(auto &Each, Depth &D) { Each(D.Where, D.Of, D.Loss, D.LostAt); }

} // namespace cllint::opencl
