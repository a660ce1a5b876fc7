#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// The device may work on a copy of a USE_HOST_PTR object. Only a map, or a transfer between the
/// object and its own storage, brings the two into step.
class HostPtrUnmappedAccess final : public Check {
  static Draft &reportWrite(SiteId Written, const Object &Buffer, const std::string &Name,
                            const State &S, Reporter &Report) {
    return Report(Written,
                  "{0} is written without mapping {1}, so the device may never see the change",
                  quoted(S.spellingAt(Written), "host memory"), Name)
        .note(Buffer.MadeAt, "lent to OpenCL with CL_MEM_USE_HOST_PTR here");
  }

  void onHostAccess(const HostAccess &Access, const State &S, Reporter &Report) const override {
    if (Access.How != HostAccess::Read)
      return;
    for (const State::Borrower &Each : S.borrowers(Access)) {
      const SiteId Written =
          Each.isUnmapped() && !Each.Buffer->IsSvm ? S.unseenDeviceWrite(*Each.Buffer) : 0;
      if (Written)
        Report(Access.Where,
               "{0} is read without mapping {1}, so it may still hold the data from "
               "before the device wrote",
               quoted(Access.Spelling, "host memory"), quoted(S.nameOf(*Each.Buffer), "its buffer"))
            .note(Each.Buffer->MadeAt, "lent to OpenCL with CL_MEM_USE_HOST_PTR here")
            .note(Written, "the device writes here; map the buffer before reading")
            .note(S.storeBehind(*Each.Buffer, Written), "the kernel writes it here")
            .causedBy(Written);
    }
  }

  void onMap(const Mapping &New, const State &S, Reporter &Report) const override {
    const SiteId Written =
        New.Buffer && New.Flags.is(api::map::Read, UINT64_MAX) ? S.unseenHostWrite(*New.Buffer) : 0;
    if (Written)
      reportWrite(Written, *New.Buffer, quoted(S.nameOf(*New.Buffer), "its buffer"), S, Report)
          .note(New.MadeAt, "this map may undo the write; map the buffer before it");
  }

  // A store is harmless if a write from the same storage follows, so it is judged by what does.
  void onDeviceAccess(const DeviceAccess &Access, const State &S, Reporter &Report) const override {
    const SiteId Written = S.unseenHostWrite(Access.Memory);
    if (!Written || !Access.MayRead)
      return;
    reportWrite(Written, Access.Memory, Access.Name, S, Report)
        .note(Access.By.Where, Access.actor() + " uses it here; map the buffer around the write");
  }
};

const Register<HostPtrUnmappedAccess>
    Entry({"opencl-host-ptr-unmapped-access", Category::Correctness,
           "The memory behind a USE_HOST_PTR object is accessed without a map"});

} // namespace
} // namespace cllint::rules
