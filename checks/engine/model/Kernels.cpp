// Setting a kernel's arguments, and launching it.
#include "engine/model/Model.h"

#include "engine/Check.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::engine {

using api::ObjectKind;
using api::Role;

namespace {

DeviceAccess kernelAccess(const Call &C, const Object &Buffer, int64_t Index,
                          const kernels::Parameter *Takes, std::string Name) {
  using namespace api::mem;
  if (Takes && (Takes->Is == kernels::Parameter::Buffer || Takes->Is == kernels::Parameter::Image))
    return {C,     Buffer,          Takes->Read.has_value(), Takes->Written.has_value(),
            Index, std::move(Name), Takes->MayRead,          Takes->MayWrite,
            Takes};
  // Without its source, a kernel is taken at the word of the buffer's flags.
  const bool Reads = Buffer.Flags.is(ReadOnly, KernelAccess),
             Writes = Buffer.Flags.is(WriteOnly, KernelAccess);
  return {C, Buffer, Reads, Writes, Index, std::move(Name), !Writes, !Reads};
}

} // namespace

void Model::setArgument(const Call &C) {
  Value Bound = C.has(Role::SvmPointer) ? M.settle(C[Role::SvmPointer]) : V.constant(0);
  if (const ir::Argument *Given = C.find(Role::ArgumentValue)) {
    const ir::Type Ty = Given->Pointee.Size ? Given->Pointee : ir::Type{ir::Type::Pointer};
    if (const Value Address = M.pick(C[Role::ArgumentValue]);
        Ty.isAddress() && !V.asConstant(Address) &&
        constant(C[Role::ArgumentSize]).value_or(8) == 8)
      Bound = M.settle(Host.load(Address, Ty));
  }
  Object *Kernel = find(C[Role::Kernel]);
  const std::optional<int64_t> Index = constant(C[Role::ArgumentIndex]);
  IndexesSet.insert(Index >= 0 && Index < INT32_MAX ? *Index : AllArguments);
  // A kernel whose handle is not clear may be one that is known under another name.
  for (const Object *Other : Kernels)
    if (Other != Kernel && (!Other->MadeAt || Other->Escaped) &&
        (!Kernel || !areDistinct(*Kernel, *Other)))
      forgetArguments(Other->Id, Index);
  if (Kernel && !Index) {
    forgetArguments(Kernel->Id);
    Kernel->HasLooseArguments = true;
  } else if (Kernel) {
    Kernels.insert(Kernel);
    NewArguments += M.fact(Kernel->Id, Fact::Argument, *Index) == Absent;
    // One that is dead already is used after its release, and that is fault enough.
    const auto Alive = [&](Value Each) {
      const auto Known = Objects.find(V.baseOf(Each));
      return Known != Objects.end() && V.asConstant(M.fact(Known->first, Fact::Released)) ? Unknown
                                                                                          : Each;
    };
    M.setFact(Kernel->Id, Fact::Argument, V.transform(Bound, Alive), *Index);
    M.setFact(Kernel->Id, Fact::ArgumentSite, V.asConstant(Bound) ? Absent : V.constant(C.Where),
              *Index);
  }

  V.forEachBase(Bound, [&](Sym Id) {
    if (V.symbol(Id).Handle != ObjectKind::Memory && !svmAt(V.of(Id)))
      return;
    Object &Buffer = V.symbol(Id).Handle == ObjectKind::Memory ? *find(V.of(Id)) : Objects.at(Id);
    ++Buffer.Uses;
    if (!Buffer.Spelling && C.has(Role::ArgumentValue) && !isForwarded(C.Where))
      Buffer.Spelling = C.find(Role::ArgumentValue)->Spelling;
    // A kernel that came from elsewhere may be launched under another name.
    const kernels::Parameter *Takes = Kernel ? Kernel->parameter(Index) : nullptr;
    if ((Takes ? Takes->MayWrite : !Buffer.Flags.has(api::mem::ReadOnly)) &&
        (!Kernel || !Kernel->MadeAt || !Index))
      forgetContents(Buffer);
  });
}

