#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// The device may work on a copy of a USE_HOST_PTR object. Only a map, or a transfer between the
/// object and its own storage, brings the two into step.
class HostPtrUnmappedAccess final : public TrackingCheck {
  // Of such an object: the site of a change to one copy that the other has not seen.
  static constexpr Fact HostWrote{.Name = "host-wrote-at",
                                  .Widens = Fact::Widen::KeepsFirstChange,
                                  .Lives = Fact::Lifetime::UntilContentsEscape};
  static constexpr Fact DeviceWrote{.Name = "device-wrote-at",
                                    .Widens = Fact::Widen::KeepsFirstChange,
                                    .Lives = Fact::Lifetime::UntilContentsEscape};

  /// The site of a migration since, towards the copy that is behind.
  static constexpr Fact Migrated{.Name = "migrated-at",
                                 .Widens = Fact::Widen::KeepsFirstChange,
                                 .Lives = Fact::Lifetime::UntilContentsEscape};

  static Draft &mindMigration(Draft &D, const Object &Buffer, const State &S) {
    const auto At = S.Facts.id<SiteId>(Migrated, Buffer.Id);
    return D.note(At, "only some vendors bring the two copies into step at a migration")
        .category(At ? Category::Portability : Category::Correctness);
  }

  void onCall(const Call &C, const State &S, Reporter &) override {
    if (C.Function.Does != api::Action::Migrate)
      return;
    const bool ToHost = S.constant(C[Role::MigrationFlags]).value_or(0) & api::migration::ToHost;
    const Fact &Behind = ToHost ? DeviceWrote : HostWrote;
    S.forEachListed(C, [&](Value Handle) {
      if (const Object *Buffer = S.Objects.of(Handle); Buffer && S.Program.TargetsXilinx)
        S.Facts.clear(Behind, Buffer->whole().Id);
      else if (Buffer && S.Facts.id<SiteId>(Behind, Buffer->Id))
        S.Facts.setNumber(Migrated, Buffer->Id, C.Where);
    });
  }

  Draft &reportWrite(SiteId Written, const Object &Buffer, const std::string &Name, const State &S,
                     Reporter &Report) const {
    return mindMigration(
               Report(Written,
                      "{0} is written without mapping {1}, so the device may never see the change",
                      quoted(Spellings.lookup(Written), "host memory"), Name),
               Buffer, S)
        .note(Buffer.MadeAt, "lent to OpenCL with CL_MEM_USE_HOST_PTR here");
  }

  void read(const HostAccess &Access, const Borrower &Of, const State &S, Reporter &Report) const {
    const Object &Buffer = *Of.Buffer;
    if (const SiteId Written =
            Of.isUnmapped() ? S.Facts.id<SiteId>(DeviceWrote, Buffer.Id) : NoSite)
      mindMigration(Report(Access.Where,
                           "{0} is read without mapping {1}, so it may still hold the data from "
                           "before the device wrote",
                           quoted(Access.Spelling, "host memory"),
                           quoted(S.Objects.nameOf(Buffer), "its buffer")),
                    Buffer, S)
          .note(Buffer.MadeAt, "lent to OpenCL with CL_MEM_USE_HOST_PTR here")
          .note(Written, "the device writes here; map the buffer before reading")
          .note(KernelStores.lookup({Buffer.Id, Written}), "the kernel writes it here")
          .causedBy(Written);
    // What was stored reaches the kernel by value.
    if (Access.As == Role::ArgumentValue)
      S.Facts.clear(HostWrote, Buffer.Id);
  }

  void write(const HostAccess &Access, const Borrower &Of, const State &S) {
    S.Facts.clear(DeviceWrote, Of.Buffer->Id);
    if (Of.isUnmapped() && !S.Facts.id<SiteId>(HostWrote, Of.Buffer->Id)) {
      S.Facts.setNumber(HostWrote, Of.Buffer->Id, Access.Where);
      Spellings[Access.Where] = Access.Spelling;
    }
  }

  void onHostAccess(const HostAccess &Access, const State &S, Reporter &Report) override {
    if (Access.How != HostAccess::Pass)
      for (const Borrower &Each : S.Contents.borrowers(Access))
        if (!Each.Buffer->isSvm())
          Access.How == HostAccess::Read ? read(Access, Each, S, Report) : write(Access, Each, S);
  }

  void onMap(const Mapping &New, const State &S, Reporter &Report) override {
    if (!New.Buffer)
      return;
    if (const SiteId Written =
            New.Flags.has(api::map::Read) ? S.Facts.id<SiteId>(HostWrote, New.Buffer->Id) : NoSite)
      reportWrite(Written, *New.Buffer, quoted(S.Objects.nameOf(*New.Buffer), "its buffer"), S,
                  Report)
          .note(New.MadeAt, "this map may undo the write; map the buffer before it");
    S.Facts.clear(HostWrote, New.Buffer->whole().Id);
    S.Facts.clear(DeviceWrote, New.Buffer->whole().Id);
  }

  // A store is harmless if a write from the same storage follows, so it is judged by what does.
  void onDeviceAccess(const DeviceAccess &Access, const State &S, Reporter &Report) override {
    const Object &Buffer = Access.Memory;
    if (const auto Written = S.Facts.id<SiteId>(HostWrote, Buffer.Id); Written && Access.MayRead)
      reportWrite(Written, Buffer, Access.Name, S, Report)
          .note(Access.By.Where, Access.actor() + " uses it here; map the buffer around the write");
    S.Facts.clear(HostWrote, Buffer.whole().Id);
    S.Facts.clear(Migrated, Buffer.Id);
    if (Access.Writes && Buffer.memory().Storage && !Buffer.memory().Parent && !Buffer.isSvm()) {
      S.Facts.setNumber(DeviceWrote, Buffer.Id, Access.By.Where);
      KernelStores[{Buffer.Id, Access.By.Where}] = Access.statement();
    }
  }

  /// The name of what the host wrote at each site.
  llvm::DenseMap<SiteId, llvm::StringRef> Spellings;
  /// By object and launch, the kernel's statement that writes it, if that is known.
  llvm::DenseMap<std::pair<Sym, SiteId>, Position> KernelStores;
};

const Register<HostPtrUnmappedAccess> HostPtrUnmappedAccessRule(
    {"opencl-host-ptr-unmapped-access", Category::Correctness,
     "The memory behind a USE_HOST_PTR object is accessed without a map"});

} // namespace
} // namespace cllint::rules
