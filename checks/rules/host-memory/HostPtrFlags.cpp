#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// host_ptr is given exactly when USE or COPY is set, and USE goes with neither ALLOC nor COPY.
class HostPtrFlags final : public Check {
  /// Beside fixed flags, a pointer from the caller can be right only if it is always null.
  static bool isGiven(const Call &C, const State &S) {
    const Value Pointer = C[Role::HostPointer];
    return S.isNonZero(Pointer) ||
           (C.isLiteral(Role::MemoryFlags) && S.isFromCaller(Pointer) && !S.isZero(Pointer));
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    using namespace api::mem;
    if (!C.has(Role::MemoryFlags))
      return;
    const Bits Flags = S.flags(C, Role::MemoryFlags);
    const std::string Given = api::spell(api::Family::Memory, Flags.Ones & HostPtr);
    if (C.has(Role::BufferRegion) && Flags.hasAny(HostPtr)) {
      Report(C.Where, "a sub-buffer takes its host-pointer flags from its buffer; remove {0}",
             Given);
    } else if (Flags.has(UseHostPtr) && Flags.hasAny(AllocHostPtr | CopyHostPtr)) {
      Report(C.Where, "CL_MEM_USE_HOST_PTR cannot be combined with {0}; choose one",
             api::spell(api::Family::Memory, Flags.Ones & (AllocHostPtr | CopyHostPtr)));
    } else if (!C.has(Role::HostPointer) || Flags.hasAny(Vendor)) {
      return;
    } else if (Flags.hasAny(UseHostPtr | CopyHostPtr) && S.isZero(C[Role::HostPointer])) {
      Report(C.Where, "{0} needs a host pointer, but it is null; pass the data, or {1}",
             api::spell(api::Family::Memory, Flags.Ones & (UseHostPtr | CopyHostPtr)),
             Flags.has(UseHostPtr) ? "use CL_MEM_ALLOC_HOST_PTR" : "remove the flag")
          .onChosenPath();
    } else if (Flags.lacks(UseHostPtr | CopyHostPtr) && isGiven(C, S)) {
      Report(C.Where, "{0} is passed without CL_MEM_USE_HOST_PTR or CL_MEM_COPY_HOST_PTR; {1}",
             quoted(C.spelling(Role::HostPointer), "a host pointer"),
             Flags.has(AllocHostPtr) ? "add CL_MEM_COPY_HOST_PTR, or pass NULL and map the buffer"
                                     : "add one of them, or pass NULL");
    }
  }
};

const Register<HostPtrFlags>
    HostPtrFlagsRule({"opencl-host-ptr-flags", Category::Correctness,
                      "The host-pointer flags contradict each other, or the pointer"});

} // namespace
} // namespace cllint::rules
