#include "opencl/Commands.h"

#include "opencl/Model.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::opencl {
namespace {

using api::Action;

llvm::BitVector including(const Command &Last) {
  llvm::BitVector All = Last.After;
  All.resize(Last.Index + 1);
  return All.set(Last.Index);
}

} // namespace

/// After a failed call it is not clear what was enqueued, and nothing is said.
bool CommandOrder::isPending(const Command &Of) const {
  return mode().isNormal() && Facts.number(Pending, Of.Queue->Id, Of.Id) == 1;
}

void CommandOrder::forEachPendingUse(Sym Owner, UseVisitor Each) const {
  const auto Found = Uses.find(Owner);
  if (Found == Uses.end())
    return;
  for (const Use &U : llvm::reverse(llvm::ArrayRef(Found->second).take_back(limits::RecentUses)))
    if (Facts.get(Pending, U.By->Queue->Id, U.By->Id) > Unknown)
      M.cases([&] {
        if (isPending(*U.By) && constant(V.boolean(U.When)) == 1)
          Each(U);
      });
}

void CommandOrder::forEachPendingUse(Value Pointer, UseVisitor Each) const {
  // A handle that is passed in place of a pointer is reported by another check.
  if (kindOf(Pointer) == api::ObjectKind::None)
    forEachPendingUse(baseOf(Pointer), Each);
}

bool CommandOrder::isInFlight(const Object &O) const {
  const CallId Last = lastUse(O);
  const auto Found = Uses.find(O.Id);
  return Found != Uses.end() && llvm::any_of(Found->second, [&](const Use &U) {
           return U.By->MadeBy == Last && isPending(*U.By);
         });
}

bool CommandOrder::mayBeHeldBack(const Command *Of) const {
  return llvm::any_of(UserEvents, [&](const Command *Gate) {
    return (!Of || Of->follows(*Gate)) && M.pick(Facts.get(Pending, Gate->Queue->Id, Gate->Id));
  });
}

/// A caller may pass one queue for two parameters, and two of its pointers may lead to one. Two
/// fields of one object, or two globals, are meant to differ.
bool CommandOrder::mayBeOneQueue(const Object &A, const Object &B) const {
  const auto IsParameter = [&](const Object &O) { return !O.MadeAt && !symbol(O.Id).Origin; };
  const Sym One = M.cell(symbol(A.Id).ReadFrom).Owner, Other = M.cell(symbol(B.Id).ReadFrom).Owner;
  const bool MayAlias = One != Other && !(symbol(One).isPlace() && symbol(Other).isPlace());
  return !OpenCL.Objects.areDistinct(A, B) ||
         (!A.MadeAt && !B.MadeAt && (IsParameter(A) || IsParameter(B) || MayAlias));
}

const Object &CommandOrder::anyQueue() {
  if (!AnyQueue)
    AnyQueue = &OpenCL.Objects.edit(V.addSymbol(
        {.Is = Symbol::Guess, .HandleTag = llvm::to_underlying(api::ObjectKind::Queue)}));
  return *AnyQueue;
}

Command &CommandOrder::add(const Call &C) {
  return Entries.emplace_back(Command{V.addSymbol({}), Entries.size(), C.Id, C.Where});
}

/// The commands that the call's wait list stands for; all of them if it is not known.
llvm::BitVector CommandOrder::awaited(const Call &C) {
  llvm::BitVector Found;
  bool Known = C.Function.Is != api::Trait::AwaitsOthers;
  M.cases([&] {
    Known &= isListed(C[Role::WaitCount], C[Role::WaitList]);
    forEachAwaited(C, [&](int64_t, Value Handle) {
      const Object *Event = OpenCL.Objects.of(Handle);
      if (Event && Event->event().Signals)
        Found |= including(*Event->event().Signals);
      else
        Known = false;
    });
  });
  return Known ? Found : llvm::BitVector(Entries.size(), true);
}

void CommandOrder::complete(const llvm::BitVector &Done) {
  for (const auto &[Queue, Order] : Queues)
    if (Order.All.anyCommon(Done))
      for (const Sym Id : Facts.indexes<Sym>(Pending, Queue->Id))
        if (const size_t Index = Indexes.lookup(Id); Index < Done.size() && Done[Index])
          Facts.clear(Pending, Queue->Id, Id);
}

/// Null stands for a queue that is not known.
void CommandOrder::drain(const Object *Queue) {
  llvm::BitVector Done;
  for (const auto &[Other, Order] : Queues)
    if (!Queue || mayBeOneQueue(*Queue, *Other))
      Done |= Order.All;
  complete(Done);
}

void CommandOrder::wait(const Call &C) {
  if (C.Function.Does == Action::Finish)
    return drain(OpenCL.Objects.of(C[Role::Queue]));
  if (constant(C[Role::WaitCount]).value_or(INT64_MAX) > limits::ListedHandles)
    Host.escape(C[Role::WaitList], Escape::Shared);
  // Which events are in the list may differ from path to path; the union of them completes.
  complete(awaited(C));
}

void CommandOrder::poll(const Object *Event) {
  if (Event && Event->event().Signals)
    complete(including(*Event->event().Signals));
  else
    drain(nullptr);
}

