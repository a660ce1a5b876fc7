#include "opencl/Mappings.h"

#include "opencl/Model.h"
#include "opencl/UnmapResolver.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::opencl {

const Mapping *MappingTable::known(Sym Id) const {
  const auto Found = Entries.find(Id);
  return Found == Entries.end() ? nullptr : &Found->second;
}

OpenMappings MappingTable::openOn(const Object &Buffer) const {
  OpenMappings Found;
  for (const Sym Id : Facts.indexes<Sym>(Mapped, Buffer.Id)) {
    const Value Listed = M.pick(Facts.get(Mapped, Buffer.Id, Id));
    if (V.asConstant(Listed) && isOpen(Entries.at(Id)))
      Found.Known.push_back(&Entries.at(Id));
    else
      Found.MaybeOthers |= Listed != Absent;
  }
  return Found;
}

const Mapping *MappingTable::openTwin(const Mapping &Of) const {
  if (!Of.Buffer)
    return nullptr;
  // Mapping again does not make an old pointer valid, unless both point to USE_HOST_PTR storage.
  for (const Mapping *Other : openOn(*Of.Buffer).Known)
    if (Of.Buffer->memory().Storage ||
        (Other->MadeBy < Of.UnmappedBy && !areDifferent(Of.Offset, Other->Offset)))
      return Other;
  return nullptr;
}

Guard MappingTable::whereOpen(Sym Id) const {
  return M.where(Facts.get(Status, Id), [&](Value Each) { return V.asConstant(Each) == Open; });
}

Mapping &MappingTable::open(const Call &C, const Object *Buffer, Value Offset) {
  using namespace api::map;
  const Sym Id = Host.addPlace(Symbol::View);
  Mapping &New = Entries[Id];
  New.Id = Id;
  New.MadeAt = C.Where;
  New.MadeBy = C.Id;
  New.Buffer = Buffer;
  New.Flags = flags(C, Role::MapFlags);
  New.Offset = M.pick(Offset);
  New.Size = M.pick(C[Role::Size]);
  // The driver chooses the distance between an image's rows, so only one row has a known size.
  if (const Box Rows = C.has(Role::Region) ? OpenCL.Shapes.box(C, api::MappedSide) : Box{};
      constant(Rows.Region[1]) == 1 && constant(Rows.Region[2]) == 1)
    New.Size = M.pick(Rows.Region[0]);
  Host.region(Id).Size = New.Size;
  OpenCL.Checks.raise<&Check::onMap>(New);
  Facts.setNumber(Status, Id, Open);
  if (New.Flags.is(Invalidate, Read | Write | Invalidate) ||
      (Buffer && OpenCL.Undefined.isIn(*Buffer)))
    OpenCL.Undefined.begin(New);
  if (Buffer) {
    ++Maps[Buffer->Id];
    Facts.setNumber(Mapped, Buffer->Id, 1, Id);
  }
  return New;
}

Value MappingTable::map(const Call &C) {
  const Object *Buffer = OpenCL.Objects.of(C[Role::Memory]);
  const Mapping &New = open(C, Buffer, C[Role::Offset]);
  Host.Suspects.push_back(New.Id);
  const std::string Name = quoted(C.spelling(Role::Memory), "the buffer");
  OpenCL.Commands.use(C, {Use::Map, C.Queued, nullptr, V.constant(0), New.Size, false, true, Name},
                      New.Id);
  if (!Buffer)
    return V.of(New.Id);

  OpenCL.Commands.use(C, {Use::Map, C.Queued, Buffer, New.Offset, New.Size, true, false, Name});
  const Value Storage = Buffer->memory().Storage;
  if (const Value At = V.baseOf(Storage) ? add(Storage, New.Offset) : Unknown; V.baseOf(At)) {
    V.placeAt(New.Id, At);
    OpenCL.Commands.use(C,
                        {Use::Map, C.Queued, nullptr, V.offsetOf(At), New.Size, false, true, Name},
                        V.baseOf(At));
  }
  if (!New.Flags.lacks(api::map::Write | api::map::Invalidate))
    OpenCL.Undefined.fill(Buffer->whole());
  OpenCL.Contents.refreshStorage(*Buffer);
  // A pointer from outside may be this buffer's storage, and is valid again if so.
  for (const Sym Outside : Facts.indexes<Sym>(Mapped, NoSym))
    Facts.set(Status, Outside, Unknown);
  return V.of(New.Id);
}

void MappingTable::end(const Mapping &Region, const Call &By, Value NewStatus) {
  Entries.at(Region.Id).UnmappedBy = By.Id;
  OpenCL.Losses.settle(Region);
  Facts.set(Status, Region.Id, NewStatus);
  if (Region.Buffer)
    Facts.set(Mapped, Region.Buffer->Id, NewStatus == Unknown ? Unknown : Absent, Region.Id);
}

