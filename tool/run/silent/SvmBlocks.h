// The blocks of shared virtual memory, and when their pages may be touched.
#pragma once

#include "driver/Driver.h"

namespace run::silent {

/// A poisoned block on pages of its own; null if the driver refuses the arguments.
void *allocateSvm(cl_context Context, cl_svm_mem_flags Flags, size_t Size, cl_uint Alignment);

/// Closes a block to the host and the device alike. Its memory is kept from the driver for a while,
/// so that a late access faults. A pointer that starts no block is left to the driver.
void freeSvm(cl_context Context, void *Start);

/// Gives the driver the freed blocks of Context, which would keep the context alive.
void returnFreedSvm(cl_context Context);

/// Whether Pointer lies in a block from clSVMAlloc.
bool isSvm(const void *Pointer);

/// A coarse-grain block is open while the device is busy, and stays open while it has a mapping.
/// Pointers outside any block are ignored.
void setDeviceBusy(bool Busy);
void noteSvmMapped(const void *Pointer);
void noteSvmUnmapped(const void *Pointer);

} // namespace run::silent
