// The path that every enqueued command takes to the driver.
#ifndef CL_LINT_STRICT_COMMANDS_H
#define CL_LINT_STRICT_COMMANDS_H

#include "Layer.h"

#include <functional>

namespace strict {

/// The arguments that all clEnqueue* functions share.
struct Command {
  cl_command_queue Queue;
  cl_bool Blocking;
  cl_uint WaitCount;
  const cl_event *WaitList;
  cl_event *Event;
  /// See EventSource::Type.
  cl_command_type Type = 0;
};

/// Gives a command to the driver, with the wait list to use in place of the program's.
using Enqueuer = std::function<cl_int(cl_uint WaitCount, const cl_event *WaitList)>;

/// Enqueues a command, held back unless it blocks, and records its event.
cl_int submit(const Command &Asked, const Enqueuer &Enqueue);

/// Enqueues work of the layer's own, which then runs in the queue's order as a native kernel.
cl_int enqueueStep(cl_command_queue Queue, cl_uint WaitCount, const cl_event *WaitList,
                   cl_event *Event, std::function<void()> Work);

} // namespace strict

#endif
