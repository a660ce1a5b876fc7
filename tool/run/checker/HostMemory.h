// The host's end of a transfer. It needs the lock.
#pragma once

#include "checker/Timeline.h"

namespace run::checker {

/// Reports bytes that run past the end of their block from malloc.
void checkHostSize(Span Bytes);

/// Watches the memory of a transfer that has ended, until the program knows that it has.
void watchTransfer(const CommandRef &By, Span Bytes, bool Fills);

/// Stops watching transfers on Bytes, of which a command may change some.
void forgetTransfers(Span Bytes);

} // namespace run::checker
