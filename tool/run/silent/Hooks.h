// The silent mode: it takes the liberties that a driver has, and reports nothing.
#pragma once

#include "driver/Driver.h"

namespace run::silent {

void hookBuilds(Dispatch &Table);
void hookCommands(Dispatch &Table);
void hookLaunches(Dispatch &Table);
void hookMaps(Dispatch &Table);
void hookObjects(Dispatch &Table);
void hookSharing(Dispatch &Table);
void hookStorage(Dispatch &Table);
void hookSvm(Dispatch &Table);
void hookTransfers(Dispatch &Table);
void hookWaits(Dispatch &Table);

inline void hook(Dispatch &Table) {
  for (auto Hook : {hookBuilds, hookCommands, hookLaunches, hookMaps, hookObjects, hookSharing,
                    hookStorage, hookSvm, hookTransfers, hookWaits})
    Hook(Table);
}

} // namespace run::silent
