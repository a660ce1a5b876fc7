// The info queries whose answers the model has to know of.
#pragma once

#include <cstdint>

namespace cllint::api {

enum class Answer : uint8_t {
  Other,
  Context,
  /// A kernel's program, or an event's queue.
  Source,
  Parent,
  ReferenceCount,
};

constexpr Answer answerTo(int64_t Query) {
  switch (Query) {
  case 0x1090: // CL_QUEUE_CONTEXT
  case 0x1106: // CL_MEM_CONTEXT
  case 0x1151: // CL_SAMPLER_CONTEXT
  case 0x1161: // CL_PROGRAM_CONTEXT
  case 0x1193: // CL_KERNEL_CONTEXT
  case 0x11D4: // CL_EVENT_CONTEXT
    return Answer::Context;
  case 0x1194: // CL_KERNEL_PROGRAM
  case 0x11D0: // CL_EVENT_COMMAND_QUEUE
    return Answer::Source;
  case 0x1107: // CL_MEM_ASSOCIATED_MEMOBJECT
  case 0x1118: // CL_IMAGE_BUFFER
    return Answer::Parent;
  case 0x1047: // CL_DEVICE_REFERENCE_COUNT
  case 0x1080: // CL_CONTEXT_REFERENCE_COUNT
  case 0x1092: // CL_QUEUE_REFERENCE_COUNT
  case 0x1105: // CL_MEM_REFERENCE_COUNT
  case 0x1150: // CL_SAMPLER_REFERENCE_COUNT
  case 0x1160: // CL_PROGRAM_REFERENCE_COUNT
  case 0x1192: // CL_KERNEL_REFERENCE_COUNT
  case 0x11D2: // CL_EVENT_REFERENCE_COUNT
    return Answer::ReferenceCount;
  default:
    return Answer::Other;
  }
}

} // namespace cllint::api
