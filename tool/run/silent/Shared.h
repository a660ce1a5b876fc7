// Process-wide state behind a lock.
#pragma once

#include <mutex>

namespace run::silent {

/// A value that any thread may use. It is never destroyed, because a program's global destructors
/// and the driver's threads still call the layer while the process exits.
///
/// The driver runs callbacks under its own locks, and callbacks call the layer. So code that holds
/// this lock must not call anything that can run a callback or wait for one.
template <typename T> class Shared {
public:
  /// Holds the lock for as long as it lives.
  class Access {
  public:
    Access(std::mutex &Mutex, T &Value) : Lock(Mutex), Value(Value) {}
    T *operator->() const { return &Value; }
    T &operator*() const { return Value; }

  private:
    std::lock_guard<std::mutex> Lock;
    T &Value;
  };

  Access lock() { return {Mutex, Value}; }

private:
  std::mutex &Mutex = *new std::mutex;
  T &Value = *new T;
};

} // namespace run::silent
