// Shared virtual memory. An allocation is an object that is its own host storage, so most of what
// holds for USE_HOST_PTR objects holds for it. Fine-grain memory needs no maps, and is given none.
#include "engine/model/Model.h"

#include "engine/Check.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::engine {

using api::Role;

void Model::share(Object &Svm) {
  Svm.IsSvm = true;
  Svm.Noun = "shared memory";
  Svm.Storage = V.of(Svm.Id);
  Svm.Origin = V.constant(0);
  Region &Storage = Host.region(Svm.Id);
  Svm.Size = Storage.Size;
  Storage.Watched = Storage.Lent = true;
  SharedWithDevice.insert(Svm.Id);
  set(Svm.Id, Fact::Lent, 1, Svm.Id);
}

Value Model::allocateSvm(const Call &C) {
  Object &New = addObject(C, api::ObjectKind::None, "");
  New.Flags = flags(C, Role::SvmFlags);
  Host.region(New.Id).Size = M.pick(C[Role::Size]);
  share(New);
  set(New.Id, Fact::Undefined, 1);
  return V.of(New.Id);
}

/// Memory from elsewhere is shared, as the call shows; its flags and its mappings are not known.
Object *Model::adoptSvm(Value Pointer) {
  const Sym Base = V.baseOf(M.pick(Pointer));
  const Symbol &S = V.symbol(Base);
  if (S.Is == Symbol::Svm)
    return &Objects.at(Base);
  if (!Base || S.Handle != api::ObjectKind::None || (S.isPlace() && S.Is != Symbol::Heap))
    return nullptr;
  Object &Svm = Objects[Base];
  Svm.Id = Base;
  share(Svm);
  M.setFact(Base, Fact::Mapped, Unknown);
  return &Svm;
}

/// True if a kernel has been given the pointer, or memory that the device may see has held it.
bool Model::mayReachKernel(Sym Svm) const {
  return ShownToOpenCL.contains(Svm) || llvm::any_of(Host.holders(Svm), [&](const Holder &H) {
           const Sym Owner = M.cell(H.Cell).Owner;
           return ShownToOpenCL.contains(Owner) || Host.isTracked(Owner) ||
                  !V.symbol(Owner).isPlace() || Host.region(Owner).Exposed;
         });
}

/// A map or an unmap through a pointer that is lost may be that of any allocation.
void Model::forgetSvmMappings() {
  for (const auto &[Id, O] : Objects)
    if (O.IsSvm)
      forgetMappings(O);
}

void Model::freeSvm(const Call &C) {
  const Value Pointer = M.pick(C[Role::SvmPointer]);
  const bool FromOutside = !V.symbol(V.baseOf(Pointer)).isPlace();
  Object *Svm = FromOutside || svmAt(Pointer) ? adoptSvm(Pointer) : nullptr;
  endStorage({HostEnd::SvmFreed, Pointer, C.Where, C.spelling(Role::SvmPointer)});
  if (Svm)
    count(C, *Svm, -1);
  Host.end(V.baseOf(Pointer));
}

void Model::mapSvm(const Call &C) {
  const Value Pointer = M.pick(C[Role::SvmPointer]);
  Object *Svm = adoptSvm(Pointer);
  if (!V.baseOf(Pointer))
    forgetSvmMappings();
  if (!Svm || Svm->Flags.has(api::mem::SvmFineGrain))
    return;
  Mapping &New = open(C, Svm, V.offsetOf(Pointer));
  New.Spelling = C.find(Role::SvmPointer)->Spelling;
  // The allocator of the bindings maps what it allocates, and frees it mapped.
  New.Shared = !Svm->isCoarseSvm() || !Svm->Raw;
  use(C, {Use::Map, C.Queued, Svm, New.Offset, New.Size, true, false,
          quoted(C.spelling(Role::SvmPointer), "the shared memory")});
}

void Model::unmapSvm(const Call &C) {
  const Value Pointer = M.pick(C[Role::MappedPointer]), At = V.offsetOf(Pointer);
  const Object *Svm = adoptSvm(Pointer);
  if (!V.baseOf(Pointer))
    forgetSvmMappings();
  if (!Svm)
    return;
  const OpenMappings Now = openMappings(*Svm);
  Unmap U{C, Unmap::Unclear, Svm};
  bool MayMatch = Now.MaybeOthers || !Svm->isCoarseSvm();
  for (const Mapping *Each : Now.Known) {
    MayMatch |= !areDifferent(Each->Offset, At);
    if (areEqual(Each->Offset, At))
      U.Meant = Each;
  }
  for (const auto &[Id, Each] : Mappings)
    if (!MayMatch && Each.Buffer == Svm && areEqual(Each.Offset, At) && unmappedAt(Each))
      U.From = &Each;
  if (!MayMatch)
    U.Is = U.From ? Unmap::AlreadyUnmapped : Unmap::NoSvmMapping;
  else if (U.Meant)
    U.Is = Unmap::Matches;
  Report.raise([&](const Check &Each) { Each.onUnmap(U, *this, Report); });
  use(C, {Use::Unmap, C.Queued, Svm, At, U.Meant ? U.Meant->Size : Unknown, false,
          U.Meant && U.Meant->isForWriting(),
          quoted(C.spelling(Role::MappedPointer), "the shared memory")});
  // Drivers differ in whether a second map of one pointer needs an unmap of its own.
  for (const Mapping *Each : Now.Known)
    if (Each != U.Meant && (!U.Meant || !areDifferent(Each->Offset, At)))
      close(*Each, Unknown, C.Id);
  if (U.Meant) {
    close(*U.Meant, V.constant(C.Where), C.Id);
    set(Svm->Id, Fact::JustUnmapped, U.Meant->Id);
  }
}

} // namespace cllint::engine
