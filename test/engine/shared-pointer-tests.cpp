// RUN: %expect use-after-unmap,missing-unmap,leak %s
// A shared_ptr compared with nullptr, and converted to bool.
#include "Inputs/probes.h"
#include <memory>

void pointerAsCondition(const std::shared_ptr<int> &s) {
  cl_mem m = nullptr;
  if (s != nullptr)
    m = CREATE();
  if (s)
    RELEASE(m);
}
