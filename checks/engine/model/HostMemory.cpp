// What the host's reads, writes and frees mean for the objects that have a tie to its memory.
#include "engine/model/Model.h"

#include "engine/Check.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::engine {

bool Model::watches(Value Address) const {
  const Sym Base = V.baseOf(Address);
  const Region *Storage = Host.findRegion(Base);
  return Host.isTracked(Base) || V.symbol(Base).Handle != api::ObjectKind::None ||
         (Storage && Storage->Watched);
}

void Model::access(const HostAccess &Access) {
  const auto Mapped = Mappings.find(V.baseOf(Access.Address));
  if (Mapped != Mappings.end())
    Mapped->second.Receives |= Access.As == api::Role::HostTarget;
  Report.raise([&](const Check &Each) { Each.onHostAccess(Access, *this, Report); });
  touchCopies(Access);
  if (Access.How == HostAccess::Read && Access.isByHost())
    readBack(Access);
  if (Mapped != Mappings.end())
    Mapped->second.Touched = true;
  if (Access.How != HostAccess::Write)
    return;
  M.cases([&] {
    if (const Mapping *Region = mappingAt(Access.Address)) {
      M.setFact(Region->Id, Fact::Undefined, Absent);
      if (Region->Buffer)
        M.setFact(Region->Buffer->whole().Id, Fact::Undefined, Absent);
    }
    for (const Borrower &Each : borrowers(Access)) {
      erase(Each.Buffer->Id, {Fact::DeviceChanged, Fact::Mirror});
      M.setFact(Each.Buffer->Id, Fact::Undefined, Absent);
      for (const Mapping *Region : Each.Through.Known) {
        M.setFact(Region->Id, Fact::Undefined, Absent);
        Mappings.at(Region->Id).StoredBy = M.Statement;
      }
      if (!Each.Buffer->IsSvm && Each.isUnmapped() && !unseenHostWrite(*Each.Buffer)) {
        set(Each.Buffer->Id, Fact::HostChanged, Access.Where);
        Spellings[Access.Where] = Access.Spelling;
      }
    }
  });
}

/// A read shows what an earlier store, or an earlier command's result, was for.
void Model::readBack(const HostAccess &Access) {
  observe(V.baseOf(Access.Address));
  M.cases([&] {
    for (const Borrower &Each : borrowers(Access)) {
      if (Access.As == api::Role::ArgumentValue)
        M.setFact(Each.Buffer->Id, Fact::HostChanged, Absent);
      for (const Mapping *Region : Each.Through.Known)
        Mappings.at(Region->Id).IsReadBack |=
            Region->StoredBy && Region->StoredBy != M.Statement && !Each.Buffer->IsSvm;
    }
  });
}

void Model::excuseChanges(Object &Copy) {
  if (std::exchange(Copy.SourceReadBy, M.Statement) != M.Statement)
    Copy.JustExcused.clear();
  for (auto &[Where, IsExcused] : Copy.SourceChanges)
    if (!std::exchange(IsExcused, true))
      Copy.JustExcused.push_back(Where);
}

/// A store to the source of a COPY_HOST_PTR object was meant for the device, unless the program
/// goes on to show another use for what it stored.
void Model::touchCopies(const HostAccess &Access) {
  const Sym Base = V.baseOf(Access.Address);
  for (const CellId Id : M.facts(Base, Fact::Copied)) {
    Object &Copy = Objects.at(M.cell(Id).Offset);
    M.cases([&] {
      // The other members of a structure have nothing to do with an array in it.
      if (!constant(M.get(Id)) ||
          (Access.How != HostAccess::Pass &&
           Host.areApart(Access.Address, M.pick(Access.Bytes), Copy.CopiedFrom, M.pick(Copy.Size))))
        return;
      if (Access.By || Access.How == HostAccess::Read) {
        Copy.SourceIsLost |=
            Access.How == HostAccess::Pass || (Access.By && !V.symbol(Base).isPlace());
        excuseChanges(Copy);
        return M.setFact(Copy.Id, Fact::SourceChanged, Absent);
      }
      // Before the first launch, `x += 1` is the host working out the answer itself. Later, its
      // read shows no other use for what was stored.
      const bool Updates = Copy.SourceReadBy == M.Statement;
      if (Updates && lastUse(Copy))
        for (const SiteId Where : std::exchange(Copy.JustExcused, {}))
          Copy.SourceChanges[Where] = false;
      if (!sourceChanged(Copy) &&
          (areEqual(Copy.Size, Host.region(Base).Size) ||
           overlap(offsetOf(Access.Address), Access.Bytes, offsetOf(Copy.CopiedFrom), Copy.Size))) {
        Copy.SourceChanges[Access.Where] |= Updates && !lastUse(Copy);
        set(Copy.Id, Fact::SourceChanged, Access.Where);
        Spellings[Access.Where] = Access.Spelling;
      }
    });
  }
}

void Model::endStorage(const HostEnd &End) {
  const Sym Base = V.baseOf(End.Address);
  Report.raise([&](const Check &Each) { Each.onHostEnd(End, *this, Report); });
  for (const CellId Id : M.facts(Base, Fact::Lent))
    M.cases([&] {
      if (const Object &Buffer = Objects.at(M.cell(Id).Offset);
          !Buffer.IsSvm && constant(M.get(Id)) &&
          (isLive(Buffer) ||
           llvm::any_of(Buffer.Children, [&](const Object *Part) { return isLive(*Part); }))) {
        set(Buffer.Id, Fact::StorageEnded, End.Where);
        Spellings[End.Where] = End.Spelling;
      }
    });
  for (const CellId Id : M.facts(Base, Fact::Copied))
    M.setFact(M.cell(Id).Offset, Fact::SourceChanged, Absent);
  // What was given to the wrong deallocator is not also lost.
  if (Host.isTracked(Base) && (End.How != HostEnd::SvmFreed || !svmAt(End.Address)))
    escape(Base, Escape::Used);
}

} // namespace cllint::engine
