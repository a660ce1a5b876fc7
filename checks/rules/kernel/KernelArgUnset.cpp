#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Every argument has to be set, even one that the kernel does not use.
class KernelArgUnset final : public Check {
  bool spansCalls() const override { return true; }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    const Object *Kernel =
        C.Function.Does == api::Action::Launch ? S.Objects.of(C[Role::Kernel]) : nullptr;
    const kernels::Signature *Source = Kernel ? Kernel->kernel().signature() : nullptr;
    if (!Source)
      return;
    for (const auto &[Index, Each] : llvm::enumerate(Source->Parameters))
      if (S.Arguments.isUnset(*Kernel, Index))
        return void(Report(C.Where, "'{0}' is launched without its argument {1}, {2}; set it first",
                           Source->Name, Index, quoted(Each.Name, "which has no name"))
                        .note(Kernel->MadeAt, "the kernel is created here")
                        .note(Each.Where, "the parameter is declared here")
                        .causedBy(Kernel->MadeAt)
                        .onPlainPath());
  }
};

const Register<KernelArgUnset>
    KernelArgUnsetRule({"opencl-kernel-arg-unset", Category::Correctness,
                        "A kernel is launched with an argument that was never set"});

} // namespace
} // namespace cllint::rules
