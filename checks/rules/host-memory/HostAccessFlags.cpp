#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// These flags bind reads, writes and maps; fills, copies and kernels are the device's own.
class HostAccessFlags final : public Check {
  bool spansCalls() const override { return true; }

  static void judge(const Call &C, Role Side, bool Writes, const State &S, Reporter &Report) {
    using namespace api::mem;
    const Object *Buffer = C.has(Side) ? S.Objects.of(C[Side]) : nullptr;
    const uint64_t Against = Buffer ? Buffer->memory().Flags.Ones &
                                          (HostNoAccess | (Writes ? HostReadOnly : HostWriteOnly))
                                    : 0;
    if (!Against)
      return;
    Draft &D =
        Report(
            C.Where,
            "{0} is {1}, so the host may not {2} it; remove the flag, or go through another buffer",
            quoted(C.spelling(Side), "the buffer"), api::spell(api::Family::Memory, Against),
            Writes ? "write" : "read")
            .note(Buffer->MadeAt, "created here");
    // A helper that chooses among flags has branches for its other callers.
    if (C.alternatives(Side) > 1 && !S.Objects.areMadeBeside(C[Side], C.Where))
      D.onEveryPath();
  }

  void onCall(const Call &C, const State &S, Reporter &Report) override {
    if (C.has(Role::HostTarget))
      judge(C, Role::Source, false, S, Report);
    if (C.has(Role::HostSource))
      judge(C, Role::Target, true, S, Report);
    const Bits Flags = S.flags(C, Role::MapFlags);
    if (Flags.has(api::map::Read))
      judge(C, Role::Memory, false, S, Report);
    if (Flags.hasAny(api::map::Write | api::map::Invalidate))
      judge(C, Role::Memory, true, S, Report);
  }
};

const Register<HostAccessFlags>
    HostAccessFlagsRule({"opencl-host-access-flags", Category::Correctness,
                         "The host reads or writes an object against its CL_MEM_HOST_ flags"});

} // namespace
} // namespace cllint::rules
