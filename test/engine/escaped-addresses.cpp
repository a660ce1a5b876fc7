// RUN: %expect use-after-unmap,missing-unmap,leak %s
// A variable that is assigned after its address has escaped.
#include "Inputs/probes.h"
#include <functional>
#include <map>
#include <memory>
#include <vector>

void cleanupBeforeCreation() {
  cl_mem m = nullptr;
  std::vector<std::function<void()>> undo;
  undo.push_back([&] { RELEASE(m); });
  m = CREATE();
  for (auto &f : undo)
    f();
}

void guardBeforeCreation() {
  cl_mem m = nullptr;
  std::shared_ptr<void> guard(nullptr, [&](void *) { RELEASE(m); });
  m = CREATE();
}

void slotsInMap() {
  cl_mem m;
  std::map<int, cl_mem *> slots;
  slots[0] = &m;
  m = CREATE();
  for (auto &s : slots)
    RELEASE(*s.second);
}
