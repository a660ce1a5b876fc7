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

Value KernelArguments::numberGiven(const Call &C, const KernelData &Kernel, int64_t Index) const {
  const kernels::Parameter *Takes = Kernel.parameter(Index);
  if (!Takes || Kernel.signature()->Formulas.empty() || !C.has(Role::ArgumentValue))
    return Absent;
  if (Takes->Is == kernels::Parameter::Local)
    return isZero(C[Role::ArgumentValue]) ? M.settle(C[Role::ArgumentSize]) : Absent;
  if (Takes->Holds != kernels::Parameter::Integer || constant(C[Role::ArgumentSize]) != Takes->Size)
    return Absent;
  const ir::Type Written = described(C, Role::ArgumentValue).Pointee;
  const ir::Type Taken{.Size = static_cast<uint8_t>(Takes->Size)};
  const Value Address = M.pick(C[Role::ArgumentValue]);
  const Value Given = M.settle(Written.Size == Taken.Size ? Host.load(Address, Written)
                                                          : Host.stored(Address, Taken));
  // With its highest bit set, a number's value depends on the sign of its type.
  const std::optional<int64_t> Fixed = V.asConstant(Given);
  return Written.Is == ir::Type::Float ||
                 (Fixed && (*Fixed < 0 || ir::wrap(*Fixed, Taken) != *Fixed))
             ? Absent
             : Given;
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
  Facts.set(Number, Kernel.Id, numberGiven(C, Kernel.kernel(), Index), Index);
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
    // No launch will show what a kernel that has no identity does with it.
    if (!Kernel)
      OpenCL.Undefined.fill(Buffer.whole());
  });
}

void KernelArguments::clone(const Object &Original, Object &Copy) {
  KernelData &Data = Copy.edit<KernelData>() = Original.kernel();
  Data.HasLooseArguments |= !Original.MadeAt;
  Copy.Source = Original.Source;
  Copy.Context = Original.Context;
  for (const Fact *Which : {&Argument, &SetAt, &Number})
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
    Facts.clear(Number, Kernel.Id, Index);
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

const Launch &KernelArguments::describe(const Call &C, const Object &Kernel) {
  const auto IsGiven = [&](Role Array) { return C.has(Array) && !isZero(C[Array]); };
  Launch &New = Launches.emplace_back(Launch{Kernel, C.Where, IsGiven(Role::GlobalOffset)});
  const kernels::Signature *Source = Kernel.kernel().signature();
  if (!Source || Source->Formulas.empty())
    return New;
  const std::optional<int64_t> Dimensions =
      C.has(Role::Dimensions) ? constant(C[Role::Dimensions]) : 0;
  for (const auto &[Index, Each] : llvm::enumerate(New.Axes)) {
    const auto At = [&, Index = Index](Role Array, Value Otherwise) {
      return IsGiven(Array) ? entry(C[Array], Index, sizeType()) : Otherwise;
    };
    if (Dimensions > static_cast<int64_t>(Index))
      Each = {At(Role::GlobalOffset, V.constant(0)), At(Role::GlobalSize, Unknown),
              At(Role::LocalSize, Unknown)};
    else if (Dimensions)
      Each = {V.constant(0), V.constant(1), V.constant(1)};
  }
  for (size_t Index = 0; Index < Source->Parameters.size(); ++Index)
    New.Numbers.push_back(Facts.get(Number, Kernel.Id, Index));
  return New;
}

void KernelArguments::record(const Call &C) {
  M.cases([&] {
    const Object *Kernel = OpenCL.Objects.of(C[Role::Kernel]);
    if (!Kernel)
      return;
    OpenCL.Checks.raise<&Check::onLaunch>(describe(C, *Kernel));
    forEach(*Kernel,
            [&](int64_t, Value Bound, SiteId) { OpenCL.escape(baseOf(Bound), Escape::Written); });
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
  const Launch &Run = describe(C, Kernel);
  OpenCL.Checks.raise<&Check::onLaunch>(Run);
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
                            &Run, Access.Parameter, Access.MayWrite});
    OpenCL.Contents.access(Access);
  });
  for (const Sym Each : Outputs)
    Undefined.spread({C, Carried, Each});
}

} // namespace cllint::opencl
