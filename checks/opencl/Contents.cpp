#include "opencl/Contents.h"

#include "opencl/Model.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::opencl {

llvm::SmallVector<const Object *, 2> MemoryContents::lentTo(Value Pointer) const {
  llvm::SmallVector<const Object *, 2> Found;
  const Sym Storage = baseOf(Pointer);
  for (const Sym Id : Facts.indexes<Sym>(Lent, Storage))
    if (Facts.number(Lent, Storage, Id))
      Found.push_back(OpenCL.Objects.known(Id));
  return Found;
}

llvm::SmallVector<Borrower, 1> MemoryContents::borrowers(const HostAccess &Access) const {
  llvm::SmallVector<Borrower, 1> Found;
  const Sym Base = V.baseOf(Access.Address);
  for (const Object *Buffer : lentTo(Access.Address)) {
    const MemoryData &Data = Buffer->memory();
    const Value At = distance(Data.Storage, Access.Address);
    const bool IsAll =
        Buffer->isSvm() || (Data.Storage == V.of(Base) && areEqual(Data.Size, sizeOf(Base)));
    if (!IsAll && !isZero(At) && !(isLess(V.constant(0), At) && isLess(At, Data.Size)))
      continue;
    OpenMappings Through = OpenCL.Mappings.openOn(*Buffer);
    llvm::erase_if(Through.Known, [&](const Mapping *Each) {
      return isLess(At, Each->Offset) || isLess(V.add(V.add(Each->Offset, Each->Size), -1), At);
    });
    for (const Object *Part : Data.Parts)
      Through.MaybeOthers |= OpenCL.Mappings.mayBeMapped(*Part);
    Found.push_back({Buffer, std::move(Through)});
  }
  return Found;
}

bool MemoryContents::isOwnStorage(const Call &C, Role HostSide) const {
  if (HostSide != Role::HostSource && HostSide != Role::HostTarget)
    return false;
  const Object *Buffer =
      OpenCL.Objects.of(C[HostSide == Role::HostSource ? Role::Target : Role::Source]);
  if (!Buffer || !Buffer->memory().Storage)
    return false;
  const Value At = distance(Buffer->memory().Storage, C[HostSide]);
  return At != Unknown && !areDifferent(At, C[Role::Offset]);
}

bool MemoryContents::isWatched(Value Address) const {
  const Sym Base = V.baseOf(Address);
  const Region *Storage = Host.findRegion(Base);
  return Host.isTracked(Base) || symbol(Base).HandleTag || (Storage && Storage->Watched);
}

void MemoryContents::lend(Sym Storage, const Object &To) {
  Host.region(Storage).Watched = true;
  EverLent.insert(Storage);
  Facts.setNumber(Lent, Storage, 1, To.Id);
}

void MemoryContents::access(const HostAccess &Access) {
  OpenCL.Checks.raise<&Check::onHostAccess>(Access);
  OpenCL.Mappings.touch(V.baseOf(Access.Address));
  if (Access.How == HostAccess::Write)
    M.cases([&] { OpenCL.Undefined.write(Access); });
}

void MemoryContents::access(const DeviceAccess &Access) {
  countUse(Access.Memory);
  OpenCL.Checks.raise<&Check::onDeviceAccess>(Access);
  if (!Access.MayWrite)
    return;
  OpenCL.Undefined.fill(Access.Memory.whole());
  refreshStorage(Access.Memory);
}

void MemoryContents::transfer(const Call &C) {
  M.cases([&] { OpenCL.Undefined.transfer(C); });
  for (const Role Side : {Role::Source, Role::Target})
    if (C.has(Side))
      M.cases([&] { transfer(C, Side); });
}

void MemoryContents::transfer(const Call &C, Role Side) {
  const Object *Buffer = OpenCL.Objects.of(C[Side]);
  if (!Buffer)
    return;
  const bool Reads = Side == Role::Source;
  const DeviceAccess Access{C,      *Buffer,      Reads,
                            !Reads, std::nullopt, quoted(C.spelling(Side), "the buffer")};
  const bool BringsIntoStep = Access.hostSide() && isOwnStorage(C, *Access.hostSide());
  if (BringsIntoStep)
    forget(*Buffer);
  const Role Start = !Reads && C.has(Role::TargetOffset) ? Role::TargetOffset : Role::Offset;
  OpenCL.Commands.use(C, {Use::Transfer, C.Queued, Buffer,
                          C.has(Role::Size) ? M.pick(C[Start]) : Unknown, M.pick(C[Role::Size]),
                          Reads, !Reads, Access.Name});
  access(Access);
  if (BringsIntoStep)
    forget(*Buffer);
}

void MemoryContents::migrate(const Call &C) {
  if (!(constant(C[Role::MigrationFlags]).value_or(-1) & api::migration::DiscardsContents))
    return;
  forEachListed(C, [&](Value Handle) {
    if (const Object *Memory = OpenCL.Objects.of(Handle))
      forget(*Memory);
  });
}

void MemoryContents::handOver(const Call &C) {
  if (C.has(Role::Target))
    if (const Object *Recorded = OpenCL.Objects.of(C[Role::Target]))
      OpenCL.escape(Recorded->Id, Escape::Written);
  if (!C.has(Role::MemoryList))
    return;
  if (!isListed(C[Role::Count], C[Role::MemoryList]))
    return Host.escape(C[Role::MemoryList], Escape::Used, Unknown, true);
  forEachListed(C, [&](Value Handle) {
    if (const Object *Listed = OpenCL.Objects.of(Handle)) {
      countUse(*Listed);
      refreshStorage(*Listed);
      OpenCL.escape(Listed->Id, Escape::Written);
    }
  });
}

void MemoryContents::replay() {
  for (const Object &Each : OpenCL.Objects.all())
    if (Each.Kind == api::ObjectKind::Memory || Each.isSvm())
      M.cases([&] {
        countUse(Each);
        refreshStorage(Each);
        OpenCL.escape(Each.Id, Escape::Written);
      });
}

void MemoryContents::endStorage(const HostEnd &End) {
  OpenCL.Checks.raise<&Check::onHostEnd>(End);
  // Memory that went to the wrong deallocator is not also reported as a leak.
  if (const Sym Base = V.baseOf(End.Address);
      Host.isTracked(Base) && (End.How != HostEnd::SvmFreed || !OpenCL.Svm.at(End.Address)))
    OpenCL.escape(Base, Escape::Used);
}

void MemoryContents::refreshStorage(const Object &Memory) {
  if (const MemoryData &Whole = Memory.whole().memory(); Whole.Storage)
    Host.overwrite(Whole.Storage, M.pick(Whole.Size));
}

void MemoryContents::forget(const Object &Memory) {
  Facts.expire(Memory.whole().Id, Fact::Lifetime::UntilContentsEscape);
}

void MemoryContents::forgetStorage(Sym Storage) {
  for (const Sym Id : Facts.indexes<Sym>(Lent, Storage))
    forget(*OpenCL.Objects.known(Id));
}

} // namespace cllint::opencl
