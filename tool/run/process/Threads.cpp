#include "process/Threads.h"
#include "process/Watches.h"

#include <mutex>
#include <pthread.h>

namespace run::process {
namespace {

bool IsChecked = false;
unsigned Forks = 0;
std::mutex Mutex;
thread_local unsigned LockDepth = 0;
thread_local Side ThreadSide = Side::Program;

/// The depth goes up first, so that a signal handler never waits for its own thread.
void lock() {
  if (LockDepth++ == 0)
    Mutex.lock();
}

void unlock() {
  if (LockDepth == 1)
    Mutex.unlock();
  --LockDepth;
}

void startChild() {
  abandonWatches();
  ++Forks;
  unlock();
}

} // namespace

bool isChecked() { return IsChecked; }

void prepareForForks() {
  static bool IsPrepared = false;
  if (!std::exchange(IsPrepared, true))
    pthread_atfork(lock, unlock, startChild);
}

void startChecking() {
  prepareForForks();
  IsChecked = true;
}

Locked::Locked() { lock(); }
Locked::~Locked() { unlock(); }
bool Locked::isHeld() { return LockDepth > 0; }

Side side() { return ThreadSide; }
void setSide(Side Now) { ThreadSide = Now; }

unsigned generation() { return Forks; }

} // namespace run::process
