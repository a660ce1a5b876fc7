// Running totals, and the report that prints them when the process exits.
#pragma once

#include <atomic>
#include <cstddef>

namespace run::silent {

struct Counters {
  std::atomic<size_t> BuffersCreated;
  std::atomic<size_t> ImagesCreated;
  std::atomic<size_t> BytesToDevice;
  std::atomic<size_t> BytesToHost;
  std::atomic<size_t> ProgramsBuilt;
};

extern Counters Totals;

} // namespace run::silent
