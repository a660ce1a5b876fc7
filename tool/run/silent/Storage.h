// What a new buffer or image holds: poison, or a device copy of its USE_HOST_PTR storage.
#pragma once

#include <cstddef>

namespace run::silent {

/// The place in the program's USE_HOST_PTR storage that Device is the device copy of. Memory that
/// is no such copy is its own counterpart.
std::byte *hostCounterpart(std::byte *Device);

} // namespace run::silent
