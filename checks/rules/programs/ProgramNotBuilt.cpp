#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// A program made from source, from a binary or from IL has no kernels until it is built.
class ProgramNotBuilt final : public Check {
  static void checkDevice(const Call &C, const State &S, Reporter &Report) {
    const Object *Kernel = S.Objects.of(C[Role::Kernel]), *Queue = S.Objects.of(C[Role::Queue]);
    const Object *Program = Kernel && Queue ? S.Objects.of(Kernel->Source) : nullptr;
    if (!Program || Program->Escaped || Program->program().Devices.empty() ||
        !llvm::all_of(Program->program().Devices, [&](Value Built) {
          return S.Objects.areOtherEntries(S.pick(Built), S.pick(Queue->queue().Device));
        }))
      return;
    Report(C.Where,
           "the program of {0} has not been built for the device of {1}; build it for all the "
           "context's devices",
           quoted(C.spelling(Role::Kernel), "the kernel"),
           quoted(C.spelling(Role::Queue), "the queue"))
        .note(Program->MadeAt, "the program is created here")
        .note(Queue->MadeAt, "the queue is created here")
        .mendedAt(Program->MadeAt);
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    if (C.Function.Does == api::Action::Launch)
      return checkDevice(C, S, Report);
    const Object *Program =
        C.Function.Makes == api::ObjectKind::Kernel ? S.Objects.of(C[Role::Program]) : nullptr;
    if (!Program || !S.Programs.isUnbuilt(*Program))
      return;
    const ir::Instruction &Made = *S.Calls[Program->MadeBy].Code;
    // Xilinx's runtime loads a binary when the program is created.
    const bool FromBinary = Made.find(Role::Binary) && !Made.api().Name.contains("WithIL");
    if (FromBinary && S.Program.TargetsXilinx)
      return;
    Report(C.Where, "{0} has not been built, so it has no kernels; call clBuildProgram first{1}",
           quoted(C.spelling(Role::Program), "the program"),
           Made.find(Role::Binary) ? ", which a compiled program needs too" : "")
        .category(FromBinary ? Category::Portability : Category::Correctness)
        .note(Program->MadeAt, "created here")
        .mendedAt(Program->MadeAt);
  }
};

const Register<ProgramNotBuilt>
    ProgramNotBuiltRule({"opencl-program-not-built", Category::Correctness,
                         "A kernel is created from a program that has not been built"});

} // namespace
} // namespace cllint::rules
