// What a kernel writes. No driver says, so the layer reads a buffer before and after some launches.
#pragma once

#include "checker/Submission.h"

namespace run::checker {

/// True for the first launches from the current call stack, and then for ever fewer. It needs the
/// lock.
bool isTimeToProbe(const std::string &KernelName);

class Probe {
public:
  /// Use is the launch's use of the buffer.
  explicit Probe(MemoryUse &Watched);

  /// True if a change would matter, and could be nobody else's. It needs the lock.
  static bool isWorthwhile(const MemoryUse &Candidate, const std::vector<MemoryUse> &All);

  // These read the buffer, and take the lock themselves.
  void before(const Request &Launch);
  /// Gives the use its `Writes`.
  void after(const Request &Launch);

private:
  MemoryUse &Watched;
  size_t UsesBegun;
  std::vector<std::byte> Before;
};

} // namespace run::checker
