// Creating objects.
#include "engine/model/Model.h"

#include "engine/Check.h"
#include "engine/core/Limits.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::engine {
namespace {

using api::ObjectKind;
using api::Role;

constexpr ir::Type SizeType{ir::Type::Unsigned};
/// Where cl_image_desc has its buffer.
constexpr int64_t ImageBufferOffset = 64;

} // namespace

Object &Model::addObject(const Call &C, ObjectKind Kind, llvm::StringRef Noun) {
  const Sym Id =
      V.addSymbol({.Is = Kind == ObjectKind::None ? Symbol::Svm : Symbol::Object, .Handle = Kind});
  Object &New = Objects[Id];
  New.Id = Id;
  New.MadeAt = C.Where;
  New.MadeBy = C.Id;
  New.Kind = Kind;
  New.Noun = Noun;
  New.Raw = C.Code.From == ir::Origin::Direct;
  New.Context = C.Function.has(Role::Context) && !C.has(Role::Context) ? Absent : C[Role::Context];
  New.Source = C[Kind == ObjectKind::Event ? Role::Queue : Role::Program];
  if (Object *From = find(New.Source)) {
    New.Context = From->Context;
    if (Kind == ObjectKind::Kernel)
      From->Children.push_back(&New);
  }
  set(Id, Fact::References, 1);
  Host.Suspects.push_back(Id);
  return New;
}

Value Model::create(const Call &C) {
  Object &New = addObject(C, C.Function.Makes, C.Function.Noun);
  if (New.Kind == ObjectKind::Memory) {
    describeMemory(C, New);
  } else if (New.Kind == ObjectKind::Event) {
    addUserEvent(C, New);
  } else if (New.Kind == ObjectKind::Queue) {
    describeQueue(C, New);
  } else if (New.Kind == ObjectKind::Context) {
    extendRecipe(C, New);
  } else if (C.has(Role::KernelName)) {
    describeKernel(C, New);
  } else if (const Object *Original = C.has(Role::Kernel) ? object(C[Role::Kernel]) : nullptr) {
    New.Name = Original->Name;
    New.InSource = Original->InSource;
    New.HasLooseArguments = Original->HasLooseArguments || !Original->MadeAt;
    New.Source = Original->Source;
    New.Context = Original->Context;
    for (const Fact Which : {Fact::Argument, Fact::ArgumentSite})
      for (const CellId Id : M.facts(Original->Id, Which))
        M.setFact(New.Id, Which, M.get(Id), M.cell(Id).Offset);
  }

  // One site, under the same calls, runs twice only in a loop.
  llvm::SmallVector<Object *, 2> &Latest = LatestMade[C.Where];
  const auto Before =
      llvm::find_if(llvm::reverse(Latest), [&](Object *O) { return O->MadeBy != C.Id; });
  const CallId Previous = Before == Latest.rend() ? 0 : (*Before)->MadeBy;
  llvm::erase_if(Latest, [&](const Object *O) { return O->MadeBy < Previous; });
  for (Object *Earlier : Latest) {
    if (Earlier->MadeBy == Previous) {
      New.Predecessors.push_back(Earlier);
      Earlier->Successors.push_back(&New);
    }
  }
  for (const RunningLoop &Each : Loops)
    if (Each.FirstCall <= Previous)
      New.Loop = Each.Where;
  Latest.push_back(&New);
  if (New.Kind == ObjectKind::Program)
    describeProgram(C, New);
  Report.raise([&](const Check &Each) { Each.onCreate(New, *this, Report); });
  return V.of(New.Id);
}

void Model::createList(const Call &C) {
  const Value List = M.pick(C[Role::ObjectsOut]);
  const int64_t Room = constant(C[Role::Count]).value_or(0);
  Host.overwrite(List, Room > 0 && Room <= limits::ListedHandles ? V.constant(8 * Room) : Unknown);
  // How many there are is known only at run time, but a call that succeeds makes the first.
  if (Room > 0 && isNonZero(List))
    storeThrough(C, Role::ObjectsOut, V.of(addObject(C, C.Function.Makes, C.Function.Noun).Id),
                 {ir::Type::Handle, C.Function.Makes});
}

