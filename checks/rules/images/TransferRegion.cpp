#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Origins and regions have three entries, and name a box that lies within its image or its rows.
class TransferRegion final : public Check {
  bool spansCalls() const override { return true; }

  static bool checkArray(const Call &C, Role Array, const State &S, Reporter &Report) {
    if (!C.has(Array) || S.isZero(C[Array]))
      return C.has(Array);
    const ir::Argument &Given = S.described(C, Array);
    const std::string Name =
        quoted(C.spelling(Array), Array == Role::Region ? "the region" : "an origin");
    if (Given.Pointee.Size > 1 && Given.Pointee.Size < S.wordSize()) {
      Report(C.Where,
             "{0} has elements of {1} bytes, but {2} reads them as size_t; change their type", Name,
             Given.Pointee.Size, C.name());
      return true;
    }
    if (const std::optional<int64_t> Room = S.constant(S.room(C[Array]));
        Room && *Room < 3 * S.wordSize()) {
      Report(C.Where, "{0} holds only {1} of the 3 entries that {2} reads; end it with {3}", Name,
             *Room / S.wordSize(), C.name(), Array == Role::Region ? "1" : "0");
      return true;
    }
    for (const auto &[Index, Each] : llvm::enumerate(S.Shapes.triple(C, Array))) {
      const bool IsEmpty =
          Array == Role::Region && S.constant(Each) == 0 && S.Stack.From != Start::Lifecycle;
      if (!IsEmpty && !S.wasNeverSet(Each))
        continue;
      Report(C.Where, "entry {0} of {1} {2}", Index, Name,
             IsEmpty ? "is 0, which is an error; a dimension that is not used has a length of 1"
                     : "has never been set")
          .onEveryPath();
      return true;
    }
    return false;
  }

  static void checkImage(const Call &C, const api::Side &End, const State &S, Reporter &Report) {
    const Object *Image = S.Objects.of(C[End.Object]);
    if (!Image || Image->memory().Image.Type == api::ImageType::Unknown)
      return;
    const ImageData &Shape = Image->memory().Image;
    const std::array Origin = S.Shapes.triple(C, End.Origin),
                     Region = S.Shapes.triple(C, Role::Region);
    for (size_t Axis = 0; Axis < Region.size(); ++Axis) {
      const bool Exists = Axis < api::sidesOf(Shape.Type).size();
      const Value Last =
          Exists || !Shape.MayHaveLevels ? S.add(Origin[Axis], Region[Axis]) : Region[Axis];
      if (!S.exceeds(Last, Shape.Sides[Axis]) && !S.exceeds(Region[Axis], Shape.Sides[Axis]))
        continue;
      const std::string Name = quoted(C.spelling(End.Object), "the image");
      const int64_t Pixel = Shape.Format.pixelSize();
      Draft &D =
          !Exists
              ? Report(
                    C.Where,
                    "{0} is an {1}, so entry {2} of the origin must be 0, and that of the region 1",
                    Name, api::typeName(Shape.Type), Axis)
              : Report(C.Where, "the region ends past the {0} of {1}; {2}",
                       api::nameOf(api::sidesOf(Shape.Type)[Axis]), Name,
                       !Axis && S.areEqual(Region[0], S.times(Shape.Sides[0], Pixel))
                           ? "it counts pixels, not bytes"
                           : "correct the origin or the region");
      D.note(Image->MadeAt, "created here").onEveryPath();
      return;
    }
  }

  static void checkPitches(const Call &C, const api::Side &End, const State &S, Reporter &Report) {
    const Box Rows = S.Shapes.box(C, End);
    const Value Row = C[End.RowPitch], Slice = C[End.SlicePitch];
    const Object *Image = S.Objects.of(C[End.Object == Role::Source ? Role::Target : Role::Source]);
    const api::ImageType Type =
        Image && !C.has(End.Origin) ? Image->memory().Image.Type : api::ImageType::Unknown;
    if (S.constant(Row) != 0 && S.exceeds(Rows.Region[0], Row))
      Report(C.Where,
             "a row pitch is less than the {0} of one row; it counts bytes, and 0 stands for rows "
             "with no gap",
             S.bytes(Rows.Region[0], "bytes"))
          .onEveryPath();
    else if ((Type == api::ImageType::Image1D || Type == api::ImageType::Image2D) &&
             (S.constant(Slice).value_or(0) || S.isMultiple(Slice)))
      Report(C.Where, "an {0} has no slices, so the slice pitch must be 0", api::typeName(Type))
          .note(Image->MadeAt, "created here")
          .onEveryPath();
    else if (S.constant(Slice) != 0 && (C.has(End.Origin) || api::sidesOf(Type).size() == 3) &&
             S.exceeds(S.product(Rows.RowPitch, Rows.Region[1]), Slice))
      Report(C.Where, "a slice pitch is less than the rows of one slice; it counts bytes, and 0 "
                      "stands for slices with no gap")
          .onEveryPath();
  }

