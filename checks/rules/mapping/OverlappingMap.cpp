#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Two mappings for writing may be separate copies, of which the last unmap wins.
class OverlappingMap final : public Check {
  bool spansCalls() const override { return true; }

  /// Where it starts within the whole buffer.
  static Value start(const Mapping &Of, const State &S) {
    const Value Origin = Of.Buffer->memory().Origin;
    return Origin ? S.add(Origin, Of.Offset) : Of.Offset;
  }

  void onMap(const Mapping &New, const State &S, Reporter &Report) override {
    if (!New.Buffer || !New.isForWriting())
      return;
    const Object &Whole = New.Buffer->whole();
    llvm::SmallVector<const Object *, 4> Sharing{&Whole};
    if (!Whole.isSvm())
      Sharing.append(Whole.memory().Parts);
    for (const Object *Each : Sharing)
      for (const Mapping *Old : S.Mappings.openOn(*Each).Known)
        if (Old->isForWriting() && S.overlap(start(*Old, S), Old->Size, start(New, S), New.Size))
          Report(New.MadeAt,
                 "{0} is mapped for writing where it already is; unmap it first, or keep using the "
                 "first mapping",
                 quoted(S.Objects.nameOf(*New.Buffer), "this memory"))
              .note(Old->MadeAt == New.MadeAt ? NoSite : Old->MadeAt, "first mapped here")
              // A mapping whose pointer is lost is missing its unmap.
              .unless([&S, Old] { return S.Losses.of(*Old).IsAbandoned; });
  }
};

const Register<OverlappingMap>
    OverlappingMapRule({"opencl-overlapping-map", Category::Correctness,
                        "A range is mapped for writing twice at one time"});

} // namespace
} // namespace cllint::rules
