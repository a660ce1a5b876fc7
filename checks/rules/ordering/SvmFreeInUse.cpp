#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// clSVMFree waits for nothing.
class SvmFreeInUse final : public Check {
  void onHostEnd(const HostEnd &End, const State &S, Reporter &Report) const override {
    const Object *Svm = End.How == HostEnd::SvmFreed ? S.svmAt(End.Address) : nullptr;
    if (!Svm || S.releasedBy(*Svm))
      return;
    const std::string Name = quoted(End.Spelling, "shared memory");
    const auto Judge = [&](const Use &U) {
      Report(End.Where,
             "{0} is freed while {1} may still be using it; finish the queue first, or "
             "use clEnqueueSVMFree",
             Name, U.As == Use::Kernel ? "a kernel" : S.text(S.record(U.By->MadeBy).Code->Spelling))
          .note(U.By->Where, "enqueued here, and nothing has waited for it since");
    };
    S.forEachPendingUse(*Svm, Judge);
    for (const Object *Buffer : Svm->Children) {
      S.forEachPendingUse(*Buffer, Judge);
      if (S.isLive(*Buffer))
        Report(End.Where, "{0} is freed before the buffer over it; release {1} first", Name,
               quoted(S.nameOf(*Buffer), "the buffer"))
            .note(Buffer->MadeAt, "the buffer is created here");
    }
  }
};

const Register<SvmFreeInUse>
    Entry({"opencl-svm-free-in-use", Category::Correctness,
           "Shared virtual memory is freed while a command or a buffer uses it"});

} // namespace
} // namespace cllint::rules