  static bool overlaps(const Call &C, const Object &From, const Object &To, const State &S) {
    if (&From.whole() != &To.whole() ||
        (&From != &To && (From.isImage() || To.isImage() || !C.has(Role::Size))))
      return false;
    const auto Within = [&](const Object &Part, Role Offset) {
      return Part.memory().Origin ? S.add(Part.memory().Origin, C[Offset]) : C[Offset];
    };
    if (C.has(Role::Size))
      return S.overlap(Within(From, Role::Offset), C[Role::Size], Within(To, Role::TargetOffset),
                       C[Role::Size]) &&
             S.isKnown(C[Role::Offset]) && S.isKnown(C[Role::TargetOffset]);
    if (!C.has(Role::SourceOrigin) || !C.has(Role::TargetOrigin) ||
        (C.has(Role::SourceRowPitch)
             ? !S.areEqual(C[Role::SourceRowPitch], C[Role::TargetRowPitch]) ||
                   !S.areEqual(C[Role::SourceSlicePitch], C[Role::TargetSlicePitch])
             : false))
      return false;
    return llvm::all_of(llvm::zip(S.Shapes.triple(C, Role::SourceOrigin),
                                  S.Shapes.triple(C, Role::TargetOrigin),
                                  S.Shapes.triple(C, Role::Region)),
                        [&](const auto &Axis) {
                          const auto &[One, Other, Length] = Axis;
                          return S.overlap(One, Length, Other, Length);
                        });
  }

  static void checkCopy(const Call &C, const State &S, Reporter &Report) {
    const Object *From = S.Objects.of(C[Role::Source]), *To = S.Objects.of(C[Role::Target]);
    if (!From || !To)
      return;
    const api::ImageFormat Old = From->memory().Image.Format, New = To->memory().Image.Format;
    const auto Differ = [](int64_t A, int64_t B) { return A && B && A != B; };
    if (overlaps(C, *From, *To, S))
      Report(C.Where,
             "{0} is copied onto a part of itself that it overlaps, which is an error; go through "
             "another {1}",
             quoted(C.spelling(Role::Source), "an object"), From->isImage() ? "image" : "buffer")
          .onEveryPath();
    else if (C.has(Role::Region) && (Differ(Old.Order, New.Order) || Differ(Old.Type, New.Type)))
      Report(C.Where,
             "{0} and {1} have different formats, and a copy does not convert; use a kernel",
             quoted(C.spelling(Role::Source), "the source"),
             quoted(C.spelling(Role::Target), "the destination"))
          .note(From->MadeAt, "the source is created here")
          .note(To->MadeAt, "the destination is created here")
          .onEveryPath();
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    if (C.has(Role::Region)) {
      for (const Role Array : {Role::Region, Role::SourceOrigin, Role::TargetOrigin})
        if (checkArray(C, Array, S, Report))
          return;
      for (const api::Side &End : api::Sides)
        if (C.Function.hasImageAt(End))
          checkImage(C, End, S, Report);
        else if (C.has(End.RowPitch) && End.Object != Role::Memory)
          checkPitches(C, End, S, Report);
    }
    if (C.has(Role::Source) && C.has(Role::Target))
      checkCopy(C, S, Report);
    else if (C.has(Role::HostSource) && C.has(Role::HostTarget) &&
             S.distance(C[Role::HostSource], C[Role::HostTarget]) != Unknown &&
             S.overlap(S.offsetOf(C[Role::HostSource]), C[Role::Size],
                       S.offsetOf(C[Role::HostTarget]), C[Role::Size]))
      Report(C.Where,
             "the source and the destination of {0} overlap, which is an error; go through other "
             "memory",
             C.name())
          .onEveryPath();
  }
};

const Register<TransferRegion>
    TransferRegionRule({"opencl-transfer-region", Category::Correctness,
                        "An origin, a region or a pitch is invalid, or a copy overlaps itself"});

} // namespace
} // namespace cllint::rules
