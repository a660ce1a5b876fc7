#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Two mappings for writing may be separate copies, of which the last unmap wins.
class OverlappingMap final : public Check {
  void onMap(const Mapping &New, const State &S, Reporter &Report) const override {
    if (!New.Buffer || !New.isForWriting())
      return;
    const Object &Whole = New.Buffer->whole();
    llvm::SmallVector<const Object *, 4> Sharing{&Whole};
    if (!Whole.IsSvm)
      Sharing.append(Whole.Children);
    for (const Object *Each : Sharing)
      for (const Mapping *Old : S.openMappings(*Each).Known)
        if (Old->isForWriting() && S.overlap(S.add(Each->Origin, Old->Offset), Old->Size,
                                             S.add(New.Buffer->Origin, New.Offset), New.Size))
          Report(New.MadeAt,
                 "{0} is mapped for writing where it already is; unmap it first, or keep using the "
                 "first mapping",
                 quoted(S.nameOf(*New.Buffer), "this memory"))
              .note(Old->MadeAt == New.MadeAt ? 0 : Old->MadeAt, "first mapped here")
              // A mapping whose pointer is lost is missing its unmap.
              .unless(Old->Abandoned);
  }
};

const Register<OverlappingMap> Entry({"opencl-overlapping-map", Category::Correctness,
                                      "A range is mapped for writing twice at one time"});

} // namespace
} // namespace cllint::rules
