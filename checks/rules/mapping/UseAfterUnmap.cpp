#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// The host touches a region that it has handed back to the device.
class UseAfterUnmap final : public Check {
  bool spansCalls() const override { return true; }

  void onHostAccess(const HostAccess &Access, const State &S, Reporter &Report) override {
    const Mapping *M = S.Mappings.at(Access.Address);
    // Shared virtual memory keeps its address, which commands may be given at any time.
    for (const Borrower &Each : S.Contents.borrowers(Access))
      if (Each.Buffer->isCoarseSvm() && Each.isUnmapped() && Access.isByHost())
        M = S.Svm.justUnmapped(*Each.Buffer);
    const SiteId Unmapped = M ? S.Mappings.unmappedAt(*M) : NoSite;
    if (!Unmapped || (!S.Svm.at(Access.Address) && S.Mappings.openTwin(*M)))
      return;
    Report(Access.Where, "{0} is {1} after it was unmapped",
           quoted(Access.Spelling, "a mapped region"), Access.verb())
        .note(M->MadeAt, "mapped here")
        .note(Unmapped,
              S.Svm.at(Access.Address)
                  ? "unmapped here; finish with the memory first, or map it again"
                  : "unmapped here; map the buffer again, and use the pointer that call returns")
        .causedBy(Unmapped);
  }
};

const Register<UseAfterUnmap> UseAfterUnmapRule({"opencl-use-after-unmap", Category::Correctness,
                                                 "A mapped pointer is used after its unmap"});

} // namespace
} // namespace cllint::rules
