// The scans of a project's files, kept in one entry of the cache. Scanning is half of a run in
// which nothing else is left to do.
#pragma once

#include "input/Project.h"
#include <atomic>

namespace cllint::tool {

class Scans {
public:
  explicit Scans(const Project &Of);

  /// The scan of a text with that hash. Several threads may ask at once.
  Scan scan(llvm::StringRef Text, uint64_t Hash);
  /// Keeps those of the files in place of the old ones, if any was new.
  void store(llvm::ArrayRef<SourceFile> Files) const;

private:
  Cache Stored;
  const std::string Key;
  std::map<uint64_t, ir::Blob> Known;
  std::atomic<bool> HasNew = false;
};

} // namespace cllint::tool
