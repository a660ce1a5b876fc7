#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// OpenCL may use the storage until the object is deleted, so it must outlive the object.
class HostPtrLifetime final : public TrackingCheck {
  bool spansCalls() const override { return true; }

  /// Of a USE_HOST_PTR object: the site at which its storage ended.
  static constexpr Fact StorageEnded{.Name = "storage-ended-at"};

  Draft &report(SiteId Ended, const Object &Buffer, const char *Then, const State &S,
                Reporter &Report) const {
    return Report(Ended, "the lifetime of {0} ends while {1}, which was made over it, {2}",
                  quoted(Spellings.lookup(Ended), "host memory"),
                  quoted(S.Objects.nameOf(Buffer), "a buffer"), Then)
        .note(Buffer.MadeAt, "lent to OpenCL with CL_MEM_USE_HOST_PTR here")
        .causedBy(Buffer.MadeAt);
  }

  void onHostEnd(const HostEnd &End, const State &S, Reporter &Report) override {
    const auto IsLive = [&](const Object *Each) { return S.References.isLive(*Each); };
    for (const Object *Buffer : S.Contents.lentTo(End.Address)) {
      if (Buffer->isSvm())
        continue;
      Spellings[End.Where] = End.Spelling;
      S.Commands.forEachPendingUse(*Buffer, [&](const Use &U) {
        report(End.Where, *Buffer, "is still in use; wait for the command first", S, Report)
            .note(U.By->Where, "enqueued here, and nothing has waited for it since");
      });
      S.cases([&] {
        if (IsLive(Buffer) || llvm::any_of(Buffer->memory().Parts, IsLive))
          S.Facts.setNumber(StorageEnded, Buffer->Id, End.Where);
      });
    }
  }

  void onUse(const Use &U, const State &S, Reporter &Report) override {
    const Object &Buffer = U.Memory->whole();
    if (const auto Ended = S.Facts.id<SiteId>(StorageEnded, Buffer.Id))
      report(Ended, Buffer,
             "will be used again; keep the memory longer, or use CL_MEM_COPY_HOST_PTR", S, Report)
          .note(U.By->Where, "used here");
  }

  void onReturn(Value, const State &S, Reporter &Report) override {
    for (const Object &Buffer : S.Objects.all())
      if (Buffer.memory().Storage && S.mode().isNormal())
        S.cases([&] {
          if (const auto Ended = S.Facts.id<SiteId>(StorageEnded, Buffer.Id);
              Ended && !S.References.hasEnded(Buffer))
            report(Ended, Buffer, "lives on; keep the memory longer, or use CL_MEM_COPY_HOST_PTR",
                   S, Report);
        });
  }

  void onEnd(const Object &Buffer, const State &S, Reporter &Report) override {
    const SiteId Ended = S.mode().isNormal() ? S.Facts.id<SiteId>(StorageEnded, Buffer.Id) : NoSite;
    if (const CallId By = Ended ? S.References.releasedBy(Buffer) : NoCall)
      report(Ended, Buffer,
             "still exists; drivers tolerate that once it is idle, but release the object first", S,
             Report)
          .note(S.Calls[By].Where, "released only here")
          .category(Category::Portability);
  }

  /// The name of the storage that ended at each site.
  llvm::DenseMap<SiteId, llvm::StringRef> Spellings;
};

const Register<HostPtrLifetime>
    HostPtrLifetimeRule({"opencl-host-ptr-lifetime", Category::Correctness,
                         "The memory behind a USE_HOST_PTR object ends before the object"});

} // namespace
} // namespace cllint::rules
