#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// Neither side has changed since the same bytes were last moved.
class RedundantTransfer final : public TrackingCheck {
  /// A stretch of host memory and one of a buffer that were equal when the counters had these
  /// values.
  struct Match {
    Value Address, Offset, Size, Queue;
    Query::Writes Writes;
    uint64_t Launches;
    unsigned Uses;
    /// How they became equal: `HostSource`, `HostTarget` or `HostPointer`.
    Role HostSide;
    /// The call that made them so, and the last that did it again.
    SiteId At, Latest;
  };
  /// Of a buffer, by host storage: an index into `Matches`.
  static constexpr Fact Equal{.Name = "equal-to",
                              .IndexedBy = Fact::Index::Symbol,
                              .Lives = Fact::Lifetime::UntilContentsEscape};

  /// A run of a transfer that moved nothing new.
  struct Needless {
    Match Earlier;
    bool ToDevice, HasEvent;
    std::string Buffer, Host;
  };
  /// All the runs of one transfer.
  struct Tally {
    CallId First = NoCall;
    bool FirstNeeded = false, LaterNeeded = false, Repeats = false;
    /// It is repeated with no other use of the buffer in between.
    bool BackToBack = false;
    std::optional<Needless> Example;
  };

  void onCall(const Call &C, const State &, Reporter &) override {
    Launches += C.Function.Does == api::Action::Launch;
  }

  void onCreate(const Call &C, const Object &New, const State &S, Reporter &) override {
    if (New.memory().CopiedFrom)
      remember(New, describe(C, New, Role::HostPointer, S), S);
  }

  void onMap(const Mapping &New, const State &S, Reporter &) override {
    if (New.Buffer)
      S.Facts.setAll(Equal, New.Buffer->whole().Id, Absent);
  }

  void onHostAccess(const HostAccess &Access, const State &S, Reporter &) override {
    if (Access.How == HostAccess::Write)
      for (const Borrower &Each : S.Contents.borrowers(Access))
        S.Facts.setAll(Equal, Each.Buffer->Id, Absent);
  }

  void onDeviceAccess(const DeviceAccess &Access, const State &S, Reporter &Report) override {
    const Call &C = Access.By;
    const Object &Buffer = Access.Memory;
    const std::optional<Role> Side = Access.hostSide();
    const std::optional<int64_t> Earlier =
        Side ? S.Facts.number(Equal, Buffer.Id, S.baseOf(C[*Side])) : std::nullopt;
    if (Access.MayWrite)
      S.Facts.setAll(Equal, Buffer.whole().Id, Absent);
    if (!Side || S.Contents.isOwnStorage(C, *Side))
      return;

    const std::optional<Match> New = describe(C, Buffer, *Side, S);
    const bool IsNeeded = !New || !Earlier || !repeats(Matches[*Earlier], *New, Buffer, S);
    Tally &Runs = Tallies[C.Where];
    Runs.First = Runs.First ? Runs.First : C.Id;
    Runs.Repeats |= Runs.First != C.Id;
    (Runs.First == C.Id ? Runs.FirstNeeded : Runs.LaterNeeded) |= IsNeeded;
    if (IsNeeded)
      return remember(Buffer, New, S);

    Match &Old = Matches[*Earlier];
    Runs.BackToBack |=
        New->Uses <= Old.Uses + 1 && Report.position(Old.Latest) == Report.position(C.Where);
    if (!Runs.Example && !Report.isMuted())
      Runs.Example = {Old, Access.Writes, C.has(Role::EventOut) && !S.isZero(C[Role::EventOut]),
                      Access.Name, quoted(C.spelling(*Side), "the host memory")};
    // The old record stays in use, so that a loop's state does not change from round to round.
    Old.Latest = C.Where;
    Old.Uses = New->Uses;
    Old.Writes = New->Writes;
    S.Facts.setNumber(Equal, Buffer.Id, *Earlier, S.baseOf(Old.Address));
  }

  /// Nothing if either side can change in ways that no counter shows.
  std::optional<Match> describe(const Call &C, const Object &Buffer, Role HostSide,
                                const State &S) const {
    const Value Address = S.pick(C[HostSide]), Size = S.pick(S.Shapes.extent(C));
    const Value Storage = Buffer.memory().Storage;
    const Sym Base = S.baseOf(Address);
    const Mapping *Into = S.Mappings.at(Address);
    if (!Base || !S.isKnown(Size) || Buffer.memory().Parent ||
        (Storage &&
         (!S.isHostData(Storage) || HostSide != Role::HostTarget || S.Svm.at(Storage))) ||
        S.Svm.isOnDevice(Base) || S.Contents.wasEverLent(Base) ||
        S.Undefined.carriers().contains(Base) || (Into && !Into->MadeAt))
      return std::nullopt;
    return Match{Address,
                 HostSide == Role::HostPointer ? S.number(0) : S.pick(S.Shapes.origin(C)),
                 Size,
                 S.pick(C[Role::Queue]),
                 S.writesTo(Address, C[Role::Size]),
                 Launches,
                 S.Contents.timesUsed(Buffer),
                 HostSide,
                 C.Where,
                 C.Where};
  }

  void remember(const Object &Buffer, const std::optional<Match> &New, const State &S) {
    if (!New)
      return;
    S.Facts.setNumber(Equal, Buffer.Id, Matches.size(), S.baseOf(New->Address));
    Matches.push_back(*New);
  }

  static bool repeats(const Match &Old, const Match &New, const Object &Buffer, const State &S) {
    Query::Writes Expected = Old.Writes;
    if (New.HostSide == Role::HostTarget) {
      // Reading back what was just sent is how programs test a device.
      if (Old.HostSide != Role::HostTarget)
        return false;
      // The read has itself been counted as a write to the host.
      ++Expected.Own;
      Expected.Foreign += !S.symbol(S.baseOf(New.Address)).isPlace();
    }
    return Old.Address == New.Address && Old.Size == New.Size && Old.Offset == New.Offset &&
           S.isKnown(New.Offset) && (Old.HostSide == Role::HostPointer || Old.Queue == New.Queue) &&
           New.Writes == Expected &&
           (Old.Launches == New.Launches || Buffer.memory().Flags.has(api::mem::ReadOnly));
  }

  void onRootEnd(const State &, Reporter &Report) override {
    for (const auto &[Where, Runs] : Tallies) {
      const std::optional<Needless> &T = Runs.Example;
      // A transfer that is timed, or repeated with nothing in between, is a benchmark.
      if (!T || Runs.LaterNeeded || (Runs.FirstNeeded && !Runs.Repeats) || T->HasEvent ||
          Runs.BackToBack)
        continue;
      Report(Where, "{0} already holds the contents of {1}{2}", T->ToDevice ? T->Buffer : T->Host,
             T->ToDevice ? T->Host : T->Buffer,
             Runs.FirstNeeded ? " after the first iteration; move the transfer out of the loop"
                              : "; remove this transfer")
          .note(T->Earlier.At == Where ? NoSite : T->Earlier.At,
                T->Earlier.HostSide == Role::HostPointer
                    ? "CL_MEM_COPY_HOST_PTR copied them here"
                    : "transferred here, and neither side has changed since");
    }
  }

  std::vector<Match> Matches;
  std::map<SiteId, Tally> Tallies;
  uint64_t Launches = 0;
};

const Register<RedundantTransfer>
    RedundantTransferRule({"opencl-redundant-transfer", Category::Performance,
                           "A transfer moves data that is already there"});

} // namespace
} // namespace cllint::rules
