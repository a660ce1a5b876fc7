#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// A mapping's pointer is lost, or its buffer gets its last release, while it is open.
class MissingUnmap final : public Check {
public:
  explicit MissingUnmap(const Options &Given) : Strict(Given.Strict) {}

private:
  /// Pinned memory for transfers: mapped once and for good, and never given to the device.
  static bool isStaging(const Loss &L, const State &S) {
    const Mapping &M = *L.Region;
    if (!M.Buffer || !M.Buffer->MadeAt || S.Mappings.timesMapped(*M.Buffer) != 1 ||
        S.Contents.timesUsed(*M.Buffer) || !M.Buffer->memory().Parts.empty() || M.UnmappedBy ||
        M.NullUnmap)
      return false;
    // It is no staging buffer if its pointer is lost before it is released, or points to the
    // program's own storage and is never used.
    return (L.Record.How == LossRecord::ByRelease ||
            (S.Losses.of(*M.Buffer).Kept == Never && !M.Buffer->Escaped)) &&
           (M.Touched || !M.Buffer->memory().Storage);
  }

  void onLoss(const Loss &L, const State &S, Reporter &Report) override {
    const bool AfterFailure = !L.Record.Mode.isNormal(),
               AtExit = L.Record.How == LossRecord::AtExit,
               ByRelease = L.Record.How == LossRecord::ByRelease;
    if (!L.Region || (!Strict && (AfterFailure || AtExit || isStaging(L, S))))
      return;
    if (L.Region->NullUnmap)
      return void(Report(L.Home,
                         "{0} is cleared before its unmap, so the mapping stays open; keep the "
                         "pointer until then",
                         quoted(L.Name, "the mapped pointer"))
                      .note(L.Record.At, "the mapped pointer is lost here")
                      .note(L.Region->NullUnmap, "this unmap is given null"));
    const Object *Buffer = L.Region->Buffer;
    Report(L.Home, "{0} is not unmapped{1}; add {2} once the host is done with it",
           L.Name.empty() ? (Buffer && Buffer->isSvm() ? "" : "the mapping of ") +
                                quoted(Buffer ? S.Objects.nameOf(*Buffer) : "", "this buffer")
                          : quoted(L.Name, ""),
           AfterFailure           ? " when a call fails"
           : L.Region->UnmappedBy ? " on every path"
                                  : "",
           Buffer && Buffer->isSvm() ? "clEnqueueSVMUnmap" : "clEnqueueUnmapMemObject")
        .note(L.Home == L.Region->MadeAt ? NoSite : L.Region->MadeAt, "mapped here")
        .note(L.Record.At, ByRelease && Buffer->isSvm() ? "freed here, still mapped"
                           : ByRelease ? "the buffer has its last release here, still mapped"
                           : AtExit    ? "the program ends here"
                                       : "the mapped pointer is lost here");
  }

  /// Also reports what is left mapped at exit, after a failed call, and for staging.
  const bool Strict;
};

const Register<MissingUnmap> MissingUnmapRule({"opencl-missing-unmap", Category::Resource,
                                               "A mapping is never unmapped",
                                               Rule::StrictSeeksLossesAfterFailure});

} // namespace
} // namespace cllint::rules
