#include "opencl/Objects.h"

#include "opencl/Model.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::opencl {

using api::ObjectKind;

const Object *ObjectTable::known(Sym Id) const {
  const auto Found = Entries.find(Id);
  return Found == Entries.end() ? nullptr : &Found->second;
}

bool ObjectTable::areDistinct(const Object &A, const Object &B) const {
  const auto IsClear = [&](const Object &O) {
    return O.MadeAt || (symbol(O.Id).Is == Symbol::Input && symbol(O.Id).FromStart);
  };
  return A.Id != B.Id && IsClear(A) && IsClear(B) &&
         !(Renamed.contains(A.Id) && Renamed.contains(B.Id));
}

bool ObjectTable::areOtherEntries(Value A, Value B) const {
  const Symbol &One = symbol(V.baseOf(A)), &Other = symbol(V.baseOf(B));
  const Cell &Mine = M.cell(One.ReadFrom), &Theirs = M.cell(Other.ReadFrom);
  return One.ReadFrom && Other.ReadFrom && One.Since == Other.Since && One.Since &&
         One.Since->Does == ir::Opcode::Api && Mine.Owner == Theirs.Owner && !Mine.Variable &&
         !Theirs.Variable && Mine.Offset != Theirs.Offset;
}

bool ObjectTable::areMadeBeside(Value Handle, SiteId Here) const {
  bool All = true;
  forEachBase(Handle, [&](Sym Id) {
    if (const Object *O = known(Id); O && O->MadeAt)
      All &= Stack.shareFrame(O->MadeAt, Here);
  });
  return All;
}

llvm::StringRef ObjectTable::nameOf(const Entity &Of) const {
  // The outermost variable is the one that the user thinks of; a callee's parameter is not.
  const auto Depth = [&](SiteId At) {
    unsigned Frames = 0;
    for (; At; At = M.site(At).Caller)
      Frames += !Stack.functionAt(At).Forwards;
    return Frames;
  };
  const Holder *Best = nullptr;
  for (const Holder &H : Host.holders(Of.Id))
    if (H.Name && !Stack.functionAt(H.At).IsLibrary && !M.text(H.Name).starts_with("*") &&
        Depth(H.At) < (Best ? Depth(Best->At) : Depth(Of.MadeAt) + 1))
      Best = &H;
  return M.text(Best ? Best->Name : Of.Spelling);
}

Object *ObjectTable::edit(Value Handle) {
  Handle = M.pick(Handle);
  const Sym Id = V.baseOf(Handle);
  if (!Id || Handle != V.of(Id) || (symbol(Id).isPlace() && symbol(Id).Is != Symbol::Object))
    return nullptr;
  return &edit(Id);
}

Object &ObjectTable::edit(Sym Id) {
  const auto [Entry, IsNew] = Entries.try_emplace(Id);
  if (IsNew) {
    Entry->second.Id = Id;
    Entry->second.Kind = kindOf(Id);
  }
  return Entry->second;
}

Object &ObjectTable::add(const Call &C, ObjectKind Kind, llvm::StringRef Noun) {
  Object &New = edit(V.addSymbol({.Is = Kind == ObjectKind::None ? Symbol::Shared : Symbol::Object,
                                  .HandleTag = llvm::to_underlying(Kind)}));
  New.MadeAt = C.Where;
  New.MadeBy = C.Id;
  New.Noun = Noun;
  New.Context = C.Function.has(Role::Context) && !C.has(Role::Context) ? Absent : C[Role::Context];
  New.Source = C[Kind == ObjectKind::Event ? Role::Queue : Role::Program];
  if (Object *From = edit(New.Source)) {
    New.Context = From->Context;
    if (Kind == ObjectKind::Kernel)
      From->edit<ProgramData>().Kernels.push_back(&New);
  }
  OpenCL.References.begin(C, New);
  return New;
}

