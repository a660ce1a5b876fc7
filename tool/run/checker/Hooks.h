// The checking mode: it follows the program's calls and reports its faults.
#pragma once

#include "driver/Driver.h"

namespace run::checker {

void hook(Dispatch &Table);

/// Reports what is still alive or mapped as the process ends. It needs the lock.
void reportLeftovers(bool HasFailed);

// Each puts its functions into the table that lies behind the checks common to all calls.
void hookBuffers(Dispatch &Table);
void hookKernels(Dispatch &Table);
void hookLaunches(Dispatch &Table);
void hookMaps(Dispatch &Table);
void hookPrograms(Dispatch &Table);
void hookQueries(Dispatch &Table);
void hookQueues(Dispatch &Table);
void hookReferences(Dispatch &Table);
void hookSvm(Dispatch &Table);
void hookTransfers(Dispatch &Table);
void hookWaits(Dispatch &Table);

} // namespace run::checker
