// Memory that has its pages to itself, so that they can be protected with no effect on other data.
#pragma once

#include "driver/Bytes.h"

#include <optional>

namespace run::process {

struct Area {
  Span Bytes;
  /// The whole pages that hold nothing else.
  Span Pages;
};

// These need the lock.
void addArea(Area New);
void removeArea(uintptr_t Start);
std::optional<Area> areaAround(uintptr_t Address);

/// The pages that hold Bytes and nothing else. There are none on a stack, where a signal needs
/// room, or in memory that could be unmapped without the checker's knowledge.
Span pagesOf(Span Bytes);

/// Copies memory that may be protected or gone. False if it is.
bool peek(Span Bytes, void *Into);

} // namespace run::process
