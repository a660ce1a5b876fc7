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
  Report.raise([&](const Check &Each) { Each.onHostAccess(Access, *this, Report); });
  touchCopies(Access);
  if (const auto Region = Mappings.find(V.baseOf(Access.Address)); Region != Mappings.end())
    Region->second.Touched = true;
  if (Access.How != HostAccess::Write)
    return;
  M.cases([&] {
    if (const Mapping *Region = mappingAt(Access.Address)) {
      M.setFact(Region->Id, Fact::Undefined, Absent);
      if (Region->Buffer)
        M.setFact(Region->Buffer->whole().Id, Fact::Undefined, Absent);
    }
    for (const Borrower &Each : borrowers(Access)) {
      M.setFact(Each.Buffer->Id, Fact::DeviceChanged, Absent);
      for (const Mapping *Region : Each.Through.Known)
        M.setFact(Region->Id, Fact::Undefined, Absent);
      if (!Each.Buffer->IsSvm && Each.isUnmapped() && !unseenHostWrite(*Each.Buffer)) {
        set(Each.Buffer->Id, Fact::HostChanged, Access.Where);
        Spellings[Access.Where] = Access.Spelling;
      }
    }
  });
}

/// A store to the source of a COPY_HOST_PTR object was meant for the device, unless the program
/// shows another use for that memory.
void Model::touchCopies(const HostAccess &Access) {
  for (const CellId Id : M.facts(V.baseOf(Access.Address), Fact::Copied)) {
    Object &Copy = Objects.at(M.cell(Id).Offset);
    M.cases([&] {
      if (!constant(M.get(Id)))
        return;
      if (Access.By) {
        Copy.SourceIsReused = true;
      } else if (Access.How == HostAccess::Read) {
        // Before the first launch, that is the host working out the answer for itself.
        Copy.SourceIsReused |= !lastUse(Copy);
        M.setFact(Copy.Id, Fact::SourceChanged, Absent);
      } else if (!sourceChanged(Copy) &&
                 (areEqual(Copy.Size, Host.region(V.baseOf(Access.Address)).Size) ||
                  overlap(offsetOf(Access.Address), Access.Bytes, offsetOf(Copy.CopiedFrom),
                          Copy.Size))) {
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
