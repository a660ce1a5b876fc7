#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Sizes are in bytes, and have to fit both ends.
class TransferSize final : public Check {
  bool spansCalls() const override { return true; }

  /// If the buffer was created with the same count, multiplying the size here would overrun it.
  static void offerBytes(Draft &D, const Call &C, int64_t ElementSize, const State &S) {
    const Value Bytes = S.times(C[Role::Size], ElementSize);
    for (const Role Side : {Role::Source, Role::Target})
      if (const Object *Buffer = C.has(Side) ? S.Objects.of(C[Side]) : nullptr;
          Buffer && Buffer->MadeAt &&
          !S.isAtLeast(Buffer->memory().Size, S.add(C[Role::Offset], Bytes)))
        return;
    D.fix(C, Rewrite::CountBytes);
  }

  /// True if a size is known not to have been multiplied by that of an element.
  static bool countsElements(Value Size, const ir::Argument &Written, int64_t ElementSize,
                             const State &S) {
    if (ElementSize <= 1 || !S.isKnown(Size))
      return false;
    if (const std::optional<int64_t> Number = S.constant(Size))
      return Written.Form == ir::Argument::Unscaled && Number != ElementSize;
    return S.stride(Size) % ElementSize != 0;
  }

  static bool checkSyntax(const Call &C, Role Host, const State &S, Reporter &Report) {
    const ir::Argument &Size = *C.find(Role::Size), &Data = *C.find(Host);
    const llvm::StringRef Measured = S.text(Size.Measures);
    llvm::StringRef Given = C.spelling(Host);
    if (Data.Form == ir::Argument::AddressOf)
      Given.consume_back("[0]");
    if (Measured.empty() || Measured != Given || Data.Extent)
      return false;
    const std::string Name = quoted(Measured, "");
    if (Size.Form == ir::Argument::PointerSize)
      Report(
          C.Where,
          "the size is made of sizeof {0}, which does not measure its data; pass the data's bytes",
          Name);
    else if (Data.Pointee.Size > 1)
      offerBytes(Report(C.Where,
                        "the size counts the elements of {0}, but {1} takes bytes; multiply it by "
                        "their size",
                        Name, C.name()),
                 C, Data.Pointee.Size, S);
    else
      return false;
    return true;
  }

  static bool checkBuffer(const Call &C, Role Side, Value Offset, Value Size, const State &S,
                          Reporter &Report) {
    const Object *Buffer = C.has(Side) ? S.Objects.of(C[Side]) : nullptr;
    // An offset that is not known cannot make it fit.
    if (!Buffer || S.constant(Buffer->memory().Size) == 0 ||
        (!S.exceeds(S.add(Offset, Size), Buffer->memory().Size) &&
         !S.exceeds(Size, Buffer->memory().Size)))
      return false;
    Draft &D =
        Report(C.Where, "{0} reaches {1} of {2}, which has {3}; correct the offset or the size",
               C.name(),
               S.constant(S.add(Offset, Size))
                   ? "to byte " + std::to_string(*S.constant(S.add(Offset, Size)))
                   : "past the end",
               quoted(C.spelling(Side), "the buffer"),
               S.bytes(Buffer->memory().Size, "fewer bytes"))
            .note(Buffer->MadeAt, "created here");
    // A floor, as in `max(bytes, 1)`, is for a size that nothing shows to occur.
    if (S.isChoice(Buffer->memory().Size))
      D.onEveryPath();
    return true;
  }

  static void checkHost(const Call &C, Role Host, Value Size, const Object *Buffer, const State &S,
                        Reporter &Report) {
    if (S.Mappings.at(C[Host]))
      return;
    const ir::Argument &Data = S.described(C, Host);
    const Value Room = S.room(C[Host]);
    const std::string Name = quoted(C.spelling(Host), "the host memory");
    if (S.exceeds(Size, Room)) {
      Draft &D = Report(C.Where, "{0} {1} {2}; correct the size, or the allocation", C.name(),
                        Host == Role::HostTarget ? "writes" : "takes",
                        S.constant(Size) && S.constant(Room)
                            ? S.bytes(Size, "") + ", but " + Name + " has " + S.bytes(Room, "") +
                                  (S.isZero(S.offsetOf(C[Host])) ? "" : " from there on")
                            : "more bytes than " + Name + " has");
      // A size that is looked up among several is tied to the data in ways that are not followed.
      // One with a floor, as in `max(bytes, 1)`, exceeds only data that nothing shows to be empty.
      if (C.alternatives(Role::Size) > (S.constant(Size) && !S.constant(Room) ? 1 : 2))
        D.onEveryPath();
    } else if (const Value Whole = Data.Extent ? S.number(Data.Extent) : Room;
               C.has(Role::Size) && S.areEqual(S.times(Size, Data.Pointee.Size), Whole) &&
               countsElements(Size, *C.find(Role::Size), Data.Pointee.Size, S) &&
               (Host == Role::HostPointer || (Buffer && S.areEqual(Buffer->memory().Size, Whole))))
      Report(C.Where,
             "the size counts the elements of {0}, but {1} takes bytes; multiply it by their size",
             Name, C.name());
  }

