// From any compiler's command line to the flags that Clang needs to parse the file.
#pragma once

#include "input/Macros.h"
#include "system/Tree.h"
#include "llvm/ADT/ArrayRef.h"

namespace cllint::tool {

/// Splits as a POSIX shell does, or as Windows does if it is for Windows or MSVC.
std::vector<std::string> splitCommand(llvm::StringRef Command, bool OnWindows);

struct ParseFlags {
  std::vector<std::string> Flags;
  /// The language that the command asks for, or that its compiler implies; else `Other`.
  FileKind Language = FileKind::Other;
  std::string Standard;
  /// The macros of the system and the processor that it compiles for, if it says.
  Macros Platform;
};

/// Keeps only what changes the meaning of the source: include paths, macros, the dialect and the
/// size of a pointer. All else goes, since another compiler's flags or precompiled header would
/// stop Clang, and a plugin named in a downloaded database must never be loaded.
ParseFlags flagsForParsing(llvm::ArrayRef<std::string> Command, llvm::StringRef Directory);

/// The folders of -I and -iquote, or else of -isystem, in a command or among flags.
std::vector<std::string> includePaths(llvm::ArrayRef<std::string> Words, bool OfSystem = false);

} // namespace cllint::tool
