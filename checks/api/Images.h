// Image formats.
#pragma once

#include "llvm/ADT/STLExtras.h"
#include <cstdint>

namespace cllint::api {

/// The values of cl_mem_object_type for the images that have a height.
inline constexpr int64_t Image2D = 0x10F1, Image3D = 0x10F2, Image2DArray = 0x10F3;

/// The bytes of one pixel; 0 for a packed format, or that of an extension.
inline int64_t pixelSize(int64_t ChannelOrder, int64_t ChannelType) {
  const auto Among = [](int64_t Value, std::initializer_list<int64_t> Set) {
    return llvm::is_contained(Set, Value);
  };
  int64_t Channels = 0, Bytes = 0;
  if (Among(ChannelOrder, {0x10B0, 0x10B1, 0x10B8, 0x10B9, 0x10BD}))
    Channels = 1; // R, A, INTENSITY, LUMINANCE, DEPTH
  else if (Among(ChannelOrder, {0x10B2, 0x10B3}))
    Channels = 2; // RG, RA
  else if (Among(ChannelOrder, {0x10B5, 0x10B6, 0x10B7, 0x10C1, 0x10C2, 0x10C3}))
    Channels = 4; // RGBA, BGRA, ARGB, sRGBA, sBGRA, ABGR
  if (Among(ChannelType, {0x10D0, 0x10D2, 0x10D7, 0x10DA}))
    Bytes = 1; // The four kinds of INT8
  else if (Among(ChannelType, {0x10D1, 0x10D3, 0x10D8, 0x10DB, 0x10DD}))
    Bytes = 2; // The four kinds of INT16, HALF_FLOAT
  else if (Among(ChannelType, {0x10D9, 0x10DC, 0x10DE}))
    Bytes = 4; // The two kinds of INT32, FLOAT
  return Channels * Bytes;
}

} // namespace cllint::api
