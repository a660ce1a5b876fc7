// The path that every enqueued command takes to the driver.
#pragma once

#include "driver/Driver.h"

#include <functional>

namespace run::silent {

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

} // namespace run::silent
