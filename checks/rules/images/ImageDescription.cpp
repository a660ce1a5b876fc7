#include "rules/Rule.h"

namespace cllint::rules {
namespace {

using api::ImageField;

/// An image's format and descriptor have to agree with themselves, and with the kernel that gets
/// it.
class ImageDescription final : public Check {
  bool spansCalls() const override { return true; }

  static bool checkFormat(const Call &C, api::ImageFormat Format, Reporter &Report) {
    const api::ImageFormat Swapped{Format.Type, Format.Order};
    if (!Swapped.orderName().empty() && !Swapped.typeName().empty())
      Report(C.Where, "the format has {0} as its order and {1} as its type; swap them",
             Swapped.typeName(), Swapped.orderName());
    else if (!Format.neededOrder().empty())
      Report(C.Where, "{0} packs its channels, and needs the order {1}, not {2}", Format.typeName(),
             Format.neededOrder(), Format.orderName())
          .onEveryPath();
    else if (Format.isUnpackedRgb())
      Report(C.Where, "{0} with {1} is invalid in OpenCL 1.2, and optional later; use CL_RGBA",
             Format.orderName(), Format.typeName())
          .category(Category::Portability)
          .onEveryPath();
    else
      return false;
    return true;
  }

  static bool checkFields(const Call &C, const ImageData &New, const State &S, Reporter &Report) {
    using enum ImageField;
    const llvm::ArrayRef<ImageField> Sides = api::sidesOf(New.Type);
    constexpr ImageField AlwaysRead[] = {Type, RowPitch, SlicePitch, MipLevels, Samples, Buffer};
    for (const ImageField Each : llvm::concat<const ImageField>(Sides, AlwaysRead)) {
      const Value Given = S.Shapes.field(C, Each);
      const bool IsSide = llvm::is_contained(Sides, Each);
      if (S.wasNeverSet(Given) && C.has(Role::ImageDescription))
        Report(C.Where, "the field {0} of {1} has never been set; start the descriptor as zeros",
               api::nameOf(Each), quoted(C.spelling(Role::ImageDescription), "the descriptor"))
            .onEveryPath();
      else if (IsSide && New.Type != api::ImageType::Unknown && S.constant(Given) == 0 &&
               S.Stack.From != Start::Lifecycle && S.isZero(S.Shapes.field(C, Buffer)))
        Report(C.Where, "{0} is 0, but an {1} needs at least 1", api::nameOf(Each),
               api::typeName(New.Type))
            .onEveryPath();
      else if (Each == Type && C.has(Role::ImageDescription) && S.constant(Given) &&
               New.Type == api::ImageType::Unknown)
        Report(C.Where,
               "image_type is no type of image; set it to one such as CL_MEM_OBJECT_IMAGE2D")
            .onEveryPath();
      else if (Each == Samples && S.constant(Given).value_or(0))
        Report(C.Where, "num_samples is not 0, which is an error; set it to 0").onEveryPath();
      else if (Each == Buffer && New.Type == api::ImageType::Buffer1D && S.constant(Given) == 0 &&
               S.Stack.From != Start::Lifecycle &&
               (!C.has(Role::Properties) || S.isZero(C[Role::Properties])))
        Report(C.Where, "an image1d_buffer_t is made of a buffer, but its descriptor has none; set "
                        "the field buffer")
            .onEveryPath();
      else
        continue;
      return true;
    }
    return false;
  }

