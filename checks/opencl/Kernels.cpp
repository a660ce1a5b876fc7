#include "opencl/Kernels.h"

#include "assumptions/UnreadKernels.h"
#include "opencl/Model.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::opencl {
namespace {

using api::ObjectKind;

DeviceAccess kernelAccess(const Call &C, const Object &Buffer, int64_t Index,
                          const kernels::Parameter *Takes, std::string Name) {
  if (Takes && (Takes->Is == kernels::Parameter::Buffer || Takes->Is == kernels::Parameter::Image))
    return {C,     Buffer,          Takes->Read.has_value(), Takes->Written.has_value(),
            Index, std::move(Name), Takes->MayRead,          Takes->MayWrite,
            Takes};
  const auto [Reads, Writes] = assumptions::accessByFlags(Buffer.memory().Flags);
  return {C, Buffer, Reads, Writes, Index, std::move(Name), !Writes, !Reads};
}

} // namespace

bool KernelArguments::isUnset(const Object &Kernel, int64_t Index) const {
  if (!Kernel.MadeAt)
    return OpenCL.Program.Arguments.isNeverSet(Kernel.Field, Index);
  return !Kernel.kernel().HasLooseArguments && OpenCL.References.exists(Kernel) &&
         M.pick(Facts.get(Argument, Kernel.Id, Index)) == Absent &&
         M.pick(Facts.get(Argument, Kernel.Id, AnyIndex)) == Absent;
}

int64_t KernelArguments::lastSet(const Object &Kernel) const {
  int64_t Last = AnyIndex;
  for (const int64_t Index : Facts.indexes(Argument, Kernel.Id))
    if (Index > Last && V.isTerm(V.succeeded(Facts.get(Argument, Kernel.Id, Index))))
      Last = Index;
  return Last;
}

void KernelArguments::forEach(const Object &Kernel,
                              llvm::function_ref<void(int64_t, Value, SiteId)> Each) const {
  for (const int64_t Index : Facts.indexes(Argument, Kernel.Id))
    M.cases([&] {
      if (const Value Bound = M.pick(Facts.get(Argument, Kernel.Id, Index)); V.baseOf(Bound))
        Each(Index, Bound, Facts.id<SiteId>(SetAt, Kernel.Id, Index));
    });
}

/// The handle or the pointer that a call sets, or 0 for plain data.
Value KernelArguments::given(const Call &C) const {
  if (const ir::Argument *Written = C.find(Role::ArgumentValue)) {
    const ir::Type Ty = Written->Pointee.Size ? Written->Pointee : ir::Type{ir::Type::Pointer};
    if (const Value Address = M.pick(C[Role::ArgumentValue]);
        Ty.isAddress() && !V.asConstant(Address) &&
        constant(C[Role::ArgumentSize]).value_or(wordSize()) == wordSize())
      return M.settle(Host.load(Address, Ty));
    if (const Value Disguised = disguisedHandle(C); Disguised != Unknown)
      return Disguised;
  }
  return C.has(Role::SvmPointer) ? M.settle(C[Role::SvmPointer]) : V.constant(0);
}

void KernelArguments::bind(const Call &C, const Object &Kernel, int64_t Index, Value Bound) {
  Prepared.insert(&Kernel);
  NewlySet += Facts.get(Argument, Kernel.Id, Index) == Absent;
  // An object that is already released gets a use-after-release finding, and no second one.
  const auto Alive = [&](Value Each) {
    return OpenCL.References.isReleasedOnEveryPath(V.baseOf(Each)) ? Unknown : Each;
  };
  Facts.set(Argument, Kernel.Id, V.transform(Bound, Alive), Index);
  Facts.set(SetAt, Kernel.Id, V.asConstant(Bound) ? Absent : V.constant(C.Where), Index);
}

void KernelArguments::set(const Call &C) {
  const Value Bound = given(C);
  Object *Kernel = OpenCL.Objects.edit(C[Role::Kernel]);
  const std::optional<int64_t> Index = constant(C[Role::ArgumentIndex]);
  // A kernel whose handle is not clear may be one that is known under another name.
  for (const Object *Other : Prepared)
    if (Other != Kernel && (!Other->MadeAt || Other->Escaped) &&
        (!Kernel || !OpenCL.Objects.areDistinct(*Kernel, *Other)))
      forget(*Other, Index);
  if (Kernel && Index) {
    bind(C, *Kernel, *Index, Bound);
  } else if (Kernel) {
    forget(*Kernel);
    Kernel->edit<KernelData>().HasLooseArguments = true;
  }

  forEachBase(Bound, [&](Sym Id) {
    if (kindOf(Id) != ObjectKind::Memory && !OpenCL.Svm.at(V.of(Id)))
      return;
    Object &Buffer = OpenCL.Objects.edit(Id);
    OpenCL.Contents.countUse(Buffer);
    if (!Buffer.Spelling && C.has(Role::ArgumentValue) && !Stack.functionAt(C.Where).Forwards)
      Buffer.Spelling = C.find(Role::ArgumentValue)->Spelling;
    // A kernel that came from elsewhere may be launched under another name.
    const kernels::Parameter *Takes = Kernel ? Kernel->kernel().parameter(Index) : nullptr;
    if ((Takes ? Takes->MayWrite : !Buffer.memory().Flags.has(api::mem::ReadOnly)) &&
        (!Kernel || !Kernel->MadeAt || !Index))
      OpenCL.Contents.forget(Buffer);
  });
}