void CommandOrder::escape(const Object &O) {
  const Command *Signals = O.event().Signals;
  if (O.Kind == api::ObjectKind::Queue)
    drain(&O);
  else if (Signals && Signals->IsUserEvent)
    Facts.setAll(Pending, O.Id, Unknown);
  else if (Signals)
    complete(including(*Signals));
}

void CommandOrder::disturb() {
  llvm::BitVector Done;
  for (const auto &[Queue, Order] : Queues)
    if (!Queue->MadeAt)
      Done |= Order.All;
  complete(Done);
}

void CommandOrder::addUserEvent(const Call &C, Object &Event) {
  Command &Gate = add(C);
  Gate.Queue = &Event;
  Gate.IsUserEvent = true;
  Event.edit<EventData>().Signals = UserEvents.emplace_back(&Gate);
  Facts.setNumber(Pending, Event.Id, 1, Gate.Id);
}

void CommandOrder::signal(const Object &Event) {
  if (const Command *Gate = Event.event().Signals)
    Facts.clear(Pending, Event.Id, Gate->Id);
}

const Command *CommandOrder::begin(const Call &C) {
  Enqueued = M.Now.Condition;
  if (Entries.size() >= limits::Commands) {
    M.Exceeded.add(Budget::Commands);
    return nullptr;
  }
  llvm::SmallVector<const Object *, 2> Candidates;
  M.cases([&] {
    if (const Object *Queue = OpenCL.Objects.of(C[Role::Queue]);
        !llvm::is_contained(Candidates, Queue))
      Candidates.push_back(Queue);
  });
  llvm::BitVector After = C.has(Role::WaitList) ? awaited(C) : llvm::BitVector();
  Command &New = add(C);
  Indexes[New.Id] = New.Index;
  New.Queue = Candidates.size() == 1 && Candidates.front() ? Candidates.front() : &anyQueue();
  const bool Unordered = New.Queue->queue().Flags.has(api::queue::OutOfOrder);
  const bool Gathers = (C.Function.Does == Action::Marker || C.Function.Does == Action::Barrier) &&
                       (!C.has(Role::WaitCount) || V.asConstant(C[Role::WaitCount]) <= 0);
  Queues.try_emplace(New.Queue);
  for (const auto &[Queue, Order] : Queues) {
    if (New.Queue == Queue)
      After |= Unordered && !Gathers ? Order.Floor : Order.All;
    else if (mayBeOneQueue(*New.Queue, *Queue))
      After |= Order.All;
  }
  After.resize(New.Index);
  New.After = std::move(After);

  const llvm::BitVector Through = including(New);
  for (auto &[Queue, Order] : Queues) {
    if (New.Queue != Queue && New.Queue != AnyQueue)
      continue;
    Order.All |= Through;
    if (!Unordered || C.Function.Does == Action::Barrier)
      Order.Floor |= Through;
  }
  return &New;
}

void CommandOrder::use(const Call &C, Use U, Sym Base) {
  const Sym Owner = U.Memory ? U.Memory->Id : Base;
  if (U.Memory) {
    if (U.By && !Base)
      OpenCL.Checks.raise<&Check::onUse>(U);
    Facts.setNumber(LastUse, Owner, C.Id);
    if (U.As != Use::Unmap)
      OpenCL.Svm.noteCommandOn(*U.Memory);
  }
  if (!Owner || !U.By || blocks(C))
    return;
  if (Base)
    Host.region(Base).Watched = true;
  U.When = M.G.simplify(M.Now.Condition, Enqueued);
  Uses[Owner].push_back(std::move(U));
}

void CommandOrder::hold(const Call &C, const Object &Kernel) {
  if (!Kernel.MadeAt || !C.Queued)
    return;
  Facts.setNumber(LastUse, Kernel.Id, C.Id);
  Uses[Kernel.Id].push_back({Use::Kernel, C.Queued, &Kernel, Unknown, Unknown, false, false, ""});
}

void CommandOrder::end(const Call &C) {
  M.cases([&] {
    const bool Blocks = blocks(C);
    if (!C.Queued)
      drain(nullptr);
    else if (Blocks)
      complete(including(*C.Queued));
    else
      Facts.setNumber(Pending, C.Queued->Queue->Id, 1, C.Queued->Id);
  });
  if (C.has(Role::EventOut))
    M.cases([&] { storeEvent(C); });
  V.takeAsSet(C[Role::Queue]);
}

void CommandOrder::storeEvent(const Call &C) {
  const Value Slot = M.pick(C[Role::EventOut]);
  if (isZero(Slot))
    return;
  Object &Event = OpenCL.Objects.add(C, api::ObjectKind::Event, "event");
  Event.edit<EventData>().Signals = C.Queued;
  // A pointer from outside is null whenever the caller wants no event.
  if (!isNonZero(Slot))
    OpenCL.escape(Event.Id, Escape::Shared);
  // A call that fails leaves the variable as it was.
  Value Before = V.succeeded(Host.stored(Slot, EventType));
  if (Before == Absent && symbol(V.baseOf(Slot)).Is == Symbol::Local)
    Before = Host.load(Slot, EventType);
  storeThrough(C, Role::EventOut,
               V.outcome(C.Id, V.of(Event.Id), V.isTerm(Before) ? Before : Unknown), EventType);
}

} // namespace cllint::opencl
