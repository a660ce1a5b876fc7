#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// CL_MEM_COPY_HOST_PTR takes one snapshot.
class StaleHostCopy final : public Check {
  void onDeviceAccess(const DeviceAccess &Access, const State &S, Reporter &Report) const override {
    const Object &Buffer = Access.Memory.whole();
    const SiteId Changed = S.sourceChanged(Buffer);
    if (!Changed || !Access.Argument || !(Access.Parameter ? Access.Reads : Access.MayRead))
      return;
    Report(Changed,
           "{0} is changed after {1} was copied from it, so the kernel gets the old data; "
           "send the change with {2}",
           quoted(S.spellingAt(Changed), "host memory"), Access.Name, Buffer.writer())
        .note(Buffer.MadeAt, "CL_MEM_COPY_HOST_PTR copies it here, once")
        .note(Access.By.Where, "the kernel is launched here")
        .causedBy(Changed)
        .onePer(Buffer.MadeAt)
        .unless(Buffer.SourceIsLost)
        .unless(Buffer.SourceChanges.at(Changed));
  }
};

const Register<StaleHostCopy>
    Entry({"opencl-stale-host-copy", Category::Correctness,
           "The source of a COPY_HOST_PTR object is changed as if the device would see it"});

} // namespace
} // namespace cllint::rules
