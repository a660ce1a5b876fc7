#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// A mapping's pointer is lost, or its buffer gets its last release, while it is open.
class MissingUnmap final : public Check {
public:
  explicit MissingUnmap(const Options &Given) : Strict(Given.Strict) {}

private:
  bool spansCalls() const override { return true; }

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

  /// A map whose pointer is never used brings a USE_HOST_PTR object's own storage up to date. If
  /// the object lives on, a later unmap can be given that storage.
  static bool servesStorage(const Loss &L, const State &S) {
    const Mapping &M = *L.Region;
    return M.Buffer && !M.Touched && !M.UnmappedBy && !M.NullUnmap && !M.Buffer->isSvm() &&
           L.Record.How != LossRecord::ByRelease &&
           !M.Buffer->memory().Flags.lacks(api::mem::UseHostPtr) &&
           (M.Buffer->MadeAt ? S.Losses.of(*M.Buffer).Kept != Never || M.Buffer->Escaped
                             : S.symbol(M.Buffer->Id).Origin != 0);
  }

  void onLoss(const Loss &L, const State &S, Reporter &Report) override {
    const bool AtExit = L.Record.How == LossRecord::AtExit,
               ByRelease = L.Record.How == LossRecord::ByRelease;
    const SiteId Thrown = L.Record.Mode.thrownAt();
    if (!L.Region || servesStorage(L, S) ||
        (!Strict && (L.IsAfterError || AtExit || isStaging(L, S) || (Thrown && L.DependsOnCall))))
      return;
    if (L.Region->NullUnmap)
      return void(Report(L.Home,
                         "{0} is cleared before its unmap, so the mapping stays open; keep the "
                         "pointer until then",
                         quoted(L.Name, "the mapped pointer"))
                      .note(L.Record.At, "the mapped pointer is lost here")
                      .note(L.Region->NullUnmap, "this unmap is given null"));
    const Object *Buffer = L.Region->Buffer;
    Draft &D =
        Report(L.Home, "{0} is not unmapped{1}; add {2} once the host is done with it",
               L.Name.empty() ? (Buffer && Buffer->isSvm() ? "" : "the mapping of ") +
                                    quoted(Buffer ? S.Objects.nameOf(*Buffer) : "", "this buffer")
                              : quoted(L.Name, ""),
               L.Record.Mode.failedCall() ? " when a call fails"
               : Thrown                   ? " when an exception is thrown"
               : L.Region->UnmappedBy     ? " on every path"
                                          : "",
               Buffer && Buffer->isSvm() ? "clEnqueueSVMUnmap" : "clEnqueueUnmapMemObject")
            .note(L.Home == L.Region->MadeAt ? NoSite : L.Region->MadeAt, "mapped here")
            .note(Thrown, "thrown here")
            .note(L.Record.At, ByRelease && Buffer->isSvm() ? "freed here, still mapped"
                               : ByRelease ? "the buffer has its last release here, still mapped"
                               : AtExit    ? "the program ends here"
                                           : "the mapped pointer is lost here");
    if (L.isWithinOneFunction(S.Stack))
      D.mendedAt(L.Home);
  }

  /// Also reports what is left mapped at exit, after a failed call, and for staging.
  const bool Strict;
};

const Register<MissingUnmap> MissingUnmapRule({"opencl-missing-unmap", Category::Resource,
                                               "A mapping is never unmapped",
                                               Rule::StrictSeeksLossesAfterFailure});

} // namespace
} // namespace cllint::rules
