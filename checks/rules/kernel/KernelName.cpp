#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Only a source that is known in full can show that a kernel is not in it.
class KernelName final : public Check {
  void onCreate(const Object &Kernel, const State &S, Reporter &Report) const override {
    if (!Kernel.InSource || !Kernel.InSource->IsMissing ||
        !S.record(Kernel.MadeBy).Code->find(Role::KernelName))
      return;
    const auto Distance = [&](const kernels::Signature &Each) {
      return llvm::StringRef(Each.Name).edit_distance_insensitive(Kernel.Name);
    };
    const std::vector<kernels::Signature> &All = Kernel.InSource->Others;
    const kernels::Signature &Nearest = *std::ranges::min_element(All, {}, Distance);
    const bool IsClose = 2 * Distance(Nearest) <= Kernel.Name.size();
    Report(Kernel.MadeAt, "the program has no kernel '{0}'; {1} '{2}'{3}", Kernel.Name,
           IsClose           ? "did you mean"
           : All.size() == 1 ? "its only kernel is"
                             : "the nearest name is",
           Nearest.Name, IsClose ? "?" : "")
        .note(Nearest.Where, "'" + Nearest.Name + "' is defined here")
        .unless(S.record(Kernel.MadeBy).IsProbe);
  }
};

const Register<KernelName> Entry({"opencl-kernel-name", Category::Correctness,
                                  "The program has no kernel of that name"});

} // namespace
} // namespace cllint::rules
