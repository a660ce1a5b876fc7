#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// A mapping's pointer is lost, or its buffer gets its last release, while it is open.
class MissingUnmap final : public Check {
  /// Pinned memory for transfers: mapped once and for good, and never given to the device.
  static bool isStaging(const Loss &L) {
    const Mapping &M = *L.Region;
    if (!M.Buffer || !M.Buffer->MadeAt || M.Buffer->Maps != 1 || M.Buffer->Uses ||
        !M.Buffer->Children.empty() || M.UnmappedBy || M.NullUnmap)
      return false;
    // It is of no use as one if the pointer goes before the buffer, or is the program's own and
    // is never touched.
    return (L.How.ByRelease || (M.Buffer->Kept == Never && !M.Buffer->Escaped)) &&
           (M.Touched || !M.Buffer->Storage);
  }

  void onLoss(const Loss &L, const State &S, Reporter &Report) const override {
    if (!L.Region || (!Strict && (L.How.AfterFailure || L.How.AtExit || isStaging(L))))
      return;
    if (L.Region->NullUnmap)
      return void(Report(L.Home,
                         "{0} is cleared before its unmap, so the mapping stays open; keep the "
                         "pointer until then",
                         quoted(L.Name, "the mapped pointer"))
                      .note(L.How.At, "the mapped pointer is lost here")
                      .note(L.Region->NullUnmap, "this unmap is given null"));
    const Object *Buffer = L.Region->Buffer;
    Report(L.Home, "{0} is not unmapped{1}; add {2} once the host is done with it",
           L.Name.empty() ? (Buffer && Buffer->IsSvm ? "" : "the mapping of ") +
                                quoted(Buffer ? S.nameOf(*Buffer) : "", "this buffer")
                          : quoted(L.Name, ""),
           L.How.AfterFailure     ? " when a call fails"
           : L.Region->UnmappedBy ? " on every path"
                                  : "",
           Buffer && Buffer->IsSvm ? "clEnqueueSVMUnmap" : "clEnqueueUnmapMemObject")
        .note(L.Home == L.Region->MadeAt ? 0 : L.Region->MadeAt, "mapped here")
        .note(L.How.At, L.How.ByRelease && Buffer->IsSvm ? "freed here, still mapped"
                        : L.How.ByRelease ? "the buffer has its last release here, still mapped"
                        : L.How.AtExit    ? "the program ends here"
                                          : "the mapped pointer is lost here");
  }
};

const Register<MissingUnmap> Entry({"opencl-missing-unmap", Category::Resource,
                                    "A mapping is never unmapped", /*HasStrict=*/true});

} // namespace
} // namespace cllint::rules
