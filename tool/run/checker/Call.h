#pragma once

#include "driver/Driver.h"
#include "process/Report.h"
#include "process/Threads.h"
#include "process/Watches.h"

#include <optional>

namespace run::checker {

using namespace process;

/// The OpenCL call that a thread is making.
class Call {
public:
  explicit Call(const char *Name);
  Call(const Call &) = delete;
  Call &operator=(const Call &) = delete;
  ~Call();

  static Call &current();

  std::string name() const { return Name; }
  const char *rawName() const { return Name; }
  const Stack &where();
  Side caller() const { return InDriver.before(); }

  /// Reports a fault that stands for the call's failure too, should it fail. It needs the lock.
  void explain(const Finding &Cause);
  void noteStatus(cl_int Status);
  /// Reports a call that waits, if it is made in a callback.
  void noteBlocking();

private:
  const char *Name;
  Call *Outer;
  OnSide InDriver{Side::Driver};
  std::optional<Stack> Where;
  bool IsExplained = false;
};

/// A finding at the current call.
inline Finding fault(Check By, std::string Text) {
  return {By, Call::current().where(), std::move(Text)};
}

inline void explain(const Finding &Cause) { Call::current().explain(Cause); }
inline std::string callName() { return Call::current().name(); }

/// "1 byte", "2 bytes".
inline std::string bytes(size_t Count) {
  return std::to_string(Count) + (Count == 1 ? " byte" : " bytes");
}

} // namespace run::checker
