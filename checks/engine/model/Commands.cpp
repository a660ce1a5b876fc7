// Queues, events and commands. The order between commands is the union over all paths, and a
// command is pending only while nothing can have completed it, so both err on the silent side.
#include "engine/model/Model.h"

#include "engine/Check.h"
#include "engine/core/Limits.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::engine {
namespace {

using api::Action;
using api::ObjectKind;
using api::Role;

constexpr ir::Type EventType{ir::Type::Handle, ObjectKind::Event};

llvm::BitVector including(const Command &Last) {
  llvm::BitVector All = Last.After;
  All.resize(Last.Index + 1);
  return All.set(Last.Index);
}

} // namespace

/// A caller may pass one queue for two parameters; two fields or globals are meant to differ.
bool Model::mayBeOneQueue(const Object &A, const Object &B) const {
  const auto IsParameter = [&](const Object &O) { return !O.MadeAt && !V.symbol(O.Id).Origin; };
  return !areDistinct(A, B) || (!A.MadeAt && !B.MadeAt && (IsParameter(A) || IsParameter(B)));
}

Command &Model::addCommand(const Call &C) {
  return Commands.emplace_back(Command{V.addSymbol({}), Commands.size(), C.Id, C.Where});
}

/// The commands that the call's wait list stands for; all of them if it is not known.
llvm::BitVector Model::awaited(const Call &C) {
  llvm::BitVector Found;
  bool Known = true;
  M.cases([&] {
    const std::optional<int64_t> Count = constant(C[Role::WaitCount]);
    Known &= Count && *Count <= limits::ListedHandles &&
             (!*Count || V.baseOf(M.pick(C[Role::WaitList])));
    forEachAwaited(C, [&](int64_t, Value Handle) {
      const Object *Event = object(Handle);
      if (Event && Event->Signals)
        Found |= including(*Event->Signals);
      else
        Known = false;
    });
  });
  return Known ? Found : llvm::BitVector(Commands.size(), true);
}

void Model::complete(const llvm::BitVector &Done) {
  for (const auto &[Queue, Order] : Queues)
    if (Order.All.anyCommon(Done))
      for (const CellId Id : M.facts(Queue->Id, Fact::Pending))
        if (const size_t Index = CommandIndexes.lookup(M.cell(Id).Offset);
            Index < Done.size() && Done[Index])
          M.set(Id, Absent);
}

void Model::complete(const Command &Last) { complete(including(Last)); }

/// Null stands for a queue that is not known.
void Model::drain(const Object *Queue) {
  llvm::BitVector Done;
  for (const auto &[Other, Order] : Queues)
    if (!Queue || mayBeOneQueue(*Queue, *Other))
      Done |= Order.All;
  complete(Done);
}

void Model::wait(const Call &C) {
  M.cases([&] {
    if (C.Function.Does == Action::Finish)
      return drain(object(C[Role::Queue]));
    if (constant(C[Role::WaitCount]).value_or(INT64_MAX) > limits::ListedHandles)
      Host.escape(C[Role::WaitList], Escape::Shared);
    // Which events are in the list may differ from path to path; the union of them completes.
    complete(awaited(C));
  });
}

void Model::addUserEvent(const Call &C, Object &Event) {
  Command &Gate = addCommand(C);
  Gate.Queue = &Event;
  Gate.IsUserEvent = true;
  Event.Signals = UserEvents.emplace_back(&Gate);
  set(Event.Id, Fact::Pending, 1, Gate.Id);
}

