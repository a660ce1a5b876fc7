// Why a set of paths is running. Paths of different modes are never merged, so the rare ones do not
// blur what is known of the usual ones.
#pragma once

#include "support/Ids.h"
#include <string>

namespace cllint::symbolic {

/// The engine asks a mode what its paths may do, and not which mode it is. A new mode, such as one
/// for an exception in flight, is one more `Kind` with its own answers.
class PathMode {
public:
  /// Every call has succeeded.
  PathMode() = default;
  /// That one call has failed, and the program has seen so.
  static PathMode afterFailureOf(CallId Call) { return {Kind::Failed, Call}; }

  /// The program is doing the work that it was written for. Only these paths show what it means to
  /// release, wait for or keep, and only on these can a further call fail.
  bool isNormal() const { return Is == Kind::Normal; }
  /// The program is on its way out. Its paths end at new work, and at unseen code, which may exit.
  bool onlyCleansUp() const { return Is == Kind::Failed; }
  /// The call that has failed, if one has.
  CallId failedCall() const { return Is == Kind::Failed ? Cause : NoCall; }
  /// True if the call has had no effect on these paths.
  bool undoes(CallId Call) const { return Call && Call == failedCall(); }

  std::string describe() const {
    return isNormal() ? "normal" : "after call " + std::to_string(Cause) + " has failed";
  }
  bool operator==(const PathMode &) const = default;

private:
  enum class Kind : uint8_t { Normal, Failed };
  PathMode(Kind Is, CallId Cause) : Is(Is), Cause(Cause) {}

  Kind Is = Kind::Normal;
  CallId Cause = NoCall;
};

} // namespace cllint::symbolic