void Model::describeQueue(const Call &C, Object &New) {
  New.Flags = flags(C, Role::QueueFlags);
  const Value List = C[Role::Properties];
  for (int64_t I = 0; C.has(Role::Properties) && I < limits::ListedHandles; I += 2) {
    const std::optional<int64_t> Name = isZero(List) ? 0 : constant(entry(List, I, SizeType));
    if (Name == 0)
      New.Flags = {0, UINT64_MAX};
    else if (Name == api::queue::PropertyName)
      std::tie(New.Flags.Ones, New.Flags.Zeros) = V.knownBits(M.pick(entry(List, I + 1, SizeType)));
    if (Name != api::queue::SizeName)
      return;
  }
}

void Model::describeMemory(const Call &C, Object &New) {
  New.Flags = flags(C, Role::MemoryFlags);
  New.Size = C[Role::Size];
  New.Extent = extent(C);
  New.PixelSize = pixelSize(C);
  New.Origin = V.constant(0);
  Value Parent = C.has(Role::Parent) ? C[Role::Parent] : V.constant(0);
  if (C.has(Role::ImageDescription))
    Parent = Host.load(V.add(M.pick(C[Role::ImageDescription]), ImageBufferOffset),
                       {ir::Type::Handle, ObjectKind::Memory});

  if (!isZero(Parent)) {
    // A description that is only partly filled in has no buffer worth the name.
    Object *Whole = find(Parent);
    if (!Whole || (!C.has(Role::Parent) && V.symbol(Whole->Id).Is == Symbol::Guess))
      return;
    New.Parent = Whole;
    New.Context = Whole->Context;
    Whole->Children.push_back(&New);
    // Each group of flags that a sub-buffer leaves out is its buffer's.
    for (const uint64_t Group : {api::mem::KernelAccess, api::mem::HostAccess})
      if (New.Flags.lacks(Group))
        New.Flags = {New.Flags.Ones | (Whole->Flags.Ones & Group),
                     New.Flags.Zeros & (Whole->Flags.Zeros | ~Group)};
    if (C.has(Role::BufferRegion)) {
      const Value Region = M.pick(C[Role::BufferRegion]);
      New.Size = Host.load(V.add(Region, SizeType.Size), SizeType);
      New.Origin = M.pick(Host.load(Region, SizeType));
      if (Whole->Storage)
        New.Storage = M.pick(V.add(Whole->Storage, New.Origin));
    }
    return;
  }

  const Value Pointer = M.pick(C[Role::HostPointer]);
  const Sym Base = V.baseOf(Pointer);
  if (New.Flags.hasAny(api::mem::Vendor) || !C.has(Role::HostPointer))
    return;
  if (New.Flags.is(api::mem::UseHostPtr, api::mem::HostPtr)) {
    New.Storage = Base ? Pointer : Unknown;
    // Shared virtual memory has rules of its own.
    if (svmAt(Pointer)) {
      Objects.at(Base).Children.push_back(&New);
      M.setFact(Base, Fact::Undefined, Absent);
    } else if (Base && !SharedWithDevice.contains(Base)) {
      Host.region(Base).Watched = Host.region(Base).Lent = true;
      set(Base, Fact::Lent, 1, New.Id);
    }
  } else if (New.Flags.has(api::mem::CopyHostPtr)) {
    mirror(C, New, Role::HostPointer, Absent);
    if (Base && !Host.isTracked(Base) && V.symbol(Base).Is != Symbol::Literal) {
      New.CopiedFrom = Pointer;
      Host.region(Base).Watched = true;
      // The memory of a library's caller may well be read there.
      New.SourceIsLost = !M.facts(Base, Fact::Copied).empty() && !V.symbol(Base).isPlace();
      set(Base, Fact::Copied, 1, New.Id);
    }
  } else if (New.Flags.lacks(api::mem::UseHostPtr | api::mem::CopyHostPtr) && isZero(Pointer)) {
    set(New.Id, Fact::Undefined, 1);
  }
}

} // namespace cllint::engine