  /// One variable is scaled to bytes in the size or in the host's pointer, and not in the offset.
  static bool checkOffset(const Call &C, const State &S, Reporter &Report) {
    const Value Offset = C[Role::Offset];
    if (!C.has(Role::Offset) || S.stride(Offset) != 1 || !S.isMultiple(C[Role::Size]))
      return false;
    const int64_t Element = S.stride(C[Role::Size]);
    const Value Host = C[C.has(Role::HostSource) ? Role::HostSource : Role::HostTarget];
    // `size - 2 * margin` leaves a margin at both ends.
    if ((S.shrinksBy(C[Role::Size], Offset) != Element || Element == 2) &&
        !S.areEqual(S.offsetOf(Host), S.times(Offset, Element)))
      return false;
    Report(C.Where,
           "the offset counts elements and the size bytes, but {0} takes bytes for both; multiply "
           "the offset too",
           C.name());
    return true;
  }

  static void checkPattern(const Call &C, const State &S, Reporter &Report) {
    constexpr int64_t Widest = 128;
    const std::optional<int64_t> Bytes = S.constant(C[Role::PatternSize]);
    if (!Bytes)
      return;
    const auto IsUneven = [&](Role Of) { return S.constant(C[Of]).value_or(0) % *Bytes != 0; };
    if (*Bytes > Widest || !std::has_single_bit(static_cast<uint64_t>(*Bytes)))
      Report(C.Where,
             "the pattern has {0} bytes, which is an error; it needs 1, 2, 4, 8, 16, 32, 64 or 128",
             *Bytes);
    else if (const Value Room = S.room(C[Role::Pattern]); S.exceeds(C[Role::PatternSize], Room))
      Report(C.Where, "the pattern's size is {0}, but {1} has only {2}; pass its own size", *Bytes,
             quoted(C.spelling(Role::Pattern), "the pattern"), S.bytes(Room, "fewer bytes"));
    else if (IsUneven(Role::Offset) || IsUneven(Role::Size))
      Report(
          C.Where,
          "the {0} is no multiple of the pattern's {1} bytes, which is an error; it counts bytes",
          IsUneven(Role::Size) ? "size" : "offset", *Bytes);
  }

  /// The ends of an image or rectangle command that are buffers or host memory.
  static void checkBoxes(const Call &C, const State &S, Reporter &Report) {
    for (const api::Side &End : {api::SourceSide, api::TargetSide}) {
      if (C.Function.hasImageAt(End) || (!C.has(End.Object) && !C.has(End.Host)))
        continue;
      const Value Last = S.Shapes.endOf(S.Shapes.box(C, End));
      if (C.has(End.Host))
        checkHost(C, End.Host, Last, nullptr, S, Report);
      else
        checkBuffer(C, End.Object, S.number(0), Last, S, Report);
    }
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    if (C.has(Role::Region))
      return checkBoxes(C, S, Report);
    const bool IsPart = C.has(Role::BufferRegion);
    const Value Size = IsPart ? S.entry(C[Role::BufferRegion], 1, S.sizeType()) : C[Role::Size];
    if (IsPart)
      checkBuffer(C, Role::Parent, S.entry(C[Role::BufferRegion], 0, S.sizeType()), Size, S,
                  Report);
    if (C.has(Role::PatternSize))
      checkPattern(C, S, Report);
    if (checkOffset(C, S, Report))
      return;
    if (C.Function.Does != api::Action::Transfer && C.Function.Does != api::Action::Record &&
        S.constant(Size) == 0 && S.Stack.From != Start::Lifecycle &&
        (!C.has(Role::Properties) || S.isZero(C[Role::Properties])))
      return void(Report(C.Where,
                         "{0} is given a size of 0, which is an error; skip the call, or pass the "
                         "number of bytes",
                         C.name())
                      .onEveryPath());
    for (const Role Host :
         {Role::HostPointer, Role::HostSource, Role::HostTarget, Role::SvmPointer})
      if (C.has(Role::Size) && C.has(Host) && checkSyntax(C, Host, S, Report))
        return;
    if (C.has(Role::Size) &&
        (checkBuffer(C, Role::Source, C[Role::Offset], Size, S, Report) ||
         checkBuffer(C, Role::Memory, C[Role::Offset], Size, S, Report) ||
         checkBuffer(C, Role::Target,
                     C[C.has(Role::TargetOffset) ? Role::TargetOffset : Role::Offset], Size, S,
                     Report)))
      return;
    const Object *Buffer = S.Objects.of(C[C.has(Role::Source) ? Role::Source : Role::Target]);
    for (const Role Host : {Role::HostSource, Role::HostTarget, Role::SvmPointer})
      if (C.has(Host))
        checkHost(C, Host, Size, Buffer, S, Report);
    // With an extension's flag, the pointer may lead to a description of the memory.
    if (C.has(Role::HostPointer) && !S.flags(C, Role::MemoryFlags).hasAny(api::mem::Vendor) &&
        S.flags(C, Role::MemoryFlags).hasAny(api::mem::UseHostPtr | api::mem::CopyHostPtr))
      checkHost(C, Role::HostPointer, C.has(Role::ImageFormat) ? S.Shapes.storageFor(C) : Size,
                nullptr, S, Report);
  }
};

const Register<TransferSize>
    TransferSizeRule({"opencl-transfer-size", Category::Correctness,
                      "A size does not fit the buffer or the host memory"});

} // namespace
} // namespace cllint::rules
