#include "opencl/UnmapResolver.h"

#include "opencl/Model.h"

namespace cllint::opencl {

UnmapResolver::UnmapResolver(Model &OpenCL) : Domain(OpenCL), Mappings(OpenCL.Mappings) {}

Unmap UnmapResolver::resolve(const Call &C) const {
  const Value Pointer = M.pick(C[Role::MappedPointer]);
  Unmap U{C, Unmap::Unclear, OpenCL.Objects.of(C[Role::Memory]), Mappings.at(Pointer)};
  if (U.From)
    resolveMapped(U, Pointer);
  else if (U.Buffer && U.Buffer->memory().Storage &&
           distance(U.Buffer->memory().Storage, Pointer) != Unknown)
    resolveOwnStorage(U, Pointer);
  else if (U.Buffer)
    resolveForeign(U, Pointer);
  return U;
}

/// The pointer came from a map.
void UnmapResolver::resolveMapped(Unmap &U, Value Pointer) const {
  const Mapping &From = *U.From;
  const Value Storage = From.Buffer ? From.Buffer->memory().Storage : Absent;
  if (From.MadeAt && U.Buffer && From.Buffer &&
      OpenCL.Objects.areDistinct(*U.Buffer, *From.Buffer)) {
    // Wrappers are copied freely, so two from outside may well hold one buffer.
    if (U.By.Code.From == ir::Origin::Binding && !U.Buffer->MadeAt && !From.Buffer->MadeAt) {
      U.Meant = &From;
      return;
    }
    // Two USE_HOST_PTR objects over one storage map to one address.
    const Value Given = U.Buffer->memory().Storage;
    if (!Given || !Storage ||
        (isHostData(Given) && isHostData(Storage) && distance(Given, Storage) == Unknown &&
         !Mappings.at(Given) && !Mappings.at(Storage)))
      U.Is = Unmap::OtherBuffer;
    return;
  }
  const OpenMappings Others = From.Buffer ? Mappings.openOn(*From.Buffer) : OpenMappings{{}, true};
  if (const Value Moved = V.offsetOf(Pointer); !isZero(Moved)) {
    if (isNonZero(Moved) && From.MadeAt && Mappings.isOpen(From) && Others.Known.size() <= 1) {
      U.Is = Unmap::Advanced;
      U.Meant = &From;
    }
  } else if (Mappings.isOpen(From) ||
             (From.MadeAt && From.Buffer && U.Buffer == From.Buffer && Mappings.isInDoubt(From) &&
              Mappings.timesMapped(*From.Buffer) == 1 && !Storage)) {
    // The buffer's only mapping ends here, whatever unseen code did with it.
    U.Is = Unmap::Matches;
    U.Meant = &From;
  } else if (Mappings.unmappedAt(From)) {
    U.Meant = Mappings.openTwin(From);
    if (U.Meant)
      U.Is = Unmap::Matches;
    else if (U.Buffer == From.Buffer && !(Others.MaybeOthers && Storage))
      U.Is = Unmap::AlreadyUnmapped;
    if (!U.Meant && Others.Known.size() == 1)
      U.Meant = Others.Known.front();
  }
}

/// The pointer leads into the host memory behind a USE_HOST_PTR object.
void UnmapResolver::resolveOwnStorage(Unmap &U, Value Pointer) const {
  const Value At = distance(U.Buffer->memory().Storage, Pointer);
  const OpenMappings Now = Mappings.openOn(*U.Buffer);
  for (const Mapping *Each : Now.Known) {
    if (!areDifferent(Each->Offset, At)) {
      // Shared virtual memory has no other address to be mapped at.
      U.Is = !areEqual(Each->Offset, At) ? Unmap::Unclear
             : OpenCL.Svm.at(Pointer)    ? Unmap::Matches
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
  for (const Mapping &Each : Mappings.all()) {
    if (Each.Buffer == U.Buffer && Mappings.unmappedAt(Each)) {
      U.Is = Unmap::AlreadyUnmapped;
      U.From = &Each;
    }
  }
}

/// Any other host memory is wrong, if it cannot be the storage of the object.
void UnmapResolver::resolveForeign(Unmap &U, Value Pointer) const {
  const Symbol &Base = symbol(V.baseOf(Pointer));
  const Object &Whole = U.Buffer->whole();
  const bool NoStorage = Whole.memory().Flags.lacks(api::mem::UseHostPtr);
  const bool MadeLater = !Whole.MadeAt && symbol(Whole.Id).FromStart && Base.Is != Symbol::Global;
  // A field may hold a mapping that an earlier call has opened.
  const bool IsNoMapping = NoStorage && Base.FromStart && (Whole.MadeAt || !Base.Origin);
  const OpenMappings Now = Mappings.openOn(*U.Buffer);
  if (isHostData(Pointer)
          ? NoStorage || MadeLater || isHostData(Whole.memory().Storage)
          : Now.Known.size() == 1 && mode().isNormal() && (isZero(Pointer) || IsNoMapping)) {
    U.Is = Unmap::NeverMapped;
    U.Meant = Now.Known.size() == 1 ? Now.Known.front() : nullptr;
  }
}

} // namespace cllint::opencl
