// What a checked process tells cl-lint-run. Each message is one datagram: a list of fields that
// each end in a zero byte. The first field is the kind, and numbers are decimal.
#pragma once

#include <cstddef>

namespace run::protocol {

/// The name of the launcher's socket, in the abstract namespace.
inline constexpr char SocketVariable[] = "CL_LINT_RUN_SOCKET";
/// The enabled checks, as a CheckSet in decimal.
inline constexpr char ChecksVariable[] = "CL_LINT_RUN_CHECKS";

inline constexpr size_t LongestMessage = 160 << 10;

enum class Message {
  /// The layer is in a process.
  Loaded,
  /// A process ends that has an OpenCL loader, but no call came through: the loader's path.
  Bypassed,
  /// How many more OpenCL calls were checked.
  Calls,
  /// A key, the check, 1 if minor, the category or nothing, and the number of remarks. Each remark
  /// is a text and a number of frames, and each frame a module's path and an address in its file.
  Finding,
  /// A finding's key, and how many more times it has happened.
  Again,
  /// Something that could not be checked.
  Gap,
};

} // namespace run::protocol
