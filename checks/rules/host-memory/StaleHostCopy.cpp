#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// CL_MEM_COPY_HOST_PTR takes one snapshot. A later store to its source was meant for the device,
/// unless the program goes on to show another use for what it stored.
class StaleHostCopy final : public TrackingCheck {
  /// Of host storage, by object: 1 while that object holds what it copied from there.
  static constexpr Fact Copied{.Name = "copied-to",
                               .IndexedBy = Fact::Index::Symbol,
                               .Lives = Fact::Lifetime::UntilStorageEnds};
  /// Of such an object: the site of a store to its source that nothing has read or sent since.
  static constexpr Fact Changed{.Name = "source-changed-at",
                                .Widens = Fact::Widen::KeepsFirstChange,
                                .Lives = Fact::Lifetime::UntilContentsEscape};

  /// What has happened to the source of one object, on any path.
  struct Source {
    /// Code or a device out of sight may use it, or the root's caller may.
    bool IsOutOfSight = false;
    /// The stores to it, and whether each has turned out to serve another purpose.
    std::map<SiteId, bool> Stores;
    /// The statement that last read it, and the stores that only this read has explained.
    const ir::Instruction *ReadBy = nullptr;
    llvm::SmallVector<SiteId, 0> JustExplained;

    void read(const ir::Instruction *Statement) {
      if (std::exchange(ReadBy, Statement) != Statement)
        JustExplained.clear();
      for (auto &[Where, IsExplained] : Stores)
        if (!std::exchange(IsExplained, true))
          JustExplained.push_back(Where);
    }
  };

  void onCreate(const Call &, const Object &New, const State &S, Reporter &) override {
    const Sym Base = S.baseOf(New.memory().CopiedFrom);
    const Symbol &Storage = S.symbol(Base);
    if (!Base || Storage.Is > Symbol::Heap)
      return;
    // The memory of a library's caller may well be read there.
    Sources[New.Id].IsOutOfSight = !S.Facts.indexes(Copied, Base).empty() && !Storage.isPlace();
    S.watch(Base);
    S.Facts.setNumber(Copied, Base, 1, New.Id);
  }

  void onEscape(Sym Id, Escape How, const State &S, Reporter &) override {
    if (How != Escape::Written)
      for (const Sym Copy : S.Facts.indexes<Sym>(Copied, Id))
        Sources[Copy].IsOutOfSight = true;
  }

  void onHostEnd(const HostEnd &End, const State &S, Reporter &) override {
    for (const Sym Copy : S.Facts.indexes<Sym>(Copied, S.baseOf(End.Address)))
      S.Facts.clear(Changed, Copy);
  }

  void onMap(const Mapping &New, const State &S, Reporter &) override {
    if (New.Buffer && !New.Flags.lacks(api::map::Write | api::map::Invalidate))
      S.Facts.clear(Changed, New.Buffer->whole().Id);
  }

  void onHostAccess(const HostAccess &Access, const State &S, Reporter &) override {
    const Sym Base = S.baseOf(Access.Address);
    for (const Sym Id : S.Facts.indexes<Sym>(Copied, Base))
      S.cases([&] {
        const Object &Copy = *S.Objects.known(Id);
        // The other members of a structure have nothing to do with an array in it.
        if (!S.Facts.number(Copied, Base, Id) ||
            (Access.How != HostAccess::Pass &&
             S.areApart(Access.Address, Access.Bytes, Copy.memory().CopiedFrom,
                        Copy.memory().Size)))
          return;
        if (!Access.By && Access.How == HostAccess::Write)
          return store(Access, Copy, S);
        Sources[Id].IsOutOfSight |=
            Access.How == HostAccess::Pass || (Access.By && !S.symbol(Base).isPlace());
        Sources[Id].read(S.Stack.statement());
        S.Facts.clear(Changed, Id);
      });
  }

  void store(const HostAccess &Access, const Object &Copy, const State &S) {
    Source &From = Sources[Copy.Id];
    const MemoryData &Data = Copy.memory();
    // Before the first launch, `x += 1` is the host working out the answer itself. Later, its read
    // shows no other use for what was stored.
    const bool Updates = From.ReadBy == S.Stack.statement();
    if (Updates && S.Commands.lastUse(Copy))
      for (const SiteId Where : std::exchange(From.JustExplained, {}))
        From.Stores[Where] = false;
    if (S.Facts.id<SiteId>(Changed, Copy.Id) ||
        (!S.areEqual(Data.Size, S.sizeOf(S.baseOf(Access.Address))) &&
         !S.overlap(S.offsetOf(Access.Address), Access.Bytes, S.offsetOf(Data.CopiedFrom),
                    Data.Size)))
      return;
    From.Stores[Access.Where] |= Updates && !S.Commands.lastUse(Copy);
    S.Facts.setNumber(Changed, Copy.Id, Access.Where);
    Spellings[Access.Where] = Access.Spelling;
  }

  void onDeviceAccess(const DeviceAccess &Access, const State &S, Reporter &Report) override {
    const Object &Buffer = Access.Memory.whole();
    const auto Found = Sources.find(Buffer.Id);
    if (Found == Sources.end())
      return;
    Source &From = Found->second;
    if (const auto At = S.Facts.id<SiteId>(Changed, Buffer.Id);
        At && Access.Argument && (Access.Parameter ? Access.Reads : Access.MayRead))
      Report(At,
             "{0} is changed after {1} was copied from it, so the kernel gets the old data; "
             "send the change with {2}",
             quoted(Spellings.lookup(At), "host memory"), Access.Name, Buffer.writer())
          .note(Buffer.MadeAt, "CL_MEM_COPY_HOST_PTR copies it here, once")
          .note(Access.By.Where, "the kernel is launched here")
          .causedBy(At)
          .onePer(Buffer.MadeAt)
          .unless([&From, At] { return From.IsOutOfSight || From.Stores.at(At); });
    if (Access.Argument || Access.MayWrite)
      S.Facts.clear(Changed, Buffer.Id);
    // A write from memory that is not known may be sending this very change, through an alias.
    if (const Value Sent = Access.By[Role::HostSource];
        Access.hostSide() == Role::HostSource && (!S.isHostData(Sent) || S.Mappings.at(Sent)))
      From.read(S.Stack.statement());
  }

  /// By object.
  std::map<Sym, Source> Sources;
  /// The name of what was stored to at each site.
  llvm::DenseMap<SiteId, llvm::StringRef> Spellings;
};

const Register<StaleHostCopy> StaleHostCopyRule(
    {"opencl-stale-host-copy", Category::Correctness,
     "The source of a COPY_HOST_PTR object is changed as if the device would see it"});

} // namespace
} // namespace cllint::rules
