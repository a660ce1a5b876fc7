#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Mappings are unmapped, shared memory goes to clSVMFree, and objects are released.
class WrongDeallocator final : public Check {
  bool spansCalls() const override { return true; }

  void onHostEnd(const HostEnd &End, const State &S, Reporter &Report) override {
    if (End.How == HostEnd::OutOfScope)
      return;
    const std::string Name = quoted(End.Spelling, "this pointer");
    const Mapping *M = S.Mappings.at(End.Address);
    const Object *Svm = S.Svm.at(End.Address);
    if (const api::ObjectKind Kind = S.kindOf(End.Address); Kind > api::ObjectKind::Platform) {
      Report(End.Where, "{0} is a {1}, not memory to free; call {2}", Name, api::typeName(Kind),
             api::releaseFunction(Kind)->Name)
          .note(S.Objects.of(End.Address) ? S.Objects.of(End.Address)->MadeAt : NoSite,
                "created here");
    } else if (M && !S.Mappings.isInDoubt(*M)) {
      // Once a USE_HOST_PTR object is unmapped, the mapped pointer is just the program's own
      // memory.
      const Object *Buffer = M->Buffer ? &M->Buffer->whole() : nullptr;
      const bool IsGivenBack = Buffer && Buffer->memory().Storage && !S.References.isLive(*Buffer);
      if (M->MadeAt && ((Buffer && Buffer->memory().Flags.lacks(api::mem::UseHostPtr)) ||
                        (S.Mappings.isOpen(*M) && !IsGivenBack)))
        Report(End.Where,
               "{0} came from a map, and belongs to OpenCL; unmap it, and do not free it", Name)
            .note(M->MadeAt, "mapped here");
    } else if (End.How == HostEnd::Freed && Svm && Svm->MadeAt) {
      Report(End.Where, "{0} came from {1}; give it to {2}", Name,
             S.Calls[Svm->MadeBy].Code->api().Name, Svm->releaser())
          .note(Svm->MadeAt, "allocated here");
    } else if (End.How == HostEnd::SvmFreed && !Svm && S.isHostData(End.Address)) {
      Report(End.Where,
             "{0} was not allocated by OpenCL, so OpenCL cannot free it; use the "
             "function that matches its allocation",
             Name);
    } else if (End.How == HostEnd::SvmFreed && Svm && Svm->MadeAt &&
               S.isNonZero(S.offsetOf(End.Address))) {
      Report(End.Where, "{0} points into the middle of shared memory; pass what {1} returned", Name,
             S.Calls[Svm->MadeBy].Code->api().Name)
          .note(Svm->MadeAt, "allocated here");
    }
  }
};

const Register<WrongDeallocator>
    WrongDeallocatorRule({"opencl-wrong-deallocator", Category::Correctness,
                          "Memory or an object is given back by the wrong function"});

} // namespace
} // namespace cllint::rules
