// Maps and unmaps.
#include "engine/model/Model.h"

#include "engine/Check.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::engine {

using api::Role;

Mapping &Model::open(const Call &C, Object *Buffer, Value Offset) {
  const Sym Id = Host.addPlace(Symbol::Mapping);
  Mapping &New = Mappings[Id];
  New.Id = Id;
  New.MadeAt = C.Where;
  New.MadeBy = C.Id;
  New.Buffer = Buffer;
  New.Flags = flags(C, Role::MapFlags);
  New.Offset = M.pick(Offset);
  Host.region(Id).Size = New.Size = M.pick(C[Role::Size]);
  Report.raise([&](const Check &Each) { Each.onMap(New, *this, Report); });
  set(Id, Fact::Status, Open);
  if (New.Flags.is(api::map::Invalidate, api::map::Read | api::map::Write | api::map::Invalidate) ||
      (Buffer && isUndefined(*Buffer)))
    set(Id, Fact::Undefined, 1);
  if (Buffer) {
    ++Buffer->Maps;
    set(Buffer->Id, Fact::Mapped, 1, Id);
  }
  return New;
}

Value Model::map(const Call &C) {
  Object *Buffer = find(C[Role::Memory]);
  const Mapping &New = open(C, Buffer, C[Role::Offset]);
  const Sym Id = New.Id;
  Host.Suspects.push_back(Id);
  const std::string Name = quoted(C.spelling(Role::Memory), "the buffer");
  use(C, {Use::Map, C.Queued, nullptr, V.constant(0), New.Size, false, true, Name}, Id);
  if (!Buffer)
    return V.of(Id);

  use(C, {Use::Map, C.Queued, Buffer, New.Offset, New.Size, true, false, Name});
  if (const Value At = V.baseOf(Buffer->Storage) ? add(Buffer->Storage, New.Offset) : Unknown;
      V.baseOf(At)) {
    V.placeAt(Id, At);
    use(C, {Use::Map, C.Queued, nullptr, V.offsetOf(At), New.Size, false, true, Name},
        V.baseOf(At));
  }
  const Object &Whole = Buffer->whole();
  erase(Whole.Id, {Fact::HostChanged, Fact::DeviceChanged, Fact::Mirror});
  if (!New.Flags.lacks(api::map::Write | api::map::Invalidate)) {
    M.setFact(Whole.Id, Fact::Undefined, Absent);
    M.setFact(Whole.Id, Fact::SourceChanged, Absent);
  }
  if (Whole.Storage)
    Host.overwrite(Whole.Storage, M.pick(Whole.Size));
  // A pointer from outside may be this buffer's storage, and is valid again if so.
  for (const CellId Each : M.facts(0, Fact::Mapped))
    M.setFact(M.cell(Each).Offset, Fact::Status, Unknown);
  return V.of(Id);
}

/// True if anything but the root's own variables has held the handle or the pointer.
bool Model::isWithinReach(Sym Id) const {
  return llvm::any_of(Host.holders(Id), [&](const Holder &H) {
    const Sym Owner = M.cell(H.Cell).Owner;
    const Region &Storage = Host.region(Owner);
    return V.symbol(Owner).Is != Symbol::Local || Storage.Exposed || Storage.Aliased;
  });
}

void Model::touchUnseen(Mapping &Region) {
  Region.Touched = true;
  M.setFact(Region.Id, Fact::Undefined, Absent);
  if (Region.Buffer)
    forgetContents(*Region.Buffer);
}

bool Model::lendMapping(Value Pointer) {
  const auto Found =
      V.isChoice(Pointer) ? Mappings.end() : Mappings.find(V.baseOf(V.settle(Pointer, 0)));
  if (Found == Mappings.end())
    return false;
  Mapping &Region = Found->second;
  observe(Region.Id);
  touchUnseen(Region);
  Host.overwrite(V.of(Region.Id), Unknown);
  return true;
}

/// An unmap needs the pointer and the object, so code that has only one of them cannot do it.
void Model::escapeMapping(Mapping &Region, Escape How) {
  Region.Shared = true;
  if (How == Escape::Shared)
    return;
  touchUnseen(Region);
  const Object *Buffer = Region.Buffer;
  if (!Buffer || !Buffer->MadeAt || Buffer->Escaped || Buffer->IsSvm || isWithinReach(Buffer->Id))
    forgetMapping(Region);
}