/// True for `p = NULL; unmap(buffer, p)`.
bool MappingTable::isClearedTooEarly(const Unmap &U) const {
  return U.Is == Unmap::NeverMapped && U.Meant && OpenCL.Losses.of(*U.Meant).IsAbandoned &&
         isZero(U.By[Role::MappedPointer]) && !U.By.isLiteral(Role::MappedPointer) &&
         !Host.holders(U.Meant->Id).empty() && M.proves(OpenCL.Losses.of(*U.Meant).Lost);
}

void MappingTable::unmap(const Call &C) {
  const Unmap U = UnmapResolver(OpenCL).resolve(C);
  // The fault is the store of null, so the mapping is reported as never unmapped.
  if (isClearedTooEarly(U)) {
    Entries.at(U.Meant->Id).NullUnmap = C.Where;
    return Facts.set(Status, U.Meant->Id, Unknown);
  }
  OpenCL.Checks.raise<&Check::onUnmap>(U);
  if (U.Buffer && U.Meant)
    OpenCL.Commands.use(C,
                        {Use::Unmap, C.Queued, U.Buffer, U.Meant->Offset, U.Meant->Size, false,
                         U.Meant->isForWriting(), quoted(C.spelling(Role::Memory), "the buffer")});
  if (U.Buffer)
    OpenCL.Contents.refreshStorage(*U.Buffer);
  if (U.Is == Unmap::Matches || U.Is == Unmap::OwnStorage)
    return close(*U.Meant, C);
  if (U.Is == Unmap::AlreadyUnmapped && !U.Meant)
    return;
  closeCandidates(U);
  if (U.Is == Unmap::Unclear)
    adopt(U);
}

/// After a wrong or an unclear unmap, nothing is said of the mappings that it may have ended.
void MappingTable::closeCandidates(const Unmap &U) {
  if (U.From && isOpen(*U.From))
    closePerhaps(*U.From, U.By);
  if (U.Buffer && (U.Buffer->MadeAt || symbol(U.Buffer->Id).FromStart)) {
    for (const Mapping *Each : openOn(*U.Buffer).Known)
      closePerhaps(*Each, U.By);
  } else if (!U.From) {
    for (const Mapping &Each : all())
      M.cases([&] {
        if (isOpen(Each))
          closePerhaps(Each, U.By);
      });
  }
}

/// A pointer from outside was a mapping, as its unmap shows.
void MappingTable::adopt(const Unmap &U) {
  const Value Pointer = M.pick(U.By[Role::MappedPointer]);
  const Sym Id = V.baseOf(Pointer);
  if (Pointer != V.of(Id) || symbol(Id).isPlace() || (U.Buffer && U.Buffer->memory().Storage))
    return;
  Mapping &Adopted = Entries[Id];
  Adopted.Id = Id;
  Adopted.Buffer = U.Buffer;
  Adopted.UnmappedBy = U.By.Id;
  Host.region(Id).Watched = true;
  Facts.setNumber(Status, Id, U.By.Where);
  Facts.setNumber(Mapped, NoSym, 1, Id);
}

void MappingTable::touch(Sym Id) {
  if (const auto Found = Entries.find(Id); Found != Entries.end())
    Found->second.Touched = true;
}

void MappingTable::touchUnseen(const Mapping &Region) {
  touch(Region.Id);
  OpenCL.Undefined.fill(Region);
  if (Region.Buffer)
    OpenCL.Contents.forget(*Region.Buffer);
}

bool MappingTable::lend(Value Pointer) {
  const Mapping *Region = V.isChoice(Pointer) ? nullptr : known(V.baseOf(V.succeeded(Pointer)));
  if (!Region)
    return false;
  OpenCL.Checks.raise<&Check::onEscape>(Region->Id, Escape::Written);
  touchUnseen(*Region);
  Host.overwrite(V.of(Region->Id), Unknown);
  return true;
}

/// An unmap needs the pointer and the object, so code that has only one of them cannot do it.
void MappingTable::escape(const Mapping &Region, Escape How) {
  Entries.at(Region.Id).Shared = true;
  if (How == Escape::Shared)
    return;
  touchUnseen(Region);
  const Object *Buffer = Region.Buffer;
  if (!Buffer || !Buffer->MadeAt || Buffer->Escaped || Buffer->isSvm() || isWithinReach(Buffer->Id))
    forget(Region);
}

void MappingTable::forget(const Mapping &Region) {
  M.cases([&] {
    OpenCL.Undefined.fill(Region);
    if (!isOpen(Region))
      return;
    OpenCL.Losses.handOn(Region);
    Facts.set(Status, Region.Id, Unknown);
    if (Region.Buffer)
      OpenCL.Contents.forget(*Region.Buffer);
  });
}

void MappingTable::forget(const Object &Buffer, bool EvenPrivate) {
  for (const Sym Id : Facts.indexes<Sym>(Mapped, Buffer.Id))
    if (const Mapping *Region = known(Id);
        Region && (EvenPrivate || Region->Shared || isWithinReach(Id)))
      forget(*Region);
  if (Buffer.memory().Storage || !Buffer.MadeAt)
    allowOthers(Buffer);
}

} // namespace cllint::opencl
