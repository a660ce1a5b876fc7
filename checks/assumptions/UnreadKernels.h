// What is assumed of a kernel, or of a program's source, that the analysis cannot read.
#pragma once

#include "api/Flags.h"
#include "ir/IR.h"
#include "support/Text.h"

namespace cllint::assumptions {

struct KernelAccess {
  bool Reads, Writes;
};

/// A kernel of unknown source is taken at the word of a buffer's flags: it reads a READ_ONLY one,
/// and writes a WRITE_ONLY one.
KernelAccess accessByFlags(api::Bits Flags);

/// If a program's source shows no sign of a kernel, the kernel file that was last opened is taken
/// to have gone into it, in some way that was not followed. Gives the source to go by.
Text sourceAfterOpening(Text Source, Text Opened);

/// A global with several strings is taken to keep those that it starts with, where one is read as
/// the name of a kernel. Gives 0 if there is none at the offset.
ir::TextId stringInTable(const ir::Global &Table, int64_t Offset);

} // namespace cllint::assumptions