void Model::forgetMapping(Mapping &Region) {
  M.cases([&] {
    M.setFact(Region.Id, Fact::Undefined, Absent);
    if (!isOpen(Region))
      return;
    settle(Region, M.G.without(M.Now.Condition, Region.Lost));
    M.setFact(Region.Id, Fact::Status, Unknown);
    if (Region.Buffer)
      forgetContents(*Region.Buffer);
  });
}

/// Code that is not followed may have mapped the object, or unmapped it. `EvenPrivate`: also the
/// mappings whose pointer the root has kept to itself.
void Model::forgetMappings(const Object &Of, bool EvenPrivate) {
  for (const CellId Mapped : M.facts(Of.Id, Fact::Mapped))
    if (const auto Region = Mappings.find(M.cell(Mapped).Offset);
        Region != Mappings.end() &&
        (EvenPrivate || Region->second.Shared || isWithinReach(Region->first)))
      forgetMapping(Region->second);
  if (Of.Storage || !Of.MadeAt)
    M.setFact(Of.Id, Fact::Mapped, Unknown);
}

void Model::resolveMapped(Unmap &U, Value Pointer) const {
  const Mapping &From = *U.From;
  if (From.MadeAt && U.Buffer && From.Buffer && areDistinct(*U.Buffer, *From.Buffer)) {
    // Two USE_HOST_PTR objects over one storage map to one address.
    const Value One = U.Buffer->Storage, Other = From.Buffer->Storage;
    if (!One || !Other ||
        (isHostData(One) && isHostData(Other) && distance(One, Other) == Unknown &&
         !mappingAt(One) && !mappingAt(Other)))
      U.Is = Unmap::OtherBuffer;
    return;
  }
  const OpenMappings Others = From.Buffer ? openMappings(*From.Buffer) : OpenMappings{{}, true};
  if (const Value Moved = V.offsetOf(Pointer); !isZero(Moved)) {
    if (isNonZero(Moved) && From.MadeAt && isOpen(From) && Others.Known.size() <= 1) {
      U.Is = Unmap::Advanced;
      U.Meant = &From;
    }
  } else if (isOpen(From) || (From.MadeAt && From.Buffer && U.Buffer == From.Buffer &&
                              M.pick(M.fact(From.Id, Fact::Status)) == Unknown &&
                              From.Buffer->Maps == 1 && !From.Buffer->Storage)) {
    // Whatever unseen code did with the only mapping, it is over now.
    U.Is = Unmap::Matches;
    U.Meant = &From;
  } else if (unmappedAt(From)) {
    U.Meant = openTwin(From);
    if (U.Meant)
      U.Is = Unmap::Matches;
    else if (U.Buffer == From.Buffer &&
             !(Others.MaybeOthers && From.Buffer && From.Buffer->Storage))
      U.Is = Unmap::AlreadyUnmapped;
    if (!U.Meant && Others.Known.size() == 1)
      U.Meant = Others.Known.front();
  }
}

void Model::resolveOwnStorage(Unmap &U, Value Pointer) const {
  const Value At = distance(U.Buffer->Storage, Pointer);
  const OpenMappings Now = openMappings(*U.Buffer);
  for (const Mapping *Each : Now.Known) {
    if (!areDifferent(Each->Offset, At)) {
      // Shared virtual memory has no other address to be mapped at.
      U.Is = !areEqual(Each->Offset, At) ? Unmap::Unclear
             : svmAt(Pointer)            ? Unmap::Matches
                                         : Unmap::OwnStorage;
      U.Meant = Each;
      return;
    }
  }
  if (Now.MaybeOthers)
    return;
  if (!Now.Known.empty()) {
    U.Is = Unmap::OwnStorageElsewhere;
    U.Meant = Now.Known.back();
    return;
  }
  U.Is = Unmap::NeverMapped;
  for (const auto &[Id, Each] : Mappings) {
    if (Each.Buffer == U.Buffer && unmappedAt(Each)) {
      U.Is = Unmap::AlreadyUnmapped;
      U.From = &Each;
    }
  }
}

