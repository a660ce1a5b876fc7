// Creating objects, counting their references, and setting kernel arguments.
#include "engine/model/Model.h"

#include "api/Queries.h"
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
  const Sym Id = V.addSymbol({.Is = Symbol::Object, .Handle = Kind});
  Object &New = Objects[Id];
  New.Id = Id;
  New.MadeAt = C.Where;
  New.MadeBy = C.Id;
  New.Kind = Kind;
  New.Noun = Noun;
  New.Raw = C.Code.From == ir::Origin::Direct;
  New.Context = C[Role::Context];
  New.Source = C[Kind == ObjectKind::Event ? Role::Queue : Role::Program];
  if (const Object *From = object(New.Source))
    New.Context = From->Context;
  set(Id, Fact::References, 1);
  Host.Suspects.push_back(Id);
  return New;
}

Value Model::create(const Call &C) {
  Object &New = addObject(C, C.Function.Makes, C.Function.Noun);
  if (New.Kind == ObjectKind::Memory) {
    describeMemory(C, New);
  } else if (New.Kind == ObjectKind::Event) {
    UserEvents.push_back(New.Id);
    set(New.Id, Fact::Held, 1);
  } else if (const Object *Original = C.has(Role::Kernel) ? object(C[Role::Kernel]) : nullptr) {
    for (const CellId Id : M.facts(Original->Id, Fact::Argument))
      M.setFact(New.Id, Fact::Argument, M.get(Id), M.cell(Id).Offset);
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
  for (const auto &[Loop, FirstCall] : Loops)
    if (FirstCall <= Previous)
      New.Loop = Loop;
  Latest.push_back(&New);
  Report.raise([&](const Check &Each) { Each.onCreate(New, *this, Report); });
  return V.of(New.Id);
}

void Model::createList(const Call &C) {
  M.cases([&] {
    const Value List = M.pick(C[Role::ObjectsOut]);
    const int64_t Room = constant(C[Role::Count]).value_or(0);
    Host.overwrite(List,
                   Room > 0 && Room <= limits::ListedHandles ? V.constant(8 * Room) : Unknown);
    // How many there are is known only at run time, but a call that succeeds makes the first.
    if (Room > 0 && isNonZero(List))
      storeThrough(C, Role::ObjectsOut, V.of(addObject(C, C.Function.Makes, C.Function.Noun).Id),
                   {ir::Type::Handle, C.Function.Makes});
  });
}

void Model::describeMemory(const Call &C, Object &New) {
  New.Flags = flags(C, Role::MemoryFlags);
  New.Size = C[Role::Size];
  New.Extent = extent(C);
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
    if (C.has(Role::BufferRegion)) {
      const Value Region = M.pick(C[Role::BufferRegion]);
      New.Size = Host.load(V.add(Region, SizeType.Size), SizeType);
      if (Whole->Storage)
        New.Storage = M.pick(V.add(Whole->Storage, Host.load(Region, SizeType)));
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
    if (Base && !SharedWithDevice.contains(Base)) {
      Host.region(Base).Watched = true;
      set(Base, Fact::Lent, 1, New.Id);
    }
  } else if (New.Flags.has(api::mem::CopyHostPtr)) {
    mirror(C, New, Role::HostPointer, Absent);
  } else if (New.Flags.lacks(api::mem::UseHostPtr | api::mem::CopyHostPtr) && isZero(Pointer)) {
    set(New.Id, Fact::Undefined, 1);
  }
}

void Model::learnFlags(Value Handle, Bits Flags) {
  if (Object *O = V.isTerm(Handle) ? find(Handle) : nullptr; O && !O->MadeAt) {
    O->Flags = Flags;
    O->Storage = Flags.has(api::mem::UseHostPtr) ? Unknown : Absent;
  }
}

void Model::count(const Call &C, int Change) {
  Object *O = find(C.Arguments.front());
  if (!O || (O->MadeBy && O->MadeBy == M.Now.Failed))
    return;
  O->Raw |= Change > 0 && C.Code.From == ir::Origin::Direct;
  if (Change < 0 && !M.Now.Failed && C.Code.From == ir::Origin::Direct)
    O->Released = M.gather(O->Released, M.Now.Condition, O->Released);
  const Value Before = M.pick(M.fact(O->Id, Fact::References));
  const int64_t Count = V.asConstant(Before).value_or(0);
  if (Count > 0)
    set(O->Id, Fact::References, Count + Change);
  if (Change > 0 || (Count != 1 && Before != Unknown))
    return;
  if (Count == 1) {
    settle(*O, M.Now.Condition);
    for (const Mapping *Region : openMappings(*O).Known)
      lose(Mappings.at(Region->Id), {C.Where, M.Now.Condition, Never, false, false, true});
  }
  Report.raise([&](const Check &Each) { Each.onEnd(*O, *this, Report); });
}

/// A query can hand back an object under a new name, or tell the program its count.
void Model::query(const Call &C) {
  const Object *Asked = C.Arguments.empty() ? nullptr : object(C.Arguments.front());
  const std::optional<int64_t> Name = constant(C[Role::QueryName]);
  if (!Asked || !Name)
    return;
  const auto Answer = [&](Value Handle) {
    if (Handle != Unknown && C.has(Role::QueryOut) && C.Code.From == ir::Origin::Direct)
      storeThrough(C, Role::QueryOut, Handle, {ir::Type::Handle, kindOf(Handle)});
  };
  switch (api::answerTo(*Name)) {
  case api::Answer::Context:
    return Answer(Asked->Context);
  case api::Answer::Source:
    return Answer(Asked->Source);
  case api::Answer::Parent:
    return Answer(Asked->Parent ? V.of(Asked->Parent->Id) : Unknown);
  case api::Answer::ReferenceCount:
    return escape(Asked->Id, Escape::Shared);
  case api::Answer::Other:
    return;
  }
}

void Model::setArgument(const Call &C) {
  Value Bound = V.constant(0);
  if (const ir::Argument *Given = C.find(Role::ArgumentValue)) {
    const ir::Type Ty = Given->Pointee.Size ? Given->Pointee : ir::Type{ir::Type::Pointer};
    if (const Value Address = M.pick(C[Role::ArgumentValue]);
        Ty.isAddress() && !V.asConstant(Address) &&
        constant(C[Role::ArgumentSize]).value_or(8) == 8)
      Bound = M.settle(Host.load(Address, Ty));
  }
  const Object *Kernel = object(C[Role::Kernel]);
  const std::optional<int64_t> Index = constant(C[Role::ArgumentIndex]);
  if (Kernel && !Index)
    forgetArguments(Kernel->Id);
  else if (Kernel)
    M.setFact(Kernel->Id, Fact::Argument, Bound, *Index);

  V.forEachBase(Bound, [&](Sym Id) {
    if (V.symbol(Id).Handle != ObjectKind::Memory)
      return;
    Object &Buffer = *find(V.of(Id));
    ++Buffer.Uses;
    if (!Buffer.Spelling && C.has(Role::ArgumentValue))
      Buffer.Spelling = C.find(Role::ArgumentValue)->Spelling;
    // A kernel that came from elsewhere may be launched under another name.
    if (!Buffer.Flags.has(api::mem::ReadOnly) && (!Kernel || !Kernel->MadeAt || !Index))
      forgetContents(Buffer);
  });
}

void Model::forgetArguments(Sym Kernel) {
  for (const CellId Id : M.facts(Kernel, Fact::Argument)) {
    V.forEachBase(M.get(Id), [&](Sym Bound) {
      if (const auto Found = Objects.find(Bound);
          Found != Objects.end() && !Found->second.Flags.has(api::mem::ReadOnly))
        forgetContents(Found->second);
    });
    M.set(Id, Unknown);
  }
}

} // namespace cllint::engine
