#include "silent/Gates.h"
#include "silent/Activity.h"
#include "silent/Shared.h"

#include <map>
#include <set>
#include <utility>

namespace run::silent {
namespace {

struct QueueState {
  /// The gate of what each queue has been given since its last flush.
  std::map<cl_command_queue, Gate> Held;
  std::multiset<cl_command_queue> Drained;
};

Shared<QueueState> Queues;

Gate createGate(cl_command_queue Queue) {
  auto *Context = ask<cl_context>(Driver.clGetCommandQueueInfo, Queue, CL_QUEUE_CONTEXT);
  cl_event Event = Context ? Driver.clCreateUserEvent(Context, nullptr) : nullptr;
  return Event ? Gate(Event, Driver.clReleaseEvent) : nullptr;
}

void open(cl_command_queue Queue, const Gate &Closed) {
  noteRunning(Queue);
  if (Closed)
    Driver.clSetUserEventStatus(Closed.get(), CL_COMPLETE);
}

} // namespace

Gate gateFor(cl_command_queue Queue) {
  if (auto State = Queues.lock(); !State->Drained.contains(Queue)) {
    Gate &Closed = State->Held[Queue];
    if (!Closed)
      Closed = createGate(Queue);
    return Closed;
  }
  noteRunning(Queue);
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

} // namespace run::silent