Unmap Model::resolveUnmap(const Call &C) const {
  const Value Pointer = M.pick(C[Role::MappedPointer]);
  Unmap U{C, Unmap::Unclear, object(C[Role::Memory]), mappingAt(Pointer)};
  if (U.From) {
    resolveMapped(U, Pointer);
    return U;
  }
  if (!U.Buffer)
    return U;
  if (U.Buffer->Storage && distance(U.Buffer->Storage, Pointer) != Unknown) {
    resolveOwnStorage(U, Pointer);
    return U;
  }
  // Any other host memory is wrong, if it cannot be the storage of the object.
  const Sym Base = V.baseOf(Pointer);
  const Object &Whole = U.Buffer->whole();
  const Symbol &Handle = V.symbol(Whole.Id);
  const bool NoStorage = Whole.Flags.lacks(api::mem::UseHostPtr);
  const bool MadeLater = !Whole.MadeAt && Handle.FromStart && V.symbol(Base).Is != Symbol::Global;
  const OpenMappings Now = openMappings(*U.Buffer);
  if (isHostData(Pointer) ? NoStorage || MadeLater || isHostData(Whole.Storage)
                          : Now.Known.size() == 1 && !M.Now.Failed &&
                                (isZero(Pointer) || (NoStorage && V.symbol(Base).FromStart))) {
    U.Is = Unmap::NeverMapped;
    U.Meant = Now.Known.size() == 1 ? Now.Known.front() : nullptr;
  }
  return U;
}

void Model::close(const Mapping &Region, Value Status, CallId By) {
  Mapping &Closed = Mappings.at(Region.Id);
  Closed.UnmappedBy = By;
  settle(Closed, M.Now.Condition);
  M.setFact(Closed.Id, Fact::Status, Status);
  if (Closed.Buffer)
    M.setFact(Closed.Buffer->Id, Fact::Mapped, Status == Unknown ? Unknown : Absent, Closed.Id);
}

void Model::unmap(const Call &C) {
  const Unmap U = resolveUnmap(C);
  // The fault is that the pointer was cleared too early, so the mapping stays a loss.
  if (U.Is == Unmap::NeverMapped && U.Meant && U.Meant->Abandoned &&
      isZero(C[Role::MappedPointer]) && !C.isLiteral(Role::MappedPointer) &&
      !Host.holders(U.Meant->Id).empty() && M.proves(U.Meant->Lost)) {
    Mappings.at(U.Meant->Id).NullUnmap = C.Where;
    return M.setFact(U.Meant->Id, Fact::Status, Unknown);
  }
  Report.raise([&](const Check &Each) { Each.onUnmap(U, *this, Report); });
  if (U.Buffer && U.Meant)
    use(C, {Use::Unmap, C.Queued, U.Buffer, U.Meant->Offset, U.Meant->Size, false,
            U.Meant->isForWriting(), quoted(C.spelling(Role::Memory), "the buffer")});
  if (U.Buffer && U.Buffer->whole().Storage)
    Host.overwrite(U.Buffer->whole().Storage, M.pick(U.Buffer->whole().Size));
  if (U.Is == Unmap::Matches || U.Is == Unmap::OwnStorage)
    return close(*U.Meant, V.constant(C.Where), C.Id);
  if (U.Is == Unmap::AlreadyUnmapped && !U.Meant)
    return;

  // After a wrong or an unclear unmap, nothing is said of the mappings that it may have ended.
  if (U.From && isOpen(*U.From))
    close(*U.From, Unknown, C.Id);
  if (U.Buffer && (U.Buffer->MadeAt || V.symbol(U.Buffer->Id).FromStart)) {
    for (const Mapping *Each : openMappings(*U.Buffer).Known)
      close(*Each, Unknown, C.Id);
  } else if (!U.From) {
    for (const auto &[Id, Each] : Mappings)
      M.cases([&] {
        if (isOpen(Each))
          close(Each, Unknown, C.Id);
      });
  }

  // A pointer from outside was a mapping, as this call shows.
  const Value Pointer = M.pick(C[Role::MappedPointer]);
  const Sym Id = V.baseOf(Pointer);
  if (U.Is != Unmap::Unclear || Pointer != V.of(Id) || V.symbol(Id).isPlace() ||
      (U.Buffer && U.Buffer->Storage))
    return;
  Mapping &Adopted = Mappings[Id];
  Adopted.Id = Id;
  Adopted.Buffer = U.Buffer;
  Adopted.UnmappedBy = C.Id;
  Host.region(Id).Watched = true;
  set(Id, Fact::Status, C.Where);
  set(0, Fact::Mapped, 1, Id);
}

} // namespace cllint::engine
