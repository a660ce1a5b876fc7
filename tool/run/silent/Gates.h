// Holding commands back. Those of one queue wait for one user event, its gate, until a flush.
#pragma once

#include "driver/Driver.h"

#include <memory>
#include <type_traits>

namespace run::silent {

using Gate = std::shared_ptr<std::remove_pointer_t<cl_event>>;

/// The gate that holds back the next command on Queue, or null if none may.
Gate gateFor(cl_command_queue Queue);

/// Lets the held commands of Queue run. Those of other queues that they wait for stay held.
void flush(cl_command_queue Queue);
void flushAll();

/// Flushes a queue and holds nothing back on it while this object lives. A thread that blocks on
/// the queue would otherwise wait for ever behind a command that another thread slips in.
class Draining {
public:
  explicit Draining(cl_command_queue Queue);
  Draining(const Draining &) = delete;
  Draining &operator=(const Draining &) = delete;
  ~Draining();

private:
  cl_command_queue Queue;
};

} // namespace run::silent
