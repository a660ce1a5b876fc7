#include "process/Threads.h"
#include "process/Watches.h"

#include <mutex>
#include <pthread.h>

// The C library's lock over its streams, which `fork` takes too.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" void _IO_list_lock(), _IO_list_unlock(), _IO_list_resetlock();
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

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

/// A thread that holds the streams' lock may be waiting for the checker's, in malloc.
void startFork() {
  _IO_list_lock();
  lock();
}

void endFork() {
  unlock();
  _IO_list_unlock();
}

void startChild() {
  _IO_list_resetlock();
  abandonWatches();
  ++Forks;
  unlock();
}

} // namespace

bool isChecked() { return IsChecked; }

void prepareForForks() {
  static bool IsPrepared = false;
  if (!std::exchange(IsPrepared, true))
    pthread_atfork(startFork, endFork, startChild);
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
