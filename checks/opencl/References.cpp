#include "opencl/References.h"

#include "api/Queries.h"
#include "opencl/Model.h"

namespace cllint::opencl {

using api::ObjectKind;

bool ReferenceCounts::hasEnded(const Object &O) const {
  const Value Left = M.pick(Facts.get(Count, O.Id));
  if (Left == Absent)
    return false;
  // Once its count is lost, a release by the program is taken to be the last.
  if (V.asConstant(Left) == 0 || (Left == Unknown && M.proves(of(O).Released)))
    return true;
  return constant(V.boolean(OpenCL.Losses.of(O).Lost)) == 1;
}

bool ReferenceCounts::followsItsRelease(const Object &O) const {
  return Stack.From != Start::Anywhere || O.MadeAt || symbol(O.Id).Is != Symbol::Guess ||
         M.G.implies(of(O).Released, M.Now.Condition);
}

bool ReferenceCounts::isOptionalInLoop(const Object &O, CallId Release) const {
  if (O.MadeAt || Stack.Loops.empty() || !isNonZero(V.of(O.Id)))
    return false;
  const CallLog &Calls = OpenCL.Calls;
  const CallRecord &Running = *std::prev(Calls.all().end());
  return Running.Id > Release && llvm::any_of(Calls.all(), [&](const CallRecord &Each) {
           return Each.Id <= Release && Each.Where == Running.Where;
         });
}

CallId ReferenceCounts::releasedBy(const Object &O) const {
  const auto By = Facts.id<CallId>(Released, O.Id);
  // Unseen code may have put a new handle where one from outside was read from.
  const bool IsParameter = symbol(O.Id).FromStart && !symbol(O.Id).Origin;
  return mode().undoes(By) || (By && (!followsItsRelease(O) || isOptionalInLoop(O, By))) ||
                 OpenCL.Statuses.isIgnoringFailure() ||
                 (!O.MadeAt && !IsParameter && OpenCL.Calls.hasUnseenCodeRunSince(By))
             ? NoCall
             : By;
}

bool ReferenceCounts::mayBeRetained(const Object &O) const {
  return of(O).IsRetained ||
         (!O.MadeAt && !symbol(O.Id).FromStart && !of(O).BorrowedBy && RetainedKinds.has(O.Kind));
}

bool ReferenceCounts::isOnlyBorrowed(const Object &O) const {
  const Value Own = M.pick(Facts.get(Balance, O.Id));
  return of(O).BorrowedBy && (Own == Absent || V.asConstant(Own) == 0);
}

Guard ReferenceCounts::whereHeld(Sym Id) const {
  return M.where(Facts.get(Count, Id), [&](Value Each) { return V.asConstant(Each) > 0; });
}

void ReferenceCounts::begin(const Call &C, const Object &New) {
  Owners[New.Id].IsRaw = C.Code.From == ir::Origin::Direct;
  Facts.setNumber(Count, New.Id, 1);
  Host.Suspects.push_back(New.Id);
}

void ReferenceCounts::retain(const Call &C) {
  const Object *O = OpenCL.Objects.of(C.Arguments.front());
  if (O && C.has(Role::Number) && isZero(C[Role::Number]))
    Owners[O->Id].AdoptedBy = C.Id;
  else if (O && C.has(Role::Number) && !isNonZero(C[Role::Number]))
    OpenCL.escape(O->Id, Escape::Shared);
  else if (O)
    change(C, *O, 1);
}

/// An object from outside has a count that is not known, but the root has one reference at most.
void ReferenceCounts::changeBalance(const Call &C, const Object &O, int By) {
  const Value Before = M.pick(Facts.get(Balance, O.Id));
  // Releasing a root device does nothing.
  if (Before == Unknown || C.has(Role::Device) || (By < 0 && Before == Absent && mayBeRetained(O)))
    return;
  const int64_t After = V.asConstant(Before).value_or(0) + By;
  Facts.setNumber(Balance, O.Id, After);
  // An object that the bindings drop may well have other owners among them.
  if (After == -1 && By < 0 && (C.Code.From != ir::Origin::Implicit || of(O).AdoptedBy))
    Facts.setNumber(Released, O.Id, C.Id);
}

void ReferenceCounts::change(const Call &C, const Object &O, int By) {
  if (mode().undoes(O.MadeBy))
    return;
  if (C.Code.From == ir::Origin::Direct) {
    Ownership &Owner = Owners[O.Id];
    Owner.IsRaw |= By > 0;
    Owner.IsRetained |= By > 0;
    RetainedKinds.addIf(By > 0, O.Kind);
    if (By < 0 && mode().isNormal())
      Owner.Released = M.gather(Owner.Released, M.Now.Condition, Owner.Released);
  }
  if (!O.MadeAt)
    return changeBalance(C, O, By);
  const Value Before = M.pick(Facts.get(Count, O.Id));
  const int64_t Held = V.asConstant(Before).value_or(0);
  if (Held > 0)
    Facts.setNumber(Count, O.Id, Held + By);
  if (By > 0 || (Held != 1 && Before != Unknown))
    return;
  if (Held == 1) {
    Facts.setNumber(Released, O.Id, C.Id);
    OpenCL.Losses.settle(O);
    for (const Mapping *Region : OpenCL.Mappings.openOn(O).Known)
      if (!O.isSvm() || !Region->Shared)
        OpenCL.Losses.lose(*Region, LossRecord::ByRelease, C.Where, M.Now.Condition);
  }
  OpenCL.Checks.raise<&Check::onEnd>(O);
}

void ReferenceCounts::escape(Sym Id) {
  if (kindOf(Id) != ObjectKind::None && !symbol(Id).isPlace())
    Facts.set(Balance, Id, Unknown);
  // An object that is gone stays gone, whoever sees its handle.
  if (const Value Held = Facts.get(Count, Id); Held > Unknown) {
    OpenCL.Losses.handOn(*OpenCL.Objects.known(Id));
    Facts.set(Count, Id, V.transform(Held, [&](Value Each) {
      return V.asConstant(Each) > 0 ? Unknown : Each;
    }));
  }
}

/// Stores the handle that a query answers with: the object that is known, or a borrowed one.
void ReferenceCounts::lend(const Call &C, Value Handle, ObjectKind Kind) {
  if (!C.has(Role::QueryOut) || C.Code.From != ir::Origin::Direct || Kind == ObjectKind::None)
    return;
  if (const Object *Known = OpenCL.Objects.of(Handle); !Known) {
    Handle = V.fresh(Symbol::Input, {ir::Type::Handle, Kind});
    Owners[OpenCL.Objects.of(Handle)->Id].BorrowedBy = C.Id;
  } else if (releasedBy(*Known)) {
    // The queried object holds a reference to it, so it is still alive.
    Facts.clear(Released, Known->Id);
    Facts.set(Known->MadeAt ? Count : Balance, Known->Id, Unknown);
  }
  storeThrough(C, Role::QueryOut, Handle, {ir::Type::Handle, Kind});
}

Value ReferenceCounts::typeOf(const Object &Memory) {
  using enum api::ImageType;
  if (const api::ImageType Type = Memory.memory().Image.Type; Type != Unknown || !Memory.isImage())
    return V.constant(Memory.isImage() ? llvm::to_underlying(Type) : api::BufferType);
  return V.of(
      V.addSymbol({.Bounds = {llvm::to_underlying(Image2D), llvm::to_underlying(Buffer1D)}}));
}

void ReferenceCounts::query(const Call &C) {
  Object *Asked = C.Arguments.empty() ? nullptr : OpenCL.Objects.edit(C.Arguments.front());
  const std::optional<int64_t> Name = constant(C[Role::QueryName]);
  const api::Query *Row = Name ? api::findQuery(*Name) : nullptr;
  // Polling is no synchronisation point, but the specification offers it as the way to find out.
  if (C.has(Role::Event) && (!Row || Row->answer() == api::Answer::ExecutionStatus))
    return OpenCL.Commands.poll(Asked);
  // An extension may give an address by which kernels reach the contents.
  if (Asked && Asked->Kind == ObjectKind::Memory && !Row)
    return OpenCL.escape(Asked->Id, Escape::Written);
  if (!Asked || !Row || Row->Function != C.Function.Name)
    return;
  const ObjectKind Kind = api::objectWithTag("_" + Row->Type.str());
  const Object *Parent = Asked->memory().Parent;
  switch (Row->answer()) {
  case api::Answer::Context:
    return lend(C, Asked->Context, Kind);
  case api::Answer::Source:
    return lend(C, Asked->Source, Kind);
  case api::Answer::Parent:
    return Parent ? lend(C, V.of(Parent->Id), Kind) : void();
  case api::Answer::ReferenceCount:
    return OpenCL.escape(Asked->Id, Escape::Shared);
  case api::Answer::BuildStatus:
    return OpenCL.Programs.takeAsBuilt(*Asked);
  case api::Answer::ParameterCount:
    // A program that queries the kernel acts on the answer, so the source no longer predicts its
    // calls.
    Asked->edit<KernelData>().InSource = nullptr;
    return;
  case api::Answer::Size:
    if (const Value Bytes = Asked->memory().Size;
        Asked->MadeAt && V.isTerm(Bytes) && C.Code.From != ir::Origin::Binding)
      storeThrough(C, Role::QueryOut, Bytes, {.Is = ir::Type::Unsigned, .Size = M.WordSize});
    return;
  case api::Answer::Type:
    if (Asked->MadeAt && Asked->memory().Form <= api::MemoryForm::Image)
      storeThrough(C, Role::QueryOut, typeOf(*Asked), {.Is = ir::Type::Unsigned, .Size = 4});
    return;
  case api::Answer::Flags: {
    // What the program does next may depend on the answer.
    const Bits Flags =
        Asked->Kind == ObjectKind::Queue ? Asked->queue().Flags : Asked->memory().Flags;
    if (Flags.is(Flags.Ones, UINT64_MAX) && !Parent && Row->Count == 1 &&
        C.Code.From == ir::Origin::Direct)
      return storeThrough(C, Role::QueryOut, V.constant(Flags.Ones), FlagsType);
    return OpenCL.Objects.forgetFlags(*Asked);
  }
  default:
    return;
  }
}

} // namespace cllint::opencl
