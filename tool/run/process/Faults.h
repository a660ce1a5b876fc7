// The handler of SIGSEGV, which stands in front of the program's own.
#pragma once

#include <csignal>

namespace run::process {

/// To be called, under the lock, before each change to a page's protection.
void prepareForFaults();

/// As sigaction for SIGSEGV. The program sees only its own handlers.
int changeFaultHandler(const struct sigaction *New, struct sigaction *Old);

} // namespace run::process
