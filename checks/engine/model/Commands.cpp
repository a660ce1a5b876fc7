// Queues, events and launches.
#include "engine/model/Model.h"

#include "engine/core/Limits.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::engine {
namespace {

using api::ObjectKind;
using api::Role;

constexpr ir::Type EventType{ir::Type::Handle, ObjectKind::Event};

} // namespace

/// `Each` gets null for what is not known.
void Model::forEachHandle(Value List, Value Length, ObjectKind Kind,
                          llvm::function_ref<void(Object *)> Each) {
  M.cases([&] {
    const std::optional<int64_t> Count = constant(Length);
    if (!Count || *Count > limits::ListedHandles) {
      Host.escape(List, Escape::Shared);
      return Each(nullptr);
    }
    const Value First = M.pick(List);
    for (int64_t I = 0; I < *Count; ++I)
      M.cases([&] { Each(find(Host.load(V.add(First, 8 * I), {ir::Type::Handle, Kind}))); });
  });
}

void Model::complete(CallId Command) {
  if (const Sym Queue = Calls[Command].Queue)
    M.setFact(Queue, Fact::Drained, V.transform(M.fact(Queue, Fact::Drained), [&](Value Last) {
      return Last == Unknown || V.asConstant(Last) > Command ? Last : V.constant(Command);
    }));
}

void Model::wait(const Call &C) {
  const auto ForgetAll = [&] {
    for (const Sym Queue : Queues)
      M.setFact(Queue, Fact::Drained, Unknown);
  };
  if (C.Function.Does == api::Action::Finish)
    return M.cases([&] {
      const Object *Queue = object(C[Role::Queue]);
      if (Queue && llvm::is_contained(Queues, Queue->Id))
        set(Queue->Id, Fact::Drained, C.Id);
      else
        ForgetAll();
    });
  forEachHandle(C[Role::WaitList], C[Role::WaitCount], ObjectKind::Event, [&](const Object *Event) {
    Event && Event->Command ? complete(Event->Command) : ForgetAll();
  });
}

void Model::enqueue(const Call &C) {
  M.cases([&] {
    const Object *Queue = object(C[Role::Queue]);
    if (!Queue)
      return;
    Calls[C.Id].Queue = Queue->Id;
    if (!llvm::is_contained(Queues, Queue->Id))
      Queues.push_back(Queue->Id);
    if (C.has(Role::Blocking) && !isZero(C[Role::Blocking]))
      set(Queue->Id, Fact::Drained, C.Id);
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
    Event.Command = C.Id;
    // A pointer from outside is null whenever the caller wants no event.
    if (!isNonZero(Slot))
      escape(Event.Id, Escape::Shared);
    const Value Before = V.settle(Host.stored(Slot, EventType), 0);
    storeThrough(C, Role::EventOut,
                 V.outcome(C.Id, V.of(Event.Id), V.isTerm(Before) ? Before : Unknown), EventType);
  });
}

void Model::launch(const Call &C) {
  ++Launches;
  for (const Sym Base : SharedWithDevice)
    if (Host.findRegion(Base))
      Host.overwrite(V.of(Base), Unknown);
  M.cases([&] {
    const Object *Kernel = object(C[Role::Kernel]);
    if (!Kernel)
      return;
    for (const CellId Id : M.facts(Kernel->Id, Fact::Argument)) {
      M.cases([&] {
        if (kindOf(M.get(Id)) != ObjectKind::Memory)
          return;
        const Object *Buffer = object(M.get(Id));
        if (!Buffer)
          return;
        // Without its source, a kernel is taken at the word of the buffer's flags.
        const int64_t Index = M.cell(Id).Offset;
        deviceAccess({C, *Buffer, Buffer->Flags.is(api::mem::ReadOnly, api::mem::KernelAccess),
                      Buffer->Flags.is(api::mem::WriteOnly, api::mem::KernelAccess), Index,
                      quoted(nameOf(*Buffer), "argument " + std::to_string(Index))});
      });
    }
  });
}

} // namespace cllint::engine
