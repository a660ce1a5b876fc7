#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Without USE_HOST_PTR or COPY_HOST_PTR, a new object holds whatever was in the memory.
class UninitializedBuffer final : public Check {
  static Draft &report(SiteId Where, const std::string &Subject, const Object &Memory,
                       Reporter &Report) {
    return Report(Where, "{0}, but nothing has been put into it", Subject)
        .note(
            Memory.whole().MadeAt,
            Memory.IsSvm
                ? "allocated here; write or fill it first"
                : "created without data here; use CL_MEM_COPY_HOST_PTR, or write or fill it first")
        .causedBy(Memory.whole().MadeAt)
        .onEveryPath();
  }

  void onDeviceAccess(const DeviceAccess &Access, const State &S, Reporter &Report) const override {
    // A kernel of unknown source may want an image only for its size and format.
    const bool Reads = Access.Parameter
                           ? Access.Reads && Access.Parameter->ReadsFirst
                           : Access.Reads && !(Access.Argument && Access.Memory.Noun == "image");
    if (!Reads || !S.isUndefined(Access.Memory) || Access.Memory.IsSvm)
      return;
    Draft &D =
        report(Access.By.Where, Access.actor() + " reads " + Access.Name, Access.Memory, Report)
            .note(Access.Parameter ? *Access.Parameter->Read : Position(),
                  "the kernel reads it here")
            .unless(Access.Memory.whole().IsDummy);
    if (Access.Argument && !Access.Parameter)
      D.unless(Access.Memory.whole().IsTakenForOutput);
  }

  void onHostAccess(const HostAccess &Access, const State &S, Reporter &Report) const override {
    // Sending a fresh staging buffer as it is measures bandwidth, and hurts nobody.
    const Mapping *M =
        Access.How == HostAccess::Read && !Access.By ? S.mappingAt(Access.Address) : nullptr;
    if (const Object *Svm =
            Access.How == HostAccess::Read && !Access.By ? S.svmAt(Access.Address) : nullptr;
        Svm && S.isUndefined(*Svm) && !S.openMappings(*Svm).Known.empty())
      report(Access.Where, "the host reads " + quoted(Access.Spelling, "shared memory"), *Svm,
             Report);
    if (const Object *Svm =
            Access.By && Access.As == Role::HostSource ? S.svmAt(Access.Address) : nullptr;
        Svm && S.isUndefined(*Svm))
      report(Access.Where,
             Access.By->name().str() + " reads " + quoted(Access.Spelling, "shared memory"), *Svm,
             Report)
          .unless(Svm->IsDummy);
    if (M && M->Buffer && S.isOpen(*M) &&
        (S.isUndefined(*M->Buffer) || (M->Flags.lacks(api::map::Invalidate) && !M->Buffer->IsSvm &&
                                       S.isUndefined(*M) && S.lastUse(*M->Buffer) == M->MadeBy)))
      report(Access.Where, "the host reads " + quoted(S.nameOf(*M->Buffer), "a mapped buffer"),
             *M->Buffer, Report);
  }
};

const Register<UninitializedBuffer>
    Entry({"opencl-uninitialized-buffer", Category::Correctness,
           "A memory object is read before anything was put into it"});

} // namespace
} // namespace cllint::rules
