#include "opencl/Shapes.h"

#include "opencl/Objects.h"

namespace cllint::opencl {
namespace {

using api::ImageField;
using api::ImageType;

constexpr ir::Type EnumType{.Is = ir::Type::Unsigned, .Size = 4};

} // namespace

Value ShapeQuery::field(const Call &In, ImageField Which) const {
  const int64_t Index = llvm::to_underlying(Which);
  if (!In.has(Role::ImageDescription)) {
    constexpr Role Arguments[] = {Role::Width,     Role::Height,   Role::Depth,
                                  Role::ArraySize, Role::RowPitch, Role::SlicePitch};
    const bool IsLength = Which > ImageField::Type && Which <= ImageField::SlicePitch;
    const Role Plays = IsLength ? Arguments[Index - 1] : Role::Parent;
    return (IsLength || Which == ImageField::Buffer) && In.has(Plays) ? In[Plays] : V.constant(0);
  }
  const Value Start = M.pick(In[Role::ImageDescription]);
  // Two numbers of 4 bytes lie between the sizes and the buffer.
  const int64_t AfterSizes = llvm::to_underlying(ImageField::MipLevels) * wordSize();
  switch (Which) {
  case ImageField::Type:
    return Host.load(Start, EnumType);
  case ImageField::MipLevels:
  case ImageField::Samples:
    return entry(V.add(Start, AfterSizes), Which == ImageField::Samples, EnumType);
  case ImageField::Buffer:
    return Host.load(V.add(Start, AfterSizes + 2 * int64_t{EnumType.Size}),
                     {ir::Type::Handle, api::ObjectKind::Memory});
  default:
    return entry(Start, Index, sizeType());
  }
}

ImageType ShapeQuery::typeOf(const Call &In) const {
  if (In.has(Role::ImageDescription))
    return api::imageType(constant(field(In, ImageField::Type)).value_or(0));
  if (In.has(Role::Depth))
    return ImageType::Image3D;
  if (In.has(Role::Height))
    return In.has(Role::ArraySize) ? ImageType::Array2D : ImageType::Image2D;
  return !In.has(Role::Width)      ? ImageType::Unknown
         : In.has(Role::ArraySize) ? ImageType::Array1D
         : In.has(Role::Parent)    ? ImageType::Buffer1D
                                   : ImageType::Image1D;
}

ImageData ShapeQuery::newImage(const Call &In) const {
  ImageData New;
  if (!In.has(Role::ImageFormat))
    return New;
  const auto Part = [&](int64_t Index) {
    return constant(entry(In[Role::ImageFormat], Index, EnumType)).value_or(0);
  };
  New.Format = {Part(0), Part(1)};
  New.Type = typeOf(In);
  if (New.Type == ImageType::Unknown)
    return New;
  New.Sides.fill(V.constant(1));
  for (const auto &[Side, Which] : llvm::zip(New.Sides, api::sidesOf(New.Type)))
    // A plane of another image takes its lengths from that, and gives them as 0.
    Side = constant(field(In, Which)) == 0 ? Unknown : field(In, Which);
  New.MayHaveLevels = constant(field(In, ImageField::MipLevels)) != 0;
  return New;
}

Box ShapeQuery::pitched(Box Tight, Value Row, Value Slice) const {
  // A pitch that may be 0 is at least the tight one in either case.
  const auto IsGiven = [&](Value Pitch) {
    return isKnown(Pitch) && (isNonZero(Pitch) || isMultiple(Pitch));
  };
  Tight.RowPitch = IsGiven(Row) ? Row : Tight.Region[0];
  Tight.SlicePitch = IsGiven(Slice) ? Slice : product(Tight.RowPitch, Tight.Region[1]);
  return Tight;
}

Value ShapeQuery::storageFor(const Call &In) const {
  const ImageData New = newImage(In);
  const int64_t Pixel = New.Format.pixelSize();
  if (!Pixel || New.Type == ImageType::Unknown)
    return Unknown;
  const Value Zero = V.constant(0);
  return endOf(pitched(
      {{Zero, Zero, Zero}, {times(New.Sides[0], Pixel), New.Sides[1], New.Sides[2]}, Zero, Zero},
      field(In, ImageField::RowPitch), field(In, ImageField::SlicePitch)));
}

std::array<Value, 3> ShapeQuery::triple(const Call &In, Role Which) const {
  const auto At = [&](int64_t Index) {
    return In.has(Which) ? entry(In[Which], Index, sizeType()) : V.constant(0);
  };
  return {At(0), At(1), At(2)};
}

int64_t ShapeQuery::unitOf(const Call &In) const {
  for (const api::Side &Each : api::Sides)
    if (In.Function.hasImageAt(Each)) {
      const Object *Image = Objects.of(In[Each.Object]);
      return Image ? Image->memory().Image.Format.pixelSize() : 0;
    }
  return 1;
}

Box ShapeQuery::box(const Call &In, const api::Side &End) const {
  Box Tight{triple(In, End.Origin), triple(In, Role::Region), Unknown, Unknown};
  const int64_t Unit = unitOf(In);
  Tight.Region[0] = Unit ? times(Tight.Region[0], Unit) : Unknown;
  if (const Role Start = End.Object == Role::Target ? Role::TargetOffset : Role::Offset;
      In.has(Start))
    Tight.Origin[0] = In[Start];
  return pitched(Tight, In[End.RowPitch], In[End.SlicePitch]);
}

Value ShapeQuery::startOf(const Box &Of) const {
  return add(Of.Origin[0],
             add(product(Of.Origin[1], Of.RowPitch), product(Of.Origin[2], Of.SlicePitch)));
}

Value ShapeQuery::endOf(const Box &Of) const {
  const auto Before = [&](Value Count, Value Pitch) {
    return product(V.add(M.pick(Count), -1), Pitch);
  };
  return add(add(startOf(Of), Of.Region[0]),
             add(Before(Of.Region[1], Of.RowPitch), Before(Of.Region[2], Of.SlicePitch)));
}

Value ShapeQuery::pack(const std::array<Value, 3> &Coordinates) const {
  Value Packed = V.constant(0);
  for (const Value Each : Coordinates)
    Packed = add(Each, times(Packed, 1 << 20));
  return Packed;
}

Value ShapeQuery::extent(const Call &In) const {
  if (In.has(Role::Width) || In.has(Role::ImageDescription)) {
    // A length that an image does not have is 0 or 1 at its creation, and 1 in a region.
    const auto Length = [&](ImageField Which) {
      return constant(field(In, Which)) == 0 ? V.constant(1) : field(In, Which);
    };
    return pack({Length(ImageField::Width), Length(ImageField::Height), Length(ImageField::Depth)});
  }
  const bool IsImage =
      In.Function.hasImageAt(api::SourceSide) || In.Function.hasImageAt(api::TargetSide);
  return IsImage ? pack(triple(In, Role::Region)) : In[Role::Size];
}

Value ShapeQuery::origin(const Call &In) const {
  for (const api::Side &Each : api::Sides)
    if (In.Function.hasImageAt(Each))
      return pack(triple(In, Each.Origin));
  return In[Role::Offset];
}

} // namespace cllint::opencl
