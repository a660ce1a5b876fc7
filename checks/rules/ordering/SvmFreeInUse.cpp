#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// clSVMFree waits for nothing.
class SvmFreeInUse final : public Check {
  void onHostEnd(const HostEnd &End, const State &S, Reporter &Report) override {
    const Object *Svm = End.How == HostEnd::SvmFreed ? S.Svm.at(End.Address) : nullptr;
    if (!Svm || S.References.releasedBy(*Svm))
      return;
    const std::string Name = quoted(End.Spelling, "shared memory");
    const auto Judge = [&](const Use &U) {
      Report(End.Where,
             "{0} is freed while {1} may still be using it; finish the queue first, or "
             "use {2}",
             Name, U.As == Use::Kernel ? "a kernel" : S.text(S.Calls[U.By->MadeBy].Code->Spelling),
             Svm->isUnified() ? Svm->releaser() : "clEnqueueSVMFree")
          .note(U.By->Where, "enqueued here, and nothing has waited for it since");
    };
    S.Commands.forEachPendingUse(*Svm, Judge);
    for (const Object *Buffer : Svm->memory().Parts) {
      S.Commands.forEachPendingUse(*Buffer, Judge);
      if (S.References.isLive(*Buffer))
        Report(End.Where, "{0} is freed before the buffer over it; release {1} first", Name,
               quoted(S.Objects.nameOf(*Buffer), "the buffer"))
            .note(Buffer->MadeAt, "the buffer is created here");
    }
  }
};

const Register<SvmFreeInUse>
    SvmFreeInUseRule({"opencl-svm-free-in-use", Category::Correctness,
                      "Shared virtual memory is freed while a command or a buffer uses it"});

} // namespace
} // namespace cllint::rules
