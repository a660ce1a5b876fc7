// Whether the device may be running a command. SVM has one address for the host and the device, so
// it can be closed to the host only while the device is known to be idle.
#pragma once

#include "driver/Driver.h"

namespace run::silent {

/// To be called before commands of Queue are allowed to run.
void noteRunning(cl_command_queue Queue);

/// Lives as long as a call that adds to a queue or waits for all of it.
class Visit {
public:
  explicit Visit(cl_command_queue Queue);
  Visit(const Visit &) = delete;
  Visit &operator=(const Visit &) = delete;
  ~Visit();

  /// The call has waited for every earlier command. The queue is then idle, unless another visit
  /// overlapped this one and may have added to it.
  void sawEmpty() { Empty = true; }

private:
  cl_command_queue Queue;
  bool Empty = false;
};

} // namespace run::silent
