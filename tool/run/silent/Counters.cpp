#include "silent/Counters.h"
#include "silent/Mapping.h"
#include "silent/Objects.h"

#include <cstdio>
#include <cstdlib>
#include <string_view>

using namespace run::silent;

Counters run::silent::Totals;

static void print(const char *Name, size_t Value) {
  std::fprintf(stderr, "strict: %s: %zu\n", Name, Value);
}

/// As a library destructor this runs after the program's global destructors, so it sees what they
/// release.
[[gnu::destructor]] static void report() {
  const char *Wanted = std::getenv("CL_LINT_STRICT_REPORT");
  if (!Wanted || !*Wanted || std::string_view(Wanted) == "0")
    return;
  std::fflush(stdout);
  print("live sub-devices", countLive(Kind::SubDevice));
  print("live contexts", countLive(Kind::Context));
  print("live queues", countLive(Kind::Queue));
  print("live memory objects", countLive(Kind::Memory));
  print("live SVM blocks", countLive(Kind::Svm));
  print("live samplers", countLive(Kind::Sampler));
  print("live programs", countLive(Kind::Program));
  print("live kernels", countLive(Kind::Kernel));
  print("live events", countLive(Kind::Event));
  print("open mappings", countOpenMappings());
  print("buffers created", Totals.BuffersCreated);
  print("images created", Totals.ImagesCreated);
  print("bytes to device", Totals.BytesToDevice);
  print("bytes to host", Totals.BytesToHost);
  print("programs built", Totals.ProgramsBuilt);
}
