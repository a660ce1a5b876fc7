#include "silent/Activity.h"
#include "silent/Shared.h"
#include "silent/SvmBlocks.h"

#include <map>
#include <set>

namespace run::silent {
namespace {

struct Visitors {
  size_t Present = 0;
  bool Overlapped = false;
};

struct QueueActivity {
  std::set<cl_command_queue> Running;
  std::map<cl_command_queue, Visitors> Visited;
};

Shared<QueueActivity> Activity;

} // namespace

void noteRunning(cl_command_queue Queue) {
  auto State = Activity.lock();
  if (State->Running.empty())
    setDeviceBusy(true);
  State->Running.insert(Queue);
}

Visit::Visit(cl_command_queue Queue) : Queue(Queue) {
  auto State = Activity.lock();
  Visitors &Here = State->Visited[Queue];
  if (++Here.Present > 1)
    Here.Overlapped = true;
}

Visit::~Visit() {
  auto State = Activity.lock();
  Visitors &Here = State->Visited[Queue];
  if (Empty && !Here.Overlapped && State->Running.erase(Queue) && State->Running.empty())
    setDeviceBusy(false);
  if (--Here.Present == 0)
    State->Visited.erase(Queue);
}

} // namespace run::silent
