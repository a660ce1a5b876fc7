#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// An unmap takes exactly what a map of the same object returned.
class UnmapPointerMismatch final : public Check {
  bool spansCalls() const override { return true; }

  static const char *complaint(Unmap::Verdict Is) {
    switch (Is) {
    case Unmap::Advanced:
      return "{0} has moved since the map returned it; keep the original pointer for the unmap";
    case Unmap::OtherBuffer:
      return "{0} was mapped from another object than {1}; unmap it from the one it came from";
    case Unmap::NeverMapped:
      return "{0} did not come from a map of {1}; pass the pointer that the map returned";
    case Unmap::OwnStorageElsewhere:
      return "{0} points into the host memory behind {1}, but not where the mapping starts; pass "
             "the pointer that the map returned";
    case Unmap::OwnStorage:
      return "{0} is the host memory behind {1}, not the map's result; drivers accept it, but the "
             "specification does not promise that, so keep and pass the pointer that the map "
             "returned";
    case Unmap::NoSvmMapping:
      return "no mapping starts at {0}; pass the pointer that clEnqueueSVMMap was given";
    default:
      return nullptr;
    }
  }

  void onUnmap(const Unmap &U, const State &, Reporter &Report) override {
    const char *Complaint = complaint(U.Is);
    if (!Complaint)
      return;
    const Mapping *M = U.From ? U.From : U.Meant;
    Report(U.By.Where, Complaint, quoted(U.By.spelling(Role::MappedPointer), "this pointer"),
           quoted(U.By.spelling(Role::Memory), "this buffer"))
        .note(M ? M->MadeAt : NoSite, "mapped here")
        .category(U.Is == Unmap::OwnStorage ? Category::Portability : Category::Correctness);
  }
};

const Register<UnmapPointerMismatch>
    UnmapPointerMismatchRule({"opencl-unmap-pointer-mismatch", Category::Correctness,
                              "An unmap is not given the pointer that its map returned"});

} // namespace
} // namespace cllint::rules
