#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// These flags say what kernels do with an object, not what the host does.
class KernelAccessFlags final : public Check {
  bool spansCalls() const override { return true; }

  /// A kernel's loads from an image need not see its stores, unless one read_write parameter does
  /// both.
  void onLaunch(const Launch &Run, const State &S, Reporter &Report) override {
    const kernels::Signature *Source = Run.Kernel.kernel().signature();
    if (!Source)
      return;
    for (const auto &[Out, Written] : llvm::enumerate(Source->Parameters))
      for (const auto &[In, Read] : llvm::enumerate(Source->Parameters))
        if (Out != In && Written.Is == kernels::Parameter::Image && Written.Written && Read.Read &&
            Read.Is == Written.Is)
          S.cases([&, Out = Out, In = In, &Written = Written, &Read = Read] {
            const Object *Image = S.Objects.of(S.Arguments.bound(Run.Kernel, Out));
            if (Image && Image == S.Objects.of(S.Arguments.bound(Run.Kernel, In)))
              Report(Run.Where,
                     "'{0}' reads {1} through '{2}' and writes it through '{3}', which is "
                     "undefined; use two images",
                     Source->Name, quoted(S.Objects.nameOf(*Image), "one image"), Read.Name,
                     Written.Name)
                  .note(*Written.Written, "the kernel writes it here")
                  .onEveryPath();
          });
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    const Object *Kernel =
        C.Function.Does == api::Action::SetArgument ? S.Objects.of(C[Role::Kernel]) : nullptr;
    const kernels::Parameter *Takes =
        Kernel && Kernel->kernel().signature()
            ? Kernel->kernel().parameter(S.constant(C[Role::ArgumentIndex]))
            : nullptr;
    if (!Takes)
      return;
    const Role Given = C.has(Role::SvmPointer) ? Role::SvmPointer : Role::ArgumentValue;
    const Object *Buffer =
        Given == Role::SvmPointer ? S.Svm.at(C[Given]) : S.Objects.of(S.boundHandle(C));
    const bool Writes = Buffer && Takes->Written &&
                        Buffer->memory().Flags.is(api::mem::ReadOnly, api::mem::KernelAccess);
    if (!Writes && !(Buffer && Takes->Read &&
                     Buffer->memory().Flags.is(api::mem::WriteOnly, api::mem::KernelAccess)))
      return;
    const std::string Flag = Writes ? "CL_MEM_READ_ONLY" : "CL_MEM_WRITE_ONLY";
    Draft &D = Report(C.Where,
                      "{0} is {1}, but '{2}' {3} it through {4}; create it with CL_MEM_READ_WRITE",
                      quoted(C.spelling(Given), quoted(S.Objects.nameOf(*Buffer), "the buffer")),
                      Flag, Kernel->kernel().Name, Writes ? "writes" : "reads",
                      quoted(Takes->Name, "its parameter"))
                   .note(Buffer->MadeAt, "created here")
                   .note(Writes ? *Takes->Written : *Takes->Read,
                         Writes ? "the kernel writes it here" : "the kernel reads it here")
                   .causedBy(Buffer->MadeAt);
    // A sub-buffer is bound by its parent's flags, and an image by the formats that allow both.
    if (Buffer->MadeBy && !Buffer->memory().Parent && Takes->Is == kernels::Parameter::Buffer)
      D.fix(S.Calls[Buffer->MadeBy], Rewrite::LetKernelsReadAndWrite);
  }
};

const Register<KernelAccessFlags>
    KernelAccessFlagsRule({"opencl-kernel-access-flags", Category::Correctness,
                           "A kernel writes a READ_ONLY object, or reads a WRITE_ONLY one"});

} // namespace
} // namespace cllint::rules
