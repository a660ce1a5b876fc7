// What a check is. It hears of events, asks the state, keeps what it needs, and reports.
#pragma once

#include "opencl/State.h"
#include "report/Reporter.h"

namespace cllint::opencl {

using report::Draft;
using report::quoted;
using report::Reporter;

/// Each root gets a new instance. A handler runs once for each alternative of the values that it
/// asks the state about, so it can be written as if there were one path.
class Check {
public:
  virtual ~Check() = default;

  /// An OpenCL call, before it has any effect.
  virtual void onCall(const Call &, const State &, Reporter &) { ignore(); }
  virtual void onCreate(const Call &, const Object &, const State &, Reporter &) { ignore(); }
  /// A program has been built.
  virtual void onBuild(const Call &, const Object &, const State &, Reporter &) { ignore(); }
  /// An object has had its last release, or the program has lost its handle.
  virtual void onEnd(const Object &, const State &, Reporter &) { ignore(); }
  /// A mapping is about to open.
  virtual void onMap(const Mapping &, const State &, Reporter &) { ignore(); }
  virtual void onUnmap(const Unmap &, const State &, Reporter &) { ignore(); }
  /// A kernel is launched, or recorded in a command buffer.
  virtual void onLaunch(const Launch &, const State &, Reporter &) { ignore(); }
  /// A kernel or a transfer touches a memory object.
  virtual void onDeviceAccess(const DeviceAccess &, const State &, Reporter &) { ignore(); }
  /// Likewise, but for maps and unmaps too, and with the part that the command touches.
  virtual void onUse(const Use &, const State &, Reporter &) { ignore(); }
  virtual void onUndefinedFlow(const UndefinedFlow &, const State &, Reporter &) { ignore(); }

  virtual void onHostAccess(const HostAccess &, const State &, Reporter &) { ignore(); }
  /// An access that a counted loop makes to a mapping, at the address of its last iteration.
  virtual void onLastAccess(const HostAccess &, const State &, Reporter &) { ignore(); }
  virtual void onHostEnd(const HostEnd &, const State &, Reporter &) { ignore(); }
  /// An object, a mapping or host storage passes out of sight.
  virtual void onEscape(Sym, Escape, const State &, Reporter &) { ignore(); }
  /// The program calls a function of that name, whose body is not seen.
  virtual void onUnseenCall(llvm::StringRef, llvm::function_ref<SiteId()>, const State &,
                            Reporter &) {
    ignore();
  }
  /// The host stores a handle in a field or a global; see `ir::Instruction::Field`.
  virtual void onFieldStore(ir::TextId, SiteId, const State &, Reporter &) { ignore(); }
  virtual void onStatusUse(const StatusUse &, const State &, Reporter &) { ignore(); }
  /// A function that makes OpenCL calls returns that constant, on the current paths.
  virtual void onResult(int64_t, llvm::function_ref<SiteId()>, const State &, Reporter &) {
    ignore();
  }
  /// The root returns the value to a caller that is not seen.
  virtual void onReturn(Value, const State &, Reporter &) { ignore(); }

  // These come when all the root's paths are known, and have no current path.
  virtual void onLoss(const Loss &, const State &, Reporter &) { ignore(); }
  virtual void onRootEnd(const State &, Reporter &) { ignore(); }

  /// True if its findings hold across the calls of a lifecycle. One that rests on something not
  /// having happened does not, since the caller may see to that by ways that are not known.
  virtual bool spansCalls() const { return false; }

protected:
  explicit Check(bool Tracks = false) : Tracks(Tracks) {}

private:
  friend class Listeners;
  /// A check is not sent an event again once it has shown that it has no handler for it.
  void ignore() { HasIgnored = true; }

  const bool Tracks;
  bool HasIgnored = false;
};

/// For a check whose own state must not miss an event. It also hears the trial iterations by which
/// a loop is brought to a stable state; what it reports during those is dropped.
class TrackingCheck : public Check {
protected:
  TrackingCheck() : Check(true) {}
};

} // namespace cllint::opencl
