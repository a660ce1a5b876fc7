#include "opencl/SharedMemory.h"

#include "opencl/Model.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::opencl {

const Object *SharedMemory::at(Value Pointer) const {
  const Object *Found = OpenCL.Objects.known(baseOf(Pointer));
  return Found && Found->isSvm() ? Found : nullptr;
}

const Mapping *SharedMemory::justUnmapped(const Object &Svm) const {
  const Sym Id = Facts.id<Sym>(JustUnmapped, Svm.Id);
  return Id ? OpenCL.Mappings.known(Id) : nullptr;
}

void SharedMemory::share(Object &Svm) {
  MemoryData &Data = Svm.edit<MemoryData>();
  Svm.Noun = "shared memory";
  Data.Form = std::max(Data.Form, api::MemoryForm::Shared);
  Data.Storage = V.of(Svm.Id);
  Data.Size = sizeOf(Svm.Id);
  OnDevice.insert(Svm.Id);
  OpenCL.Contents.lend(Svm.Id, Svm);
}

Value SharedMemory::allocate(const Call &C) {
  Object &New = OpenCL.Objects.add(C, api::ObjectKind::None, "");
  New.edit<MemoryData>().Form = C.Function.Form;
  New.edit<MemoryData>().Flags = flags(C, Role::SvmFlags);
  Host.region(New.Id).Size = M.pick(C[Role::Size]);
  share(New);
  OpenCL.Undefined.begin(New);
  return V.of(New.Id);
}

/// Memory from elsewhere is shared, as the call shows; its flags and its mappings are not known.
const Object *SharedMemory::adopt(Value Pointer) {
  const Sym Base = baseOf(Pointer);
  const Symbol &S = symbol(Base);
  if (S.Is == Symbol::Shared)
    return OpenCL.Objects.known(Base);
  if (!Base || S.HandleTag || (S.isPlace() && S.Is != Symbol::Heap))
    return nullptr;
  Object &Svm = OpenCL.Objects.edit(Base);
  share(Svm);
  OpenCL.Mappings.allowOthers(Svm);
  return &Svm;
}

/// A map or an unmap through a pointer that is lost may be that of any allocation.
const Object *SharedMemory::adoptForMapping(Value Pointer) {
  if (baseOf(Pointer))
    return adopt(Pointer);
  for (const Object &Each : OpenCL.Objects.all())
    if (Each.isSvm())
      OpenCL.Mappings.forget(Each);
  return nullptr;
}

void SharedMemory::free(const Call &C) {
  const Value Pointer = M.pick(C[Role::SvmPointer]);
  const bool FromOutside = !symbol(V.baseOf(Pointer)).isPlace();
  const Object *Svm = FromOutside || at(Pointer) ? adopt(Pointer) : nullptr;
  OpenCL.Contents.endStorage({HostEnd::SvmFreed, Pointer, C.Where, C.spelling(Role::SvmPointer)});
  if (Svm)
    OpenCL.References.release(C, *Svm);
  Host.end(V.baseOf(Pointer));
}

void SharedMemory::map(const Call &C) {
  const Value Pointer = M.pick(C[Role::SvmPointer]);
  const Object *Svm = adoptForMapping(Pointer);
  if (!Svm || Svm->isUnified() || Svm->memory().Flags.has(api::mem::SvmFineGrain))
    return;
  Mapping &New = OpenCL.Mappings.open(C, Svm, V.offsetOf(Pointer));
  New.Spelling = C.find(Role::SvmPointer)->Spelling;
  // The allocator of the bindings maps what it allocates, and frees it mapped.
  New.Shared = !Svm->isCoarseSvm() || !OpenCL.References.of(*Svm).IsRaw;
  OpenCL.Commands.use(C, {Use::Map, C.Queued, Svm, New.Offset, New.Size, true, false,
                          quoted(C.spelling(Role::SvmPointer), "the shared memory")});
}

void SharedMemory::unmap(const Call &C) {
  MappingTable &Mappings = OpenCL.Mappings;
  const Value Pointer = M.pick(C[Role::MappedPointer]), At = V.offsetOf(Pointer);
  const Object *Svm = adoptForMapping(Pointer);
  if (!Svm)
    return;
  const OpenMappings Now = Mappings.openOn(*Svm);
  Unmap U{C, Unmap::Unclear, Svm};
  bool MayMatch = Now.MaybeOthers || !Svm->isCoarseSvm();
  for (const Mapping *Each : Now.Known) {
    MayMatch |= !areDifferent(Each->Offset, At);
    if (areEqual(Each->Offset, At))
      U.Meant = Each;
  }
  for (const Mapping &Each : Mappings.all())
    if (!MayMatch && Each.Buffer == Svm && areEqual(Each.Offset, At) && Mappings.unmappedAt(Each))
      U.From = &Each;
  if (!MayMatch)
    U.Is = U.From ? Unmap::AlreadyUnmapped : Unmap::NoSvmMapping;
  else if (U.Meant)
    U.Is = Unmap::Matches;
  OpenCL.Checks.raise<&Check::onUnmap>(U);
  OpenCL.Commands.use(C, {Use::Unmap, C.Queued, Svm, At, U.Meant ? U.Meant->Size : Unknown, false,
                          U.Meant && U.Meant->isForWriting(),
                          quoted(C.spelling(Role::MappedPointer), "the shared memory")});
  // Drivers differ in whether a second map of one pointer needs an unmap of its own.
  for (const Mapping *Each : Now.Known)
    if (Each != U.Meant && (!U.Meant || !areDifferent(Each->Offset, At)))
      Mappings.closePerhaps(*Each, C);
  if (U.Meant) {
    Mappings.close(*U.Meant, C);
    Facts.setNumber(JustUnmapped, Svm->Id, U.Meant->Id);
  }
}

void SharedMemory::pass(Value Pointer) {
  const Value Address = M.pick(Pointer);
  const Sym Base = V.baseOf(Address);
  if (symbol(Base).Is != Symbol::Shared)
    Host.escape(Address, Escape::Shared);
  if (Base)
    OnDevice.insert(Base);
  Host.overwrite(Address, Unknown);
}

void SharedMemory::beginLaunch() {
  for (const Sym Base : OnDevice)
    if (Host.findRegion(Base))
      Host.overwrite(V.of(Base), Unknown);
}

/// True if a kernel has been given the pointer, or memory that the device may see has held it.
bool SharedMemory::mayReachKernel(Sym Storage) const {
  return Shown.contains(Storage) || llvm::any_of(Host.holders(Storage), [&](const Holder &H) {
           const Sym Owner = M.cell(H.Cell).Owner;
           return Shown.contains(Owner) || Host.isTracked(Owner) || !symbol(Owner).isPlace() ||
                  Host.region(Owner).Exposed;
         });
}

void SharedMemory::endLaunch() {
  for (const Sym Base : OnDevice)
    if (mayReachKernel(Base))
      OpenCL.Undefined.fill(Entity{Base});
}

} // namespace cllint::opencl
