#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// OpenCL may use the storage until the object is deleted. What comes next tells how bad it is.
class HostPtrLifetime final : public Check {
  static Draft &report(SiteId Where, llvm::StringRef Storage, const Object &Buffer,
                       const char *Then, const State &S, Reporter &Report) {
    return Report(Where, "the lifetime of {0} ends while {1}, which was made over it, {2}",
                  quoted(Storage, "host memory"), quoted(S.nameOf(Buffer), "a buffer"), Then)
        .note(Buffer.MadeAt, "lent to OpenCL with CL_MEM_USE_HOST_PTR here")
        .causedBy(Buffer.MadeAt);
  }

  void onHostEnd(const HostEnd &End, const State &S, Reporter &Report) const override {
    for (const Object *Buffer : S.lentTo(End.Address))
      if (!Buffer->IsSvm)
        S.forEachPendingUse(*Buffer, [&](const Use &U) {
          report(End.Where, End.Spelling, *Buffer, "is still in use; wait for the command first", S,
                 Report)
              .note(U.By->Where, "enqueued here, and nothing has waited for it since");
        });
  }

  void onUse(const Use &U, const State &S, Reporter &Report) const override {
    const Object &Buffer = U.Memory->whole();
    if (const SiteId Ended = S.storageEnded(Buffer))
      report(Ended, S.spellingAt(Ended), Buffer,
             "will be used again; keep the memory longer, or use CL_MEM_COPY_HOST_PTR", S, Report)
          .note(U.By->Where, "used here");
  }

  void onHandOver(const Object &Buffer, const State &S, Reporter &Report) const override {
    if (const SiteId Ended = S.storageEnded(Buffer); Ended && !S.hasEnded(Buffer))
      report(Ended, S.spellingAt(Ended), Buffer,
             "lives on; keep the memory longer, or use CL_MEM_COPY_HOST_PTR", S, Report);
  }

  void onEnd(const Object &Buffer, const State &S, Reporter &Report) const override {
    const SiteId Ended = S.afterFailure() ? 0 : S.storageEnded(Buffer);
    if (const CallId By = Ended ? S.releasedBy(Buffer) : 0)
      report(Ended, S.spellingAt(Ended), Buffer,
             "still exists; drivers tolerate that once it is idle, but release the object first", S,
             Report)
          .note(S.record(By).Where, "released only here")
          .category(Category::Portability);
  }
};

const Register<HostPtrLifetime>
    Entry({"opencl-host-ptr-lifetime", Category::Correctness,
           "The memory behind a USE_HOST_PTR object ends before the object"});

} // namespace
} // namespace cllint::rules
