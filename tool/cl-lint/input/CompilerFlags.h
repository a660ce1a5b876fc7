// From any compiler's command line to the flags that Clang needs to parse the file.
#pragma once

#include "system/Tree.h"
#include "llvm/ADT/ArrayRef.h"

namespace cllint::tool {

/// Splits as a POSIX shell does, or as Windows does if the compiler is MSVC.
std::vector<std::string> splitCommand(llvm::StringRef Command);

struct ParseFlags {
  std::vector<std::string> Flags;
  /// The language that the command asks for, or that its compiler implies; else `Other`.
  FileKind Language = FileKind::Other;
  std::string Standard;
};

/// Keeps only what changes the meaning of the source: include paths, macros and the dialect. All
/// else goes, since another compiler's flags, target or precompiled header would stop Clang, and a
/// plugin named in a downloaded database must never be loaded.
ParseFlags flagsForParsing(llvm::ArrayRef<std::string> Command, llvm::StringRef Directory);

/// The folders of -I and -iquote in a command, or among flags.
std::vector<std::string> includePaths(llvm::ArrayRef<std::string> Words);

} // namespace cllint::tool
