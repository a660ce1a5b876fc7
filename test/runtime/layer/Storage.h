// What a new buffer or image holds: poison, or a device copy of its USE_HOST_PTR storage.
#ifndef CL_LINT_STRICT_STORAGE_H
#define CL_LINT_STRICT_STORAGE_H

#include <cstddef>

namespace strict {

/// The place in the program's USE_HOST_PTR storage that Device is the device copy of. Memory that
/// is no such copy is its own counterpart.
std::byte *hostCounterpart(std::byte *Device);

} // namespace strict

#endif
