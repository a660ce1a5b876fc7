#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// A store through a mapping for reading may be lost, and an invalidated region holds nothing.
class MapAccessMode final : public TrackingCheck {
  bool spansCalls() const override { return true; }

  static constexpr uint64_t Modes = api::map::Read | api::map::Write | api::map::Invalidate;

  /// How the host has used a mapping, on any path.
  struct History {
    /// A transfer from the device has gone into it.
    bool Receives = false;
    /// The latest statement to store through the program's own pointer, and whether another has
    /// read what was stored. Such a store served the host itself.
    const ir::Instruction *StoredBy = nullptr;
    bool IsReadBack = false;
  };

  void onHostAccess(const HostAccess &Access, const State &S, Reporter &Report) override {
    const Mapping *M = S.Mappings.at(Access.Address);
    if (M && Access.As == Role::HostTarget)
      Histories[M->Id].Receives = true;
    const bool IsThroughMap = M && S.Mappings.isOpen(*M);
    if (IsThroughMap)
      judge(Access, *M, S, Report);
    // The storage of a USE_HOST_PTR object is its mapping under another name.
    for (const Borrower &Each : S.Contents.borrowers(Access)) {
      if (!IsThroughMap && Each.Through.only() && (!Each.Buffer->isSvm() || Access.isByHost()))
        judge(Access, *Each.Through.only(), S, Report);
      if (!Each.Buffer->isSvm())
        for (const Mapping *Region : Each.Through.Known)
          record(Access, Histories[Region->Id], S);
    }
  }

  static void record(const HostAccess &Access, History &Into, const State &S) {
    if (Access.How == HostAccess::Write)
      Into.StoredBy = S.Stack.statement();
    else if (Access.isByHost())
      Into.IsReadBack |= Into.StoredBy && Into.StoredBy != S.Stack.statement();
  }

  void reportWrite(const HostAccess &Access, const std::string &Name, const Mapping &M,
                   const State &S, Reporter &Report) const {
    constexpr uint64_t NoHostWrites = api::mem::HostReadOnly | api::mem::HostNoAccess;
    const Bits Flags = M.Buffer ? M.Buffer->memory().Flags : Bits();
    Draft &D = Report(Access.Where,
                      "{0} is written while it is mapped only for reading, so the device may "
                      "never see the change",
                      Name)
                   .note(M.MadeAt, "mapped with CL_MAP_READ here; add CL_MAP_WRITE")
                   .causedBy(M.MadeAt)
                   .unless([this, Id = M.Id] { return Histories.lookup(Id).IsReadBack; });
    if (Flags.hasAny(NoHostWrites))
      D.note(M.Buffer->MadeAt, "and remove " +
                                   api::spell(api::Family::Memory, Flags.Ones & NoHostWrites) +
                                   " here, which forbids a map for writing");
    else if (M.MadeBy && (Flags.lacks(NoHostWrites) || !S.Program.Uses.ForbidsHostWrites))
      D.fix(S.Calls[M.MadeBy], Rewrite::MapForWritingToo);
  }

  void judge(const HostAccess &Access, const Mapping &M, const State &S, Reporter &Report) const {
    const std::string Name = quoted(Access.Spelling, "a mapped region");
    // Pinned memory that receives transfers has nothing to pass on to the device.
    const bool Stages = Histories.lookup(M.Id).Receives && M.Buffer && M.Buffer->MadeAt &&
                        !S.Contents.timesUsed(*M.Buffer) &&
                        M.Buffer->memory().Flags.has(api::mem::AllocHostPtr);
    if (Access.How == HostAccess::Write && M.Flags.is(api::map::Read, Modes) && !Stages)
      reportWrite(Access, Name, M, S, Report);
    if (Access.How == HostAccess::Read && M.Flags.is(api::map::Invalidate, Modes) &&
        S.Undefined.isIn(M))
      Report(Access.Where, "{0} is read, but its map discarded the buffer's contents", Name)
          .note(M.MadeAt, "mapped with CL_MAP_WRITE_INVALIDATE_REGION here; use CL_MAP_WRITE")
          .fix(S.Calls[M.MadeBy], Rewrite::MapWithContents)
          .causedBy(M.MadeAt)
          .onEveryPath();
  }

  llvm::DenseMap<Sym, History> Histories;
};

const Register<MapAccessMode>
    MapAccessModeRule({"opencl-map-access-mode", Category::Correctness,
                       "A mapping is accessed in a way that its flags do not allow"});

} // namespace
} // namespace cllint::rules
