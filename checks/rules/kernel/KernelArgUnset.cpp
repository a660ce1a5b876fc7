#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Every argument has to be set, even one that the kernel does not use.
class KernelArgUnset final : public Check {
  bool spansCalls() const override { return true; }

  /// Whatever its source, a kernel that takes one argument takes all those before it.
  static void findGap(const Call &C, const Object &Kernel, const State &S, Reporter &Report) {
    const int64_t Last = std::min(S.Arguments.lastSet(Kernel), int64_t{limits::ListedArguments});
    for (int64_t Index = 0; Index < Last; ++Index)
      if (S.Arguments.isUnset(Kernel, Index))
        return void(Report(C.Where,
                           "{0} is launched without its argument {1}, though a later one is set; "
                           "set it first",
                           quoted(C.spelling(Role::Kernel), "the kernel"), Index)
                        .note(Kernel.MadeAt, "the kernel is created here")
                        .causedBy(Kernel.MadeAt)
                        .onEveryPath());
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    const Object *Kernel = C.Function.launches() ? S.Objects.of(C[Role::Kernel]) : nullptr;
    const kernels::Signature *Source = Kernel ? Kernel->kernel().signature() : nullptr;
    // Xilinx's kernels have streams among their parameters, which the host does not set.
    if (!Source)
      return Kernel && !S.Program.TargetsXilinx ? findGap(C, *Kernel, S, Report) : void();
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