const Command *Model::beginCommand(const Call &C) {
  if (Commands.size() >= limits::Commands) {
    M.exceed(Budget::Commands);
    return nullptr;
  }
  llvm::SmallVector<const Object *, 2> Candidates;
  M.cases([&] {
    if (const Object *Queue = object(C[Role::Queue]); !llvm::is_contained(Candidates, Queue))
      Candidates.push_back(Queue);
  });
  llvm::BitVector After = C.has(Role::WaitList) ? awaited(C) : llvm::BitVector();
  Command &New = addCommand(C);
  CommandIndexes[New.Id] = New.Index;
  New.Queue = Candidates.size() == 1 ? Candidates.front() : nullptr;
  const bool Unordered = New.Queue && New.Queue->Flags.has(api::queue::OutOfOrder);
  const bool Gathers = (C.Function.Does == Action::Marker || C.Function.Does == Action::Barrier) &&
                       (!C.has(Role::WaitCount) || V.asConstant(C[Role::WaitCount]) <= 0);
  if (New.Queue)
    Queues.try_emplace(New.Queue);
  for (const auto &[Queue, Order] : Queues) {
    if (New.Queue == Queue)
      After |= Unordered && !Gathers ? Order.Floor : Order.All;
    else if (!New.Queue || mayBeOneQueue(*New.Queue, *Queue))
      After |= Order.All;
  }
  After.resize(New.Index);
  New.After = std::move(After);

  const llvm::BitVector Through = including(New);
  for (auto &[Queue, Order] : Queues) {
    if (New.Queue && New.Queue != Queue)
      continue;
    Order.All |= Through;
    if (!Unordered || C.Function.Does == Action::Barrier)
      Order.Floor |= Through;
  }
  return &New;
}

void Model::endCommand(const Call &C) {
  M.cases([&] {
    const bool Blocks = C.has(Role::Blocking) && !isZero(C[Role::Blocking]);
    if (!C.Queued)
      drain(nullptr);
    else if (Blocks)
      complete(*C.Queued);
    else if (C.Queued->Queue)
      set(C.Queued->Queue->Id, Fact::Pending, 1, C.Queued->Id);
  });
  if (C.has(Role::MemoryList))
    Host.escape(C[Role::MemoryList], Escape::Used, Unknown, true);
  if (!C.has(Role::EventOut))
    return;
  M.cases([&] {
    const Value Slot = M.pick(C[Role::EventOut]);
    if (isZero(Slot))
      return;
    Object &Event = addObject(C, ObjectKind::Event, "event");
    Event.Signals = C.Queued;
    // A pointer from outside is null whenever the caller wants no event.
    if (!isNonZero(Slot))
      escape(Event.Id, Escape::Shared);
    // A call that fails leaves the variable as it was.
    Value Before = V.settle(Host.stored(Slot, EventType), 0);
    if (Before == Absent && V.symbol(V.baseOf(Slot)).Is == Symbol::Local)
      Before = Host.load(Slot, EventType);
    storeThrough(C, Role::EventOut,
                 V.outcome(C.Id, V.of(Event.Id), V.isTerm(Before) ? Before : Unknown), EventType);
  });
}

/// Records a use of `U.Memory`, or of the host storage at `Base`, by the running command.
void Model::use(const Call &C, Use U, Sym Base) {
  const Sym Owner = U.Memory ? U.Memory->Id : Base;
  if (U.Memory) {
    if (U.By && !Base)
      Report.raise([&](const Check &Each) { Each.onUse(U, *this, Report); });
    set(Owner, Fact::LastCommand, C.Id);
    if (U.As != Use::Unmap)
      M.setFact(Owner, Fact::JustUnmapped, Absent);
  }
  if (!Owner || !U.By || !U.By->Queue || (C.has(Role::Blocking) && !isZero(C[Role::Blocking])))
    return;
  if (Base)
    Host.region(Base).Watched = true;
  U.When = M.G.simplify(M.Now.Condition, CallCondition);
  Uses[Owner].push_back(std::move(U));
}

/// Unseen code may wait on any queue that it could have had before the root began.
void Model::disturb() {
  llvm::BitVector Done;
  for (const auto &[Queue, Order] : Queues)
    if (!Queue->MadeAt)
      Done |= Order.All;
  complete(Done);
}

} // namespace cllint::engine
