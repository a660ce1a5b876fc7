// Running totals, and the report that prints them when the process exits.
#ifndef CL_LINT_STRICT_COUNTERS_H
#define CL_LINT_STRICT_COUNTERS_H

#include <atomic>
#include <cstddef>

namespace strict {

struct Counters {
  std::atomic<size_t> BuffersCreated;
  std::atomic<size_t> ImagesCreated;
  std::atomic<size_t> BytesToDevice;
  std::atomic<size_t> BytesToHost;
  std::atomic<size_t> ProgramsBuilt;
};

extern Counters Totals;

} // namespace strict

#endif
