// What a check is. It hears of events, looks at the state and reports; it changes nothing.
#pragma once

#include "engine/Reporter.h"
#include "engine/model/Events.h"
#include "engine/model/State.h"

namespace cllint::engine {

/// A handler runs once for each alternative of the values that it asks the state about, so it can
/// be written as if there were one path.
class Check {
public:
  virtual ~Check() = default;

  /// An OpenCL call, before it has any effect.
  virtual void onCall(const Call &, const State &, Reporter &) const {}
  virtual void onHostAccess(const HostAccess &, const State &, Reporter &) const {}
  /// An access that a counted loop makes to a mapping, at the address of its last iteration.
  virtual void onLastAccess(const HostAccess &, const State &, Reporter &) const {}
  /// Host storage is freed, or goes out of scope.
  virtual void onHostEnd(const HostEnd &, const State &, Reporter &) const {}
  /// A kernel or a transfer touches a memory object.
  virtual void onDeviceAccess(const DeviceAccess &, const State &, Reporter &) const {}
  /// Likewise, but for maps and unmaps too, and with the part that the command touches.
  virtual void onUse(const Use &, const State &, Reporter &) const {}
  /// A mapping is about to open.
  virtual void onMap(const Mapping &, const State &, Reporter &) const {}
  virtual void onUnmap(const Unmap &, const State &, Reporter &) const {}
  virtual void onCreate(const Object &, const State &, Reporter &) const {}
  /// An object has had its last release, or the program has lost its handle.
  virtual void onEnd(const Object &, const State &, Reporter &) const {}
  /// A program has been built.
  virtual void onBuild(const Call &, const Object &, const State &, Reporter &) const {}
  /// A root returns, and its caller may go on to use the object.
  virtual void onHandOver(const Object &, const State &, Reporter &) const {}

  // These are raised when a root is finished and all its paths are known.
  virtual void onLoss(const Loss &, const State &, Reporter &) const {}
  virtual void onReplacement(const Replacement &, const State &, Reporter &) const {}
  virtual void onNeedlessTransfer(const NeedlessTransfer &, const State &, Reporter &) const {}
  virtual void onStatus(const StatusFault &, const State &, Reporter &) const {}

  /// The check's `Strict` option, for those that have one.
  bool Strict = false;
};

} // namespace cllint::engine
