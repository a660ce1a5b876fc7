// The types and formats of images.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace cllint::api {

/// The values of cl_mem_object_type.
enum class ImageType : uint16_t {
  Unknown,
  Image2D = 0x10F1,
  Image3D,
  Array2D,
  Image1D,
  Array1D,
  Buffer1D,
};

inline constexpr int64_t BufferType = 0x10F0;

/// `Unknown` for a value that is no image's type.
ImageType imageType(int64_t Value);
/// "image2d_t" for `Image2D`.
llvm::StringRef typeName(ImageType Of);

/// The fields of cl_image_desc, in their order.
enum class ImageField : uint8_t {
  Type,
  Width,
  Height,
  Depth,
  ArraySize,
  RowPitch,
  SlicePitch,
  MipLevels,
  Samples,
  Buffer,
};
llvm::StringRef nameOf(ImageField Field);
/// The fields that give the lengths of an image, in the order of a region's entries.
llvm::ArrayRef<ImageField> sidesOf(ImageType Of);

/// What a kernel gets from a channel: the letters after `read_image`.
enum class Texel : uint8_t { Unknown, Float, Signed, Unsigned };
llvm::StringRef suffixOf(Texel Kind);

/// A cl_image_format. A member that is not known is 0.
struct ImageFormat {
  int64_t Order = 0, Type = 0;

  // Each of these gives nothing for a constant of an extension.
  llvm::StringRef orderName() const;
  llvm::StringRef typeName() const;
  int64_t pixelSize() const;
  Texel texel() const;

  /// The orders that its type needs, if its own is none of them.
  llvm::StringRef neededOrder() const;
  /// True for three channels that are not packed, which OpenCL 1.2 forbids and no version requires.
  bool isUnpackedRgb() const;
};

} // namespace cllint::api
