#include "api/Images.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::api {
namespace {

struct ChannelOrder {
  llvm::StringRef Name;
  int64_t Value;
  /// 0 where only a packed type tells the size.
  int64_t Channels;
};

constexpr int64_t Rgb = 0x10B4, Rgba = 0x10B5, Rgbx = 0x10BC;

constexpr ChannelOrder Orders[] = {
    {"CL_R", 0x10B0, 1},         {"CL_A", 0x10B1, 1},     {"CL_RG", 0x10B2, 2},
    {"CL_RA", 0x10B3, 2},        {"CL_RGB", Rgb, 0},      {"CL_RGBA", Rgba, 4},
    {"CL_BGRA", 0x10B6, 4},      {"CL_ARGB", 0x10B7, 4},  {"CL_INTENSITY", 0x10B8, 1},
    {"CL_LUMINANCE", 0x10B9, 1}, {"CL_RGBx", Rgbx, 0},    {"CL_DEPTH", 0x10BD, 1},
    {"CL_sRGBA", 0x10C1, 4},     {"CL_sBGRA", 0x10C2, 4}, {"CL_ABGR", 0x10C3, 4},
};

struct ChannelType {
  llvm::StringRef Name;
  int64_t Value;
  /// Of one channel, or of all if they are packed.
  int64_t Bytes;
  Texel Gives;
  /// The number of channels that are packed into one number, if they are.
  int64_t Packs = 0;
};

constexpr ChannelType Types[] = {
    {"CL_SNORM_INT8", 0x10D0, 1, Texel::Float},
    {"CL_SNORM_INT16", 0x10D1, 2, Texel::Float},
    {"CL_UNORM_INT8", 0x10D2, 1, Texel::Float},
    {"CL_UNORM_INT16", 0x10D3, 2, Texel::Float},
    {"CL_UNORM_SHORT_565", 0x10D4, 2, Texel::Float, 3},
    {"CL_UNORM_SHORT_555", 0x10D5, 2, Texel::Float, 3},
    {"CL_UNORM_INT_101010", 0x10D6, 4, Texel::Float, 3},
    {"CL_SIGNED_INT8", 0x10D7, 1, Texel::Signed},
    {"CL_SIGNED_INT16", 0x10D8, 2, Texel::Signed},
    {"CL_SIGNED_INT32", 0x10D9, 4, Texel::Signed},
    {"CL_UNSIGNED_INT8", 0x10DA, 1, Texel::Unsigned},
    {"CL_UNSIGNED_INT16", 0x10DB, 2, Texel::Unsigned},
    {"CL_UNSIGNED_INT32", 0x10DC, 4, Texel::Unsigned},
    {"CL_HALF_FLOAT", 0x10DD, 2, Texel::Float},
    {"CL_FLOAT", 0x10DE, 4, Texel::Float},
    {"CL_UNORM_INT_101010_2", 0x10E0, 4, Texel::Float, 4},
};

template <typename Row, size_t Count> Row rowFor(const Row (&Table)[Count], int64_t Value) {
  const Row *Found = std::ranges::find(Table, Value, &Row::Value);
  return Found == std::end(Table) ? Row{} : *Found;
}

} // namespace

ImageType imageType(int64_t Value) {
  return Value >= llvm::to_underlying(ImageType::Image2D) &&
                 Value <= llvm::to_underlying(ImageType::Buffer1D)
             ? static_cast<ImageType>(Value)
             : ImageType::Unknown;
}

llvm::StringRef typeName(ImageType Of) {
  constexpr llvm::StringRef Names[] = {"image2d_t", "image3d_t",       "image2d_array_t",
                                       "image1d_t", "image1d_array_t", "image1d_buffer_t"};
  return Of == ImageType::Unknown
             ? ""
             : Names[llvm::to_underlying(Of) - llvm::to_underlying(ImageType::Image2D)];
}

llvm::StringRef nameOf(ImageField Field) {
  constexpr llvm::StringRef Names[] = {
      "image_type",      "image_width",       "image_height",   "image_depth", "image_array_size",
      "image_row_pitch", "image_slice_pitch", "num_mip_levels", "num_samples", "buffer"};
  return Names[llvm::to_underlying(Field)];
}

llvm::ArrayRef<ImageField> sidesOf(ImageType Of) {
  using enum ImageField;
  static constexpr ImageField Solid[] = {Width, Height, Depth},
                              Planes[] = {Width, Height, ArraySize}, Lines[] = {Width, ArraySize};
  switch (Of) {
  case ImageType::Image3D:
    return Solid;
  case ImageType::Image2D:
    return {Solid, 2};
  case ImageType::Array2D:
    return Planes;
  case ImageType::Array1D:
    return Lines;
  default:
    return {Solid, 1};
  }
}

llvm::StringRef suffixOf(Texel Kind) {
  constexpr llvm::StringRef Suffixes[] = {"", "f", "i", "ui"};
  return Suffixes[llvm::to_underlying(Kind)];
}

llvm::StringRef ImageFormat::orderName() const { return rowFor(Orders, Order).Name; }
llvm::StringRef ImageFormat::typeName() const { return rowFor(Types, Type).Name; }
Texel ImageFormat::texel() const { return rowFor(Types, Type).Gives; }

int64_t ImageFormat::pixelSize() const {
  const ChannelType Row = rowFor(Types, Type);
  return Row.Packs ? Row.Bytes : Row.Bytes * rowFor(Orders, Order).Channels;
}

llvm::StringRef ImageFormat::neededOrder() const {
  const int64_t Packs = orderName().empty() ? 0 : rowFor(Types, Type).Packs;
  if (Packs == 3 && Order != Rgb && Order != Rgbx)
    return "CL_RGB or CL_RGBx";
  return Packs == 4 && Order != Rgba ? "CL_RGBA" : "";
}

bool ImageFormat::isUnpackedRgb() const {
  return (Order == Rgb || Order == Rgbx) && !typeName().empty() && !rowFor(Types, Type).Packs;
}

} // namespace cllint::api
