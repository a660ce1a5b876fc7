#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Each map allows one unmap.
class DoubleUnmap final : public Check {
  bool spansCalls() const override { return true; }

  void onUnmap(const Unmap &U, const State &S, Reporter &Report) override {
    if (U.Is != Unmap::AlreadyUnmapped)
      return;
    // A loop that unmaps a pointer from outside if it is set does not show that it ever is.
    if (!U.From->MadeAt && S.Mappings.unmappedAt(*U.From) == U.By.Where &&
        S.isNonZero(U.By[Role::MappedPointer]))
      return;
    Report(U.By.Where, "{0} is unmapped a second time; {1}",
           quoted(U.By.spelling(Role::MappedPointer), "this region"),
           U.Meant ? "pass the pointer that the latest map returned" : "remove one of the unmaps")
        .note(U.From->MadeAt, "mapped here")
        .note(S.Mappings.unmappedAt(*U.From), "first unmapped here")
        .note(U.Meant ? U.Meant->MadeAt : NoSite, "mapped again here, perhaps at another address");
  }
};

const Register<DoubleUnmap> DoubleUnmapRule({"opencl-double-unmap", Category::Correctness,
                                             "One mapping is unmapped twice"});

} // namespace
} // namespace cllint::rules