Value ObjectTable::create(const Call &C) {
  Object &New = add(C, C.Function.Makes, C.Function.Noun);
  if (New.Kind == ObjectKind::Memory)
    describeMemory(C, New);
  else if (New.Kind == ObjectKind::Event)
    OpenCL.Commands.addUserEvent(C, New);
  else if (New.Kind == ObjectKind::Queue)
    describeQueue(C, New.edit<QueueData>());
  else if (New.Kind == ObjectKind::Program)
    OpenCL.Programs.describe(C, New);
  else if (C.has(Role::KernelName))
    OpenCL.Programs.findKernel(C, New.edit<KernelData>());
  else if (const Object *Original = C.has(Role::Kernel) ? of(C[Role::Kernel]) : nullptr)
    OpenCL.Kernels.clone(*Original, New);
  linkIterations(C, New);
  OpenCL.Checks.raise<&Check::onCreate>(C, New);
  if (C.has(Role::BuildsNow) && !isZero(C[Role::BuildsNow]))
    OpenCL.Checks.raise<&Check::onBuild>(C, New);
  return V.of(New.Id);
}

/// One site, under the same calls, runs twice only in a loop.
void ObjectTable::linkIterations(const Call &C, Object &New) {
  llvm::SmallVector<Object *, 2> &Latest = LatestMade[C.Where];
  const auto Before =
      llvm::find_if(llvm::reverse(Latest), [&](const Object *O) { return O->MadeBy != C.Id; });
  const CallId Previous = Before == Latest.rend() ? NoCall : (*Before)->MadeBy;
  llvm::erase_if(Latest, [&](const Object *O) { return O->MadeBy < Previous; });
  for (Object *Earlier : Latest) {
    if (Earlier->MadeBy == Previous) {
      New.Predecessors.push_back(Earlier);
      Earlier->Successors.push_back(&New);
    }
  }
  for (const CallStack::Loop &Each : Stack.Loops)
    if (Each.FirstCall <= Previous)
      New.Loop = Each.Where;
  Latest.push_back(&New);
}

void ObjectTable::createList(const Call &C) {
  const Value List = M.pick(C[Role::ObjectsOut]);
  const int64_t Room = constant(C[Role::Count]).value_or(0);
  Host.overwrite(List, Room > 0 && Room <= limits::ListedHandles ? V.constant(wordSize() * Room)
                                                                 : Unknown);
  // How many there are is known only at run time, but a call that succeeds makes the first.
  if (Room > 0 && isNonZero(List))
    storeThrough(C, Role::ObjectsOut, V.of(add(C, C.Function.Makes, C.Function.Noun).Id),
                 {ir::Type::Handle, C.Function.Makes});
}

void ObjectTable::describeQueue(const Call &C, QueueData &New) {
  New.Flags = flags(C, Role::QueueFlags);
  New.Device = C[Role::Device];
  const Value List = C[Role::Properties];
  for (int64_t I = 0; C.has(Role::Properties) && I < limits::ListedHandles; I += 2) {
    const std::optional<int64_t> Name = isZero(List) ? 0 : constant(entry(List, I, FlagsType));
    if (Name == 0)
      New.Flags = {0, UINT64_MAX};
    else if (Name == api::queue::PropertyName)
      std::tie(New.Flags.Ones, New.Flags.Zeros) =
          V.knownBits(M.pick(entry(List, I + 1, FlagsType)));
    if (Name != api::queue::SizeName)
      return;
  }
}