void KernelArguments::clone(const Object &Original, Object &Copy) {
  KernelData &Data = Copy.edit<KernelData>() = Original.kernel();
  Data.HasLooseArguments |= !Original.MadeAt;
  Copy.Source = Original.Source;
  Copy.Context = Original.Context;
  for (const Fact *Which : {&Argument, &SetAt})
    for (const int64_t Index : Facts.indexes(*Which, Original.Id))
      Facts.set(*Which, Copy.Id, Facts.get(*Which, Original.Id, Index), Index);
}

void KernelArguments::forget(const Object &Kernel, std::optional<int64_t> Only) {
  if (Only && Facts.get(Argument, Kernel.Id, *Only) <= Unknown)
    return;
  for (const int64_t Index : Facts.indexes(Argument, Kernel.Id)) {
    if (Only && Index != *Only)
      continue;
    forEachBase(Facts.get(Argument, Kernel.Id, Index), [&](Sym Id) {
      if (const Object *Bound = OpenCL.Objects.known(Id);
          Bound && !Bound->memory().Flags.has(api::mem::ReadOnly))
        OpenCL.Contents.forget(*Bound);
    });
    Facts.set(Argument, Kernel.Id, Unknown, Index);
  }
}

bool KernelArguments::hasWorkItems(const Call &C) const {
  const int64_t Dimensions = std::min<int64_t>(constant(C[Role::Dimensions]).value_or(1), 3);
  for (int64_t I = 0; I < Dimensions; ++I)
    if (constant(entry(C[Role::GlobalSize], I, sizeType())) == 0)
      return false;
  return !isZero(C[Role::GlobalSize]);
}

/// A kernel of unknown source is presumed to read its READ_ONLY buffers, unless something speaks
/// against that.
bool KernelArguments::mayLeaveUnread(const Object &Kernel, int64_t Index) const {
  // The kernel's source may be in the project, although the analysis has lost its handle.
  if (symbol(Kernel.Id).Is == Symbol::Guess)
    return true;
  // A kernel that gets one buffer, and otherwise only numbers, must write its results to that
  // buffer.
  const auto Set = Facts.indexes(Argument, Kernel.Id);
  return !Index && Set.size() > 1 && llvm::all_of(Set, [&](int64_t At) {
    return At >= 0 && At < std::ssize(Set) &&
           (!At || V.asConstant(Facts.get(Argument, Kernel.Id, At)));
  });
}

void KernelArguments::launch(const Call &C) {
  OpenCL.Svm.beginLaunch();
  M.cases([&] {
    if (const Object *Kernel = OpenCL.Objects.of(C[Role::Kernel]))
      run(C, *Kernel);
  });
  OpenCL.Svm.endLaunch();
}

void KernelArguments::run(const Call &C, const Object &Kernel) {
  if (!hasWorkItems(C))
    return;
  OpenCL.Commands.hold(C, Kernel);
  UndefinedContents &Undefined = OpenCL.Undefined;
  Origins Carried;
  llvm::SmallVector<Sym, 4> Outputs;
  forEach(Kernel, [&](int64_t Index, Value Bound, SiteId) {
    const Object *Buffer =
        kindOf(Bound) == ObjectKind::Memory ? OpenCL.Objects.of(Bound) : OpenCL.Svm.at(Bound);
    if (!Buffer || OpenCL.References.releasedBy(*Buffer))
      return;
    const DeviceAccess Access =
        kernelAccess(C, *Buffer, Index, Kernel.kernel().parameter(Index),
                     quoted(OpenCL.Objects.nameOf(*Buffer), "argument " + std::to_string(Index)));
    if (!Access.MayRead && !Access.MayWrite)
      return;
    if (Access.Reads && !Access.Parameter && Undefined.isIn(*Buffer) &&
        mayLeaveUnread(Kernel, Index))
      Undefined.fill(Buffer->whole());
    if (Access.Reads)
      Carried.set_union(Undefined.readFrom(*Buffer));
    if (Access.MayWrite)
      Outputs.push_back(Buffer->whole().Id);
    OpenCL.Commands.use(C, {Use::Kernel, C.Queued, Buffer, V.constant(0),
                            M.pick(Buffer->memory().Size), Access.Reads, Access.Writes, Access.Name,
                            &Kernel, C.has(Role::GlobalOffset) && !isZero(C[Role::GlobalOffset]),
                            Access.Parameter, Access.MayWrite});
    OpenCL.Contents.access(Access);
  });
  for (const Sym Each : Outputs)
    Undefined.spread({C, Carried, Each});
}

} // namespace cllint::opencl
