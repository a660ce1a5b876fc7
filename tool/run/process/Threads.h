// What the checker knows of the thread that it runs on, and the one lock over all its state.
#pragma once

#include <memory>

namespace run::process {

/// True in a process that cl-lint-run has started.
bool isChecked();
void startChecking();
/// Makes every fork take the lock. It does so once.
void prepareForForks();

/// Holds the checker's lock, and may be nested. The driver frees memory and runs callbacks under
/// locks of its own, so code that holds this one must not call the driver.
class Locked {
public:
  Locked();
  Locked(const Locked &) = delete;
  Locked &operator=(const Locked &) = delete;
  ~Locked();

  static bool isHeld();
};

/// A shared object that is destroyed under the lock, on whichever thread lets go of it last.
template <typename T, typename... Params> std::shared_ptr<T> makeLocked(Params &&...Args) {
  return {new T(std::forward<Params>(Args)...), [](T *Old) {
            const Locked Lock;
            delete Old;
          }};
}

/// Whose code a thread runs. Only the program's accesses are faults, and only its allocations are
/// watched.
enum class Side { Program, Callback, Driver };

Side side();
void setSide(Side Now);

/// Changes the thread's side for as long as it lives.
class OnSide {
public:
  explicit OnSide(Side Now) : Before(side()) { setSide(Now); }
  OnSide(const OnSide &) = delete;
  OnSide &operator=(const OnSide &) = delete;
  ~OnSide() { setSide(Before); }

  Side before() const { return Before; }

private:
  Side Before;
};

/// True unless the thread is at work for the driver or the checker.
inline bool isProgram() { return side() != Side::Driver && !Locked::isHeld(); }

/// A count of the forks that have led to this process.
unsigned generation();

/// The process's one T, for use under the lock. It is never destroyed, since OpenCL calls go on
/// while a process exits. A forked child gets a new one: the driver's state does not survive a
/// fork.
template <typename T> T &the() {
  static T *Value = nullptr;
  static unsigned MadeIn = 0;
  if (!Value || MadeIn != generation()) {
    Value = new T;
    MadeIn = generation();
  }
  return *Value;
}

} // namespace run::process
