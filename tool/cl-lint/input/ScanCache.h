// The scans of a project's files, kept in one entry of the cache. Scanning is half of a run in
// which nothing else is left to do.
#pragma once

#include "input/Project.h"
#include <mutex>

namespace cllint::tool {

class Scans {
public:
  explicit Scans(const Project &Of);

  /// As `scanText`, for a text with that hash. Several threads may ask at once.
  Scan scan(llvm::StringRef Text, uint64_t Hash, llvm::ArrayRef<Name> CallingMacros);
  /// Keeps those that were asked for in place of the old ones, if any was new.
  void store() const;

private:
  Cache Stored;
  const std::string Key;
  std::map<uint64_t, Blob> Known, Used;
  std::mutex Lock;
  bool HasNew = false;
};

} // namespace cllint::tool
