// Why a set of paths is running. Paths of different modes are never merged, so the rare ones do not
// blur what is known of the usual ones.
#pragma once

#include "support/Ids.h"
#include <string>

namespace cllint::symbolic {

/// The engine asks a mode what its paths may do, and not which mode it is.
class PathMode {
public:
  /// Every call has succeeded, and nothing was thrown.
  PathMode() = default;
  /// That one call has failed, and the program has seen so.
  static PathMode afterFailureOf(CallId Call) { return {Call, NoSite}; }
  /// The mode of these paths once they have passed that `throw`, also when a handler has caught it.
  PathMode afterThrow(SiteId At) const { return {Failed, At}; }

  /// The program is doing the work that it was written for. Only these paths show what it means to
  /// release, wait for or keep, and only on these can a further call fail.
  bool isNormal() const { return !Failed && !Thrown; }
  /// The program is on its way out. Its paths end at new work, and at unseen code that may exit.
  bool onlyCleansUp() const { return !isNormal(); }
  /// The call that has failed, if one has.
  CallId failedCall() const { return Failed; }
  SiteId thrownAt() const { return Thrown; }
  /// True if the call has had no effect on these paths.
  bool undoes(CallId Call) const { return Call && Call == Failed; }

  std::string describe() const {
    return Failed   ? "after call " + std::to_string(Failed) + " has failed"
           : Thrown ? "after a throw"
                    : "normal";
  }
  bool operator==(const PathMode &) const = default;

private:
  PathMode(CallId Failed, SiteId Thrown) : Failed(Failed), Thrown(Thrown) {}

  CallId Failed = NoCall;
  SiteId Thrown = NoSite;
};

} // namespace cllint::symbolic