  static void checkPitches(const Call &C, const ImageData &New, const State &S, Reporter &Report) {
    const Value Row = S.Shapes.field(C, ImageField::RowPitch),
                Parent = S.Shapes.field(C, ImageField::Buffer);
    const int64_t Pixel = New.Format.pixelSize();
    const Value Tight = Pixel ? S.times(New.Sides[0], Pixel) : Unknown;
    const Value Slice = api::sidesOf(New.Type).size() == 3
                            ? S.Shapes.field(C, ImageField::SlicePitch)
                            : S.number(0);
    const auto IsGiven = [&](Value Pitch) { return S.isNonZero(Pitch) || S.isMultiple(Pitch); };
    const Object *Buffer = S.Objects.of(Parent);
    if ((IsGiven(Row) || IsGiven(Slice)) && S.isZero(Parent) && C.has(Role::HostPointer) &&
        S.isZero(C[Role::HostPointer]))
      Report(C.Where,
             "an image with no host pointer has a {0} pitch, which is an error; set it to 0",
             IsGiven(Row) ? "row" : "slice")
          .onEveryPath();
    else if (S.constant(Row) != 0 && S.exceeds(Tight, Row))
      Report(C.Where, "the row pitch is less than the {0} of one row; it counts bytes, not pixels",
             S.bytes(Tight, "bytes"))
          .onEveryPath();
    else if (Pixel && S.constant(Row).value_or(0) % Pixel)
      Report(C.Where, "the row pitch is no multiple of the {0} bytes of a pixel", Pixel);
    else if (S.constant(Slice) != 0 &&
             S.exceeds(S.product(S.constant(Row) == 0 ? Tight : Row, New.Sides[1]), Slice))
      Report(C.Where, "the slice pitch is less than the rows of one slice; it counts bytes")
          .onEveryPath();
    else if (Buffer && !Buffer->isImage() &&
             S.exceeds(S.Shapes.storageFor(C), Buffer->memory().Size))
      Report(C.Where, "the image needs {0}, but its buffer has {1}; make the buffer larger",
             S.bytes(S.Shapes.storageFor(C), "more bytes"), S.bytes(Buffer->memory().Size, "fewer"))
          .note(Buffer->MadeAt, "the buffer is created here");
  }

  static void checkArgument(const Call &C, const State &S, Reporter &Report) {
    const Object *Kernel = S.Objects.of(C[Role::Kernel]);
    const kernels::Parameter *Takes =
        Kernel && Kernel->kernel().signature()
            ? Kernel->kernel().parameter(S.constant(C[Role::ArgumentIndex]))
            : nullptr;
    const Object *Image =
        Takes && Takes->Texels != api::Texel::Unknown ? S.Objects.of(S.boundHandle(C)) : nullptr;
    const api::ImageFormat Format = Image ? Image->memory().Image.Format : api::ImageFormat();
    if (Format.texel() == api::Texel::Unknown || Format.texel() == Takes->Texels)
      return;
    const llvm::StringRef Verb = Takes->Written ? "write_image" : "read_image";
    Report(C.Where,
           "{0} has channels of {1}, for which the {2}{3} in '{4}' is undefined; use {2}{5}, or "
           "another format",
           quoted(C.spelling(Role::ArgumentValue), "the image"), Format.typeName(), Verb,
           api::suffixOf(Takes->Texels), Kernel->kernel().Name, api::suffixOf(Format.texel()))
        .note(Image->MadeAt, "created here")
        .note(Takes->TexelsAt, "the kernel calls it here")
        .onEveryPath();
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    if (C.has(Role::ArgumentValue))
      return checkArgument(C, S, Report);
    if (!C.has(Role::ImageFormat) || S.isZero(C[Role::ImageFormat]) ||
        S.isZero(C[Role::ImageDescription]))
      return;
    const ImageData New = S.Shapes.newImage(C);
    // An extension's flag or property may give the pitches another meaning.
    const bool IsPlain = !S.flags(C, Role::MemoryFlags).hasAny(api::mem::Vendor) &&
                         (!C.has(Role::Properties) || S.isZero(C[Role::Properties]));
    if (!checkFormat(C, New.Format, Report) && !checkFields(C, New, S, Report) && IsPlain)
      checkPitches(C, New, S, Report);
  }
};

const Register<ImageDescription> ImageDescriptionRule(
    {"opencl-image-description", Category::Correctness,
     "An image's format or descriptor is invalid, or is not what the kernel reads"});

} // namespace
} // namespace cllint::rules
