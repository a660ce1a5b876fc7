// The calls and loops that are running. The interpreter keeps it up to date.
#pragma once

#include "symbolic/Memory.h"

namespace cllint::opencl {

class CallStack {
public:
  struct Loop {
    SiteId Where;
    CallId FirstCall;
    /// It is past its first iteration, and nothing says that it has a second.
    bool IsSupposed = false;
  };

  CallStack(const symbolic::Machine &M, symbolic::Start From) : From(From), M(M) {}

  bool isRunning(SiteId Head) const { return std::ranges::count(Loops, Head, &Loop::Where); }
  /// True for the loop of an unseen caller, which stands where the function that it calls does.
  bool isRepeatedCall(SiteId Head) const { return M.site(Head).Where == functionAt(Head).Where; }
  bool isInSupposedIteration() const { return !Loops.empty() && Loops.back().IsSupposed; }
  /// True inside a loop that began after the call.
  bool isInLoopSince(CallId After) const {
    return !Loops.empty() && Loops.back().FirstCall > After;
  }
  /// The first instruction of the running statement.
  const ir::Instruction *statement() const { return M.Statement; }

  const ir::Function &functionAt(SiteId At) const { return *M.site(At).In; }
  /// True if both sites are in one run of a function.
  bool shareFrame(SiteId A, SiteId B) const { return M.site(A).Caller == M.site(B).Caller; }
  /// The call in `Inner`'s stack that the function of `Outer` makes, or else `Inner` itself.
  SiteId liftTo(SiteId Inner, SiteId Outer) const {
    for (SiteId At = Inner; At; At = M.site(At).Caller)
      if (shareFrame(At, Outer))
        return At;
    return Inner;
  }
  /// True if `Inner` is in the same run of a function as `Outer`, or in a call made from there.
  bool isInside(SiteId Inner, SiteId Outer) const {
    return shareFrame(liftTo(Inner, Outer), Outer);
  }

  const symbolic::Start From;
  /// Where the root was registered as a callback that must not block, if it was.
  SiteId Callback = NoSite;
  /// If that is a destructor callback, the object that it is told of.
  symbolic::Value Destroyed = symbolic::Absent;
  /// In a lifecycle, the OpenCL calls of the turns that the caller need not make before the running
  /// one; the last is not included.
  std::pair<CallId, CallId> Optional{};
  /// Outermost first.
  std::vector<Loop> Loops;
  /// The arguments of the running calls that tell the extent of what they point to.
  std::vector<std::pair<symbolic::Value, const ir::Argument *>> Passed;

private:
  const symbolic::Machine &M;
};

} // namespace cllint::opencl
