// The sizes of images, and of the boxes that image and rectangle commands move.
#pragma once

#include "opencl/CallQuery.h"

namespace cllint::opencl {

/// One end of such a command. Its lengths are in bytes, except for the rows and slices of `Origin`
/// and `Region`.
struct Box {
  std::array<Value, 3> Origin, Region;
  /// What a pitch of 0 stands for has been filled in.
  Value RowPitch, SlicePitch;
};

class ShapeQuery : CallQuery {
public:
  ShapeQuery(const CallQuery &Base, const class ObjectTable &Objects)
      : CallQuery(Base), Objects(Objects) {}

  /// A field of the descriptor that a call creates an image with, or the argument in its place.
  Value field(const Call &In, api::ImageField Which) const;
  /// What the call's arguments say of the image that it creates.
  ImageData newImage(const Call &In) const;
  /// The bytes that the host memory or the buffer behind that image needs at least.
  Value storageFor(const Call &In) const;

  /// The entries of an origin or a region; zeros if the call has none.
  std::array<Value, 3> triple(const Call &In, Role Which) const;
  /// The bytes in one unit of a command's region: an image's pixel, or 1. 0 if that is not known.
  int64_t unitOf(const Call &In) const;
  /// For an end that is no image.
  Box box(const Call &In, const api::Side &End) const;
  /// The offset of its first byte, and the one after its last.
  Value startOf(const Box &Of) const;
  Value endOf(const Box &Of) const;

  /// The size of what a call creates or transfers, and where it starts. For an image, each is one
  /// number made of three, and is good only for comparing.
  Value extent(const Call &In) const;
  Value origin(const Call &In) const;

private:
  api::ImageType typeOf(const Call &In) const;
  Box pitched(Box Tight, Value Row, Value Slice) const;
  Value pack(const std::array<Value, 3> &Coordinates) const;

  const ObjectTable &Objects;
};

} // namespace cllint::opencl
