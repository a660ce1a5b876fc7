#include "Gates.h"
#include "Activity.h"
#include "Objects.h"
#include "Shared.h"

#include <map>
#include <set>
#include <utility>

namespace strict {
namespace {

/// What a queue has been given since its last flush.
struct Batch {
  Gate Closed;
  std::set<cl_command_queue> WaitsFor;
};

struct QueueState {
  std::map<cl_command_queue, Batch> Held;
  std::multiset<cl_command_queue> Drained;
};

Shared<QueueState> Queues;

Gate createGate(cl_command_queue Queue) {
  auto *Context = ask<cl_context>(Driver.clGetCommandQueueInfo, Queue, CL_QUEUE_CONTEXT);
  cl_event Event = Context ? Driver.clCreateUserEvent(Context, nullptr) : nullptr;
  return Event ? Gate(Event, Driver.clReleaseEvent) : nullptr;
}

void open(cl_command_queue Queue, const Batch &Taken) {
  noteRunning(Queue);
  for (cl_command_queue Other : Taken.WaitsFor)
    flush(Other);
  if (Taken.Closed)
    Driver.clSetUserEventStatus(Taken.Closed.get(), CL_COMPLETE);
}

} // namespace

Gate gateFor(cl_command_queue Queue, std::span<const cl_event> After) {
  Batch Command;
  for (cl_event Event : After)
    if (cl_command_queue Other = sourceOf(Event).Queue; Other && Other != Queue)
      Command.WaitsFor.insert(Other);

  if (auto State = Queues.lock(); !State->Drained.contains(Queue)) {
    Batch &Held = State->Held[Queue];
    Held.WaitsFor.merge(Command.WaitsFor);
    if (!Held.Closed)
      Held.Closed = createGate(Queue);
    return Held.Closed;
  }
  open(Queue, Command);
  return nullptr;
}

void flush(cl_command_queue Queue) {
  auto Taken = Queues.lock()->Held.extract(Queue);
  if (Taken)
    open(Queue, Taken.mapped());
}

void flushAll() {
  const auto Taken = std::exchange(Queues.lock()->Held, {});
  for (const auto &[Queue, Held] : Taken)
    open(Queue, Held);
}

Draining::Draining(cl_command_queue Queue) : Queue(Queue) {
  Queues.lock()->Drained.insert(Queue);
  flush(Queue);
}

Draining::~Draining() {
  auto State = Queues.lock();
  State->Drained.erase(State->Drained.find(Queue));
}

} // namespace strict
