// The checks of one root, and the sending of events to them.
#pragma once

#include "opencl/Check.h"
#include "opencl/EnabledCheck.h"

namespace cllint::opencl {

class Listeners {
public:
  Listeners(llvm::ArrayRef<EnabledCheck> Checks, const State &Seen, Reporter &Report);

  /// `Checks.raise<&Check::onMap>(New)`.
  template <auto Handler, typename... Parts> void raise(const Parts &...Event) {
    send(&Key<Handler>, [&](Check &Each) { (Each.*Handler)(Event..., Seen, Report); });
  }

private:
  struct Listener {
    const report::Author *As;
    Check *Instance;
  };
  /// Its address stands for the handler.
  template <auto Handler> static inline char Key;

  void send(const char *Event, llvm::function_ref<void(Check &)> Handler);

  const State &Seen;
  Reporter &Report;
  std::vector<std::unique_ptr<Check>> Instances;
  std::vector<Listener> All;
  llvm::DenseMap<const char *, std::vector<Listener>> ByEvent;
};

} // namespace cllint::opencl
