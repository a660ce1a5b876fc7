#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// A kernel is attached to its program until it is released and its launches have finished.
class RebuildWithKernels final : public Check {
  void onCall(const Call &C, const State &S, Reporter &Report) override {
    const bool Builds =
        C.Function.Does == api::Action::Build || C.Function.Does == api::Action::Compile;
    const Object *Program = Builds ? S.Objects.of(C[Role::Program]) : nullptr;
    if (!Program)
      return;
    const std::string Name = quoted(C.spelling(Role::Program), "the program");
    S.Programs.forEachKernel(*Program, [&](const Object &Kernel) {
      if (S.References.isLive(Kernel))
        Report(C.Where,
               "{0} is built again while its kernel{1} exists, which is an error; release the "
               "kernel first",
               Name, Kernel.kernel().label())
            .note(Kernel.MadeAt, "the kernel is created here");
      else if (S.Commands.isInFlight(Kernel))
        Report(C.Where,
               "{0} is built again while a launch may still hold its kernel{1}, which is an "
               "error; wait for the launch first",
               Name, Kernel.kernel().label())
            .note(S.Calls[S.Commands.lastUse(Kernel)].Where,
                  "launched here, and nothing has waited for it since");
    });
  }
};

const Register<RebuildWithKernels>
    RebuildWithKernelsRule({"opencl-rebuild-with-kernels", Category::Correctness,
                            "A program is built again while it has kernels"});

} // namespace
} // namespace cllint::rules