void Model::forgetArguments(Sym Kernel, std::optional<int64_t> Only) {
  if (Only && M.fact(Kernel, Fact::Argument, *Only) <= Unknown)
    return;
  for (const CellId Id : M.facts(Kernel, Fact::Argument)) {
    if (Only && M.cell(Id).Offset != *Only)
      continue;
    V.forEachBase(M.get(Id), [&](Sym Bound) {
      if (const auto Found = Objects.find(Bound);
          Found != Objects.end() && !Found->second.Flags.has(api::mem::ReadOnly))
        forgetContents(Found->second);
    });
    M.set(Id, Unknown);
  }
}

bool Model::hasWorkItems(const Call &C) const {
  const int64_t Dimensions = std::min<int64_t>(constant(C[Role::Dimensions]).value_or(1), 3);
  for (int64_t I = 0; I < Dimensions; ++I)
    if (constant(entry(C[Role::GlobalSize], I, {ir::Type::Unsigned})) == 0)
      return false;
  return !isZero(C[Role::GlobalSize]);
}

/// A kernel of unknown source is presumed to read its READ_ONLY buffers, unless something speaks
/// against that.
bool Model::mayLeaveUnread(const Object &Kernel, int64_t Index) const {
  // Its source may be known to all but the analysis, which has lost the handle.
  if (V.symbol(Kernel.Id).Is == Symbol::Guess)
    return true;
  // Given one buffer and then only numbers, it has no other place for its results.
  const llvm::SmallVector<CellId, 8> Given = M.facts(Kernel.Id, Fact::Argument);
  return !Index && Given.size() > 1 && llvm::all_of(Given, [&](CellId Id) {
    const int64_t At = M.cell(Id).Offset;
    return At >= 0 && At < std::ssize(Given) && (!At || V.asConstant(M.get(Id)));
  });
}

void Model::launch(const Call &C) {
  ++Launches;
  // Shared memory can hold pointers to more of it, so the arguments do not tell what is written.
  for (const Sym Base : SharedWithDevice)
    if (Host.findRegion(Base))
      Host.overwrite(V.of(Base), Unknown);
  M.cases([&] {
    const Object *Kernel = object(C[Role::Kernel]);
    if (!Kernel)
      return;
    if (Object *Program = find(Kernel->Source))
      Program->HasWorked = true;
    if (Kernel->MadeAt && C.Queued && C.Queued->Queue) {
      set(Kernel->Id, Fact::LastCommand, C.Id);
      Uses[Kernel->Id].push_back(
          {Use::Kernel, C.Queued, Kernel, Unknown, Unknown, false, false, ""});
    }
    Origins Carried;
    llvm::SmallVector<Sym, 4> Outputs;
    const bool Runs = hasWorkItems(C);
    forEachArgument(*Kernel, [&](int64_t Index, Value Bound, SiteId) {
      const Object *Buffer = kindOf(Bound) == ObjectKind::Memory ? object(Bound) : svmAt(Bound);
      if (!Buffer || releasedBy(*Buffer))
        return;
      const DeviceAccess Access =
          kernelAccess(C, *Buffer, Index, Kernel->parameter(Index),
                       quoted(nameOf(*Buffer), "argument " + std::to_string(Index)));
      if (!Access.MayRead && !Access.MayWrite)
        return;
      if (Access.Reads && !Access.Parameter && isUndefined(*Buffer) &&
          mayLeaveUnread(*Kernel, Index))
        M.setFact(Buffer->whole().Id, Fact::Undefined, Absent);
      if (Access.Reads)
        Carried.set_union(garbageIn(*Buffer));
      if (Access.MayWrite)
        Outputs.push_back(Buffer->whole().Id);
      use(C, {Use::Kernel, C.Queued, Buffer, V.constant(0), M.pick(Buffer->Size), Access.Reads,
              Access.Writes, Access.Name, Kernel,
              !Runs || (C.has(Role::GlobalOffset) && !isZero(C[Role::GlobalOffset])),
              Access.Parameter, Access.MayWrite});
      deviceAccess(Access);
    });
    for (const Sym Each : Outputs)
      spread(Carried, Each);
    // A kernel from elsewhere may have been given its output there.
    if (!Kernel->MadeAt)
      observe(Carried);
  });
  for (const Sym Base : SharedWithDevice)
    if (mayReachKernel(Base))
      M.setFact(Base, Fact::Undefined, Absent);
}

} // namespace cllint::engine
