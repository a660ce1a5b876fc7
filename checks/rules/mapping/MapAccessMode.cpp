#include "rules/Rule.h"

namespace cllint::rules {
namespace {

/// A store through a mapping for reading may be lost, and an invalidated region holds nothing.
class MapAccessMode final : public Check {
  static constexpr uint64_t Modes = api::map::Read | api::map::Write | api::map::Invalidate;

  void onHostAccess(const HostAccess &Access, const State &S, Reporter &Report) const override {
    if (const Mapping *M = S.mappingAt(Access.Address); M && S.isOpen(*M))
      return judge(Access, *M, S, Report);
    // The storage of a USE_HOST_PTR object is its mapping under another name.
    for (const State::Borrower &Each : S.borrowers(Access))
      if (Each.Through.Known.size() == 1 && !Each.Through.MaybeOthers &&
          (!Each.Buffer->IsSvm || Access.isByHost()))
        judge(Access, *Each.Through.Known.front(), S, Report);
  }

  static void reportWrite(const HostAccess &Access, const std::string &Name, const Mapping &M,
                          const State &S, Reporter &Report) {
    constexpr uint64_t NoHostWrites = api::mem::HostReadOnly | api::mem::HostNoAccess;
    const Bits Flags = M.Buffer ? M.Buffer->Flags : Bits();
    Draft &D = Report(Access.Where,
                      "{0} is written while it is mapped only for reading, so the device may "
                      "never see the change",
                      Name)
                   .note(M.MadeAt, "mapped with CL_MAP_READ here; add CL_MAP_WRITE")
                   .causedBy(M.MadeAt)
                   .unless(M.IsReadBack);
    if (Flags.hasAny(NoHostWrites))
      D.note(M.Buffer->MadeAt, "and remove " +
                                   api::spell(api::Family::Memory, Flags.Ones & NoHostWrites) +
                                   " here, which forbids a map for writing");
    else if (M.MadeBy && (Flags.lacks(NoHostWrites) || !S.program().ForbidsHostWrites))
      D.fix(S.record(M.MadeBy), Rewrite::MapForWritingToo);
  }

  static void judge(const HostAccess &Access, const Mapping &M, const State &S, Reporter &Report) {
    const std::string Name = quoted(Access.Spelling, "a mapped region");
    // Pinned memory that receives transfers has nothing to pass on to the device.
    const bool Stages = M.Receives && M.Buffer && M.Buffer->MadeAt && !M.Buffer->Uses &&
                        M.Buffer->Flags.has(api::mem::AllocHostPtr);
    if (Access.How == HostAccess::Write && M.Flags.is(api::map::Read, Modes) && !Stages)
      reportWrite(Access, Name, M, S, Report);
    if (Access.How == HostAccess::Read && M.Flags.is(api::map::Invalidate, Modes) &&
        S.isUndefined(M))
      Report(Access.Where, "{0} is read, but its map discarded the buffer's contents", Name)
          .note(M.MadeAt, "mapped with CL_MAP_WRITE_INVALIDATE_REGION here; use CL_MAP_WRITE")
          .fix(S.record(M.MadeBy), Rewrite::MapWithContents)
          .causedBy(M.MadeAt)
          .onEveryPath();
  }
};

const Register<MapAccessMode> Entry({"opencl-map-access-mode", Category::Correctness,
                                     "A mapping is accessed in a way that its flags do not allow"});

} // namespace
} // namespace cllint::rules
