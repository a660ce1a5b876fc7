// Reads text as people save it.
#pragma once

#include "llvm/Support/VirtualFileSystem.h"

namespace cllint::tool {

/// The text as Clang needs it: UTF-16 becomes UTF-8, as does GBK where that matters, and a byte
/// order mark goes. Nothing if it is fine as it is.
std::optional<std::string> normalizeText(llvm::StringRef Bytes);

/// Fails with the cause alone, such as "No such file or directory".
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readFile(llvm::vfs::FileSystem &Disk, llvm::StringRef Path, uint64_t Largest);
/// The same for JSON and YAML, which must be Unicode.
llvm::Expected<std::string> readUnicode(llvm::StringRef Path, uint64_t Largest);

} // namespace cllint::tool
