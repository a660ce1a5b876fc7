#include "rules/Rule.h"

#include "llvm/ADT/SetOperations.h"

namespace cllint::rules {
namespace {

/// Without USE_HOST_PTR or COPY_HOST_PTR, a new object holds whatever was in the memory. Tests and
/// benchmarks often work on such data and never look at the result, which harms nobody; so a
/// command's read is reported only if what came of it is seen.
class UninitializedBuffer final : public TrackingCheck {
  static Draft &report(SiteId Where, const std::string &Subject, const Object &Memory,
                       Reporter &Report) {
    return Report(Where, "{0}, but nothing has been put into it", Subject)
        .note(
            Memory.whole().MadeAt,
            Memory.isSvm()
                ? "allocated here; write or fill it first"
                : "created without data here; use CL_MEM_COPY_HOST_PTR, or write or fill it first")
        .causedBy(Memory.whole().MadeAt)
        .onEveryPath();
  }

  std::function<bool()> resultIsUnseen(const Object &Memory) const {
    return [this, Id = Memory.whole().Id] { return Spread.contains(Id) && !Seen.contains(Id); };
  }

  void onDeviceAccess(const DeviceAccess &Access, const State &S, Reporter &Report) override {
    // A kernel of unknown source may want an image only for its size and format.
    const bool Reads = Access.Parameter
                           ? Access.Reads && Access.Parameter->ReadsFirst
                           : Access.Reads && !(Access.Argument && Access.Memory.isImage());
    // A kernel from elsewhere may have been given its output there.
    if (const Object *Kernel = Access.Reads ? S.Objects.of(Access.By[Role::Kernel]) : nullptr;
        Kernel && !Kernel->MadeAt)
      llvm::set_union(Seen, S.Undefined.readFrom(Access.Memory));
    if (!Reads || !S.Undefined.isIn(Access.Memory) || Access.Memory.isSvm())
      return;
    Draft &D =
        report(Access.By.Where, Access.actor() + " reads " + Access.Name, Access.Memory, Report)
            .note(Access.Parameter ? *Access.Parameter->Read : Position(),
                  "the kernel reads it here")
            .unless(resultIsUnseen(Access.Memory));
    if (Access.Argument && !Access.Parameter)
      D.unless([this, Id = Access.Memory.whole().Id] { return FetchedAsOutput.contains(Id); });
  }

  void onHostAccess(const HostAccess &Access, const State &S, Reporter &Report) override {
    if (Access.How != HostAccess::Read)
      return;
    if (Access.isByHost())
      see(S.baseOf(Access.Address), S);
    const Object *Svm = S.Svm.at(Access.Address);
    if (Svm && S.Undefined.isIn(*Svm)) {
      const std::string Name = quoted(Access.Spelling, "shared memory");
      if (!Access.By && !S.Mappings.openOn(*Svm).Known.empty())
        report(Access.Where, "the host reads " + Name, *Svm, Report);
      else if (Access.By && Access.As == Role::HostSource)
        report(Access.Where, Access.By->name().str() + " reads " + Name, *Svm, Report)
            .unless(resultIsUnseen(*Svm));
    }
    // Sending a fresh staging buffer as it is measures bandwidth, and hurts nobody.
    const Mapping *M = Access.By ? nullptr : S.Mappings.at(Access.Address);
    if (M && M->Buffer && S.Mappings.isOpen(*M) &&
        (S.Undefined.isIn(*M->Buffer) ||
         (M->Flags.lacks(api::map::Invalidate) && !M->Buffer->isSvm() && S.Undefined.isIn(*M) &&
          S.Commands.lastUse(*M->Buffer) == M->MadeBy)))
      report(Access.Where,
             "the host reads " + quoted(S.Objects.nameOf(*M->Buffer), "a mapped buffer"),
             *M->Buffer, Report);
  }

  void onUndefinedFlow(const UndefinedFlow &Flow, const State &S, Reporter &) override {
    llvm::set_union(Spread, Flow.From);
    if (!Flow.By.has(Role::HostTarget))
      return;
    const Object *Fetched = Flow.By.has(Role::Source) ? S.Objects.of(Flow.By[Role::Source])
                                                      : S.Svm.at(Flow.By[Role::HostSource]);
    if (Fetched && Fetched->memory().Flags.has(api::mem::ReadOnly) &&
        S.Calls[S.Commands.lastUse(*Fetched)].action() == api::Action::Launch)
      FetchedAsOutput.insert(Fetched->whole().Id);
  }

  /// Someone looks at what the object, the mapping or the host storage holds.
  void see(Sym Carrier, const State &S) {
    const auto &Carriers = S.Undefined.carriers();
    if (Carriers.empty())
      return;
    const Mapping *Region = S.Mappings.known(Carrier);
    if (const Object *Memory = Region && Region->Buffer ? Region->Buffer : S.Objects.known(Carrier))
      llvm::set_union(Seen, Carriers.lookup(Memory->whole().Id));
    llvm::set_union(Seen, Carriers.lookup(Carrier));
  }

  // Unseen code that is given host data is likely to read it. Being given a handle shows nothing.
  void onEscape(Sym Id, Escape How, const State &S, Reporter &) override {
    if (How != Escape::Lost && S.symbol(Id).Is != Symbol::Object)
      see(Id, S);
  }

  void onReturn(Value Result, const State &S, Reporter &) override {
    S.forEachBase(Result, [&](Sym Base) { see(Base, S); });
  }

  // What outlives the root may be looked at by its caller.
  void onRootEnd(const State &S, Reporter &) override {
    for (const auto &[Carrier, From] : S.Undefined.carriers()) {
      const Symbol &Holder = S.symbol(Carrier);
      const Object *O = S.Objects.known(Carrier);
      if (O ? Holder.Is != Symbol::Guess && (!O->MadeAt || S.Losses.of(*O).Kept != Never)
            : Holder.FromStart || Holder.Is == Symbol::Global)
        llvm::set_union(Seen, From);
    }
  }

  /// The objects whose undefined contents a command has made something of, and those of which
  /// someone has seen the result.
  llvm::DenseSet<Sym> Spread, Seen;
  /// READ_ONLY objects that are fetched as if the unknown kernel that had them had written them.
  llvm::DenseSet<Sym> FetchedAsOutput;
};

const Register<UninitializedBuffer>
    UninitializedBufferRule({"opencl-uninitialized-buffer", Category::Correctness,
                             "A memory object is read before anything was put into it"});

} // namespace
} // namespace cllint::rules
