// What the host has to know of a kernel. Every fact holds for all the variants of its source.
#pragma once

#include "support/Position.h"
#include <array>
#include <optional>
#include <vector>

namespace cllint::kernels {

struct Parameter {
  enum Kind : uint8_t { Unknown, Value, Buffer, Local, Image, Sampler, Pipe, Queue };
  enum Number : uint8_t { Unclear, Integer, Floating };

  Kind Is = Unknown;
  std::string Name;
  /// As the device's compiler spells it.
  std::string Type;
  Position Where;
  /// Of a value: its bytes on the device, or 0; and its kind, if it is a single number.
  int64_t Size = 0;
  Number Holds = Unclear;

  // Of a buffer or an image.
  bool MayRead = true, MayWrite = true;
  /// An access that no option of the build and no switch among the arguments turns off.
  std::optional<Position> Read, Written;
  /// That read comes before anything that could have stored there.
  bool ReadsFirst = false;
};

struct Signature {
  std::string Name;
  Position Where;
  /// Those that every variant has, and the most that any has.
  std::vector<Parameter> Parameters;
  size_t MostParameters = 0;
  std::optional<std::array<int64_t, 3>> RequiredGroup;

  /// Keeps only what also holds for the other.
  void intersect(const Signature &Other);
};

} // namespace cllint::kernels
