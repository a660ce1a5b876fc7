// What the host has to know of a kernel. Every fact holds for all the variants of its source.
#pragma once

#include "api/Images.h"
#include "kernels/Formula.h"
#include "support/Position.h"
#include <array>
#include <optional>
#include <vector>

namespace cllint::kernels {

/// A load or a store at a place that a formula gives.
struct Access {
  /// In bytes.
  FormulaId Offset = NoFormula;
  /// Which work-items make it; none if the data decides.
  FormulaId When = NoFormula;
  int64_t Bytes = 0;
  bool Writes = false;
  Position Where;

  /// Two variants of a source may have it in different places.
  bool operator==(const Access &Other) const {
    return Offset == Other.Offset && When == Other.When && Bytes == Other.Bytes &&
           Writes == Other.Writes;
  }
};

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

  // Of a buffer or of local memory.
  std::vector<Access> Indexed;
  /// It has no other accesses than those.
  bool IsAllIndexed = false;

  // Of an image.
  api::ImageType Shape = api::ImageType::Unknown;
  /// What a sure call of `read_image` or `write_image` takes its channels for, and where that is.
  api::Texel Texels = api::Texel::Unknown;
  Position TexelsAt;
};

struct Signature {
  std::string Name;
  Position Where;
  /// Those that every variant has, and the most that any has.
  std::vector<Parameter> Parameters;
  size_t MostParameters = 0;
  std::optional<std::array<int64_t, 3>> RequiredGroup;
  /// Empty if no parameter has an indexed access.
  std::vector<Formula> Formulas = {};

  /// Keeps only what also holds for the other.
  void intersect(const Signature &Other);
};

} // namespace cllint::kernels
