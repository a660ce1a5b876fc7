#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace run::process {

/// A call stack, innermost first and without the layer's own frames. Each address lies within the
/// instruction that is running or calling.
class Stack {
public:
  /// In a signal handler, it is the stack of the code that was interrupted.
  static Stack here();

  std::span<const uintptr_t> frames() const { return {Frames.data(), Depth}; }
  uint64_t hash() const;

private:
  std::array<uintptr_t, 24> Frames;
  size_t Depth = 0;
};

} // namespace run::process
