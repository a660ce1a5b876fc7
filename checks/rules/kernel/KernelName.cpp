#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// A source that is known in full shows that a kernel is not in it. Failing that, the project's
/// sources may show that its name is misspelled.
class KernelName final : public Check {
  bool spansCalls() const override { return true; }

  void onCreate(const Call &C, const Object &New, const State &S, Reporter &Report) override {
    const KernelData &Kernel = New.kernel();
    if (!Kernel.InSource || !Kernel.InSource->IsMissing || !C.has(Role::KernelName))
      return;
    const auto Distance = [&](const kernels::Signature &Each) {
      return llvm::StringRef(Each.Name).edit_distance_insensitive(Kernel.Name);
    };
    const std::vector<kernels::Signature> &All = Kernel.InSource->Others;
    const kernels::Signature &Nearest = *std::ranges::min_element(All, {}, Distance);
    const bool IsClose = 2 * Distance(Nearest) <= Kernel.Name.size();
    Report(C.Where, "the program has no kernel '{0}'; {1} '{2}'{3}", Kernel.Name,
           IsClose           ? "did you mean"
           : All.size() == 1 ? "its only kernel is"
                             : "the nearest name is",
           Nearest.Name, IsClose ? "?" : "")
        .note(Nearest.Where, "'" + Nearest.Name + "' is defined here")
        .note(Kernel.InSource->IsByName ? C.Where : NoSite,
              "the program's source is not known, but no source in the project has that kernel")
        // A program may ask for a kernel to see if it is there.
        .unless([&S, Id = C.Id] { return S.Statuses.of(Id).Reactions.has(Status::Retries); });
  }
};

const Register<KernelName> KernelNameRule({"opencl-kernel-name", Category::Correctness,
                                           "The program has no kernel of that name"});

} // namespace
} // namespace cllint::rules
