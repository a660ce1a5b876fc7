// The references that the program owns. Those of the driver and of the layer are left out.
#pragma once

#include "driver/Driver.h"

namespace run::silent {

enum class Kind { SubDevice, Context, Queue, Memory, Svm, Sampler, Program, Kernel, Event };

/// The command behind an event. A user event has none.
struct EventSource {
  cl_command_queue Queue = nullptr;
  /// The command that the program asked for, if the driver knows the event as another.
  cl_command_type Type = 0;
};

/// Records a new object with one reference. A null handle is ignored.
void noteCreated(Kind Of, const void *Handle, EventSource Source = {});
void noteReleased(Kind Of, const void *Handle);

/// A number that tells an object from earlier ones at its address; 0 if the program owns none
/// there.
size_t serialOf(Kind Of, const void *Handle);

EventSource sourceOf(cl_event Event);
size_t countLive(Kind Of);

} // namespace run::silent