void ObjectTable::describeMemory(const Call &C, Object &New) {
  using namespace api::mem;
  MemoryData &Data = New.edit<MemoryData>();
  Data.Form = C.Function.Form;
  Data.Flags = flags(C, Role::MemoryFlags);
  Data.Size = C[Role::Size];
  Data.Extent = OpenCL.Shapes.extent(C);
  Data.Image = OpenCL.Shapes.newImage(C);
  const Value Parent = OpenCL.Shapes.field(C, api::ImageField::Buffer);
  if (C.has(Role::Parent))
    V.takeAsSet(Parent);
  if (!isZero(Parent)) {
    // If the descriptor is only partly filled in, its buffer member is ignored.
    if (Object *Whole = edit(Parent);
        Whole && (C.has(Role::Parent) || symbol(Whole->Id).Is != Symbol::Guess))
      describePart(C, New, *Whole);
    return;
  }

  const Value Pointer = M.pick(C[Role::HostPointer]);
  if (Data.Flags.hasAny(Vendor) || !C.has(Role::HostPointer))
    return;
  if (Data.Flags.is(UseHostPtr, HostPtr)) {
    Data.Storage = V.baseOf(Pointer) ? Pointer : Unknown;
    // Shared virtual memory has rules of its own.
    if (const Object *Svm = OpenCL.Svm.at(Pointer)) {
      edit(Svm->Id).edit<MemoryData>().Parts.push_back(&New);
      OpenCL.Undefined.fill(*Svm);
    } else if (V.baseOf(Pointer) && !OpenCL.Svm.isOnDevice(V.baseOf(Pointer))) {
      OpenCL.Contents.lend(V.baseOf(Pointer), New);
    }
  } else if (Data.Flags.has(CopyHostPtr)) {
    Data.CopiedFrom = Pointer;
  } else if (Data.Flags.lacks(UseHostPtr | CopyHostPtr) && isZero(Pointer)) {
    // Every property is an extension's, which may import contents or open another way to them.
    if (!C.has(Role::Properties) || isZero(M.pick(C[Role::Properties])))
      OpenCL.Undefined.begin(New);
  }
}

void ObjectTable::describePart(const Call &C, Object &New, Object &Whole) {
  MemoryData &Part = New.edit<MemoryData>(), &All = Whole.edit<MemoryData>();

  Part.Parent = &Whole;
  New.Context = Whole.Context;
  All.Parts.push_back(&New);
  // Each group of flags that a sub-buffer leaves out is its buffer's, unless an extension says not.
  for (const uint64_t Group : {api::mem::KernelAccess, api::mem::HostAccess})
    if (Part.Flags.lacks(Group) && !All.Flags.hasAny(api::mem::Vendor))
      Part.Flags = {Part.Flags.Ones | (All.Flags.Ones & Group),
                    Part.Flags.Zeros & (All.Flags.Zeros | ~Group)};
  if (!C.has(Role::BufferRegion))
    return;
  Part.Size = entry(C[Role::BufferRegion], 1, sizeType());
  Part.Origin = M.pick(entry(C[Role::BufferRegion], 0, sizeType()));
  if (All.Storage)
    Part.Storage = M.pick(V.add(All.Storage, Part.Origin));
}

void ObjectTable::learn(Value Handle, ir::TextId Field, const program::Agreed &Agreed) {
  Object *O = V.isTerm(Handle) ? edit(Handle) : nullptr;
  if (!O || O->MadeAt)
    return;
  O->Field = Field;
  if (!Agreed.Kernel) {
    MemoryData &Data = O->edit<MemoryData>();
    Data.Flags = {Agreed.Ones, Agreed.Zeros};
    Data.Storage = Data.Flags.has(api::mem::UseHostPtr) ? Unknown : Absent;
    Data.Size = Agreed.Size ? V.constant(Agreed.Size) : Unknown;
  } else if (KernelData &Data = O->edit<KernelData>(); !Data.InSource) {
    Data.Name = M.text(Agreed.Kernel);
    Data.InSource = &OpenCL.Catalog.find(
        Agreed.Source ? kernels::Program::loadedFrom(M.text(Agreed.Source), M.text(Agreed.File))
                      : kernels::Program{.Host = M.text(Agreed.File).str()},
        Data.Name);
  }
}

void ObjectTable::forgetFlags(Object &O) {
  if (O.Kind == ObjectKind::Queue)
    O.edit<QueueData>().Flags = {};
  else if (O.Kind == ObjectKind::Memory)
    O.edit<MemoryData>().Flags = {};
}

} // namespace cllint::opencl
