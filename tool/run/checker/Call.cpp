#include "checker/Call.h"
#include "checker/Errors.h"

#include <utility>

namespace run::checker {

static thread_local Call *Current = nullptr;

Call::Call(const char *Name) : Name(Name), Outer(std::exchange(Current, this)) {
  const Locked Lock;
  countCall();
  rearmWatches();
}

Call::~Call() { Current = Outer; }

Call &Call::current() { return *Current; }

const Stack &Call::where() { return Where ? *Where : Where.emplace(Stack::here()); }

void Call::explain(const Finding &Cause) {
  report(Cause);
  IsExplained |= isEnabled(Cause.By) && !Cause.IsMinor;
}

void Call::noteStatus(cl_int Status) {
  if (Status >= CL_SUCCESS || IsExplained)
    return;
  const Check By = checkFor(Name, Status);
  const Locked Lock;
  report(fault(isEnabled(By) ? By : Check::FailedCall, name() + " failed with " + errorName(Status))
             .minorIf(isAnswer(Name, Status)));
}

void Call::noteBlocking() {
  if (caller() != Side::Callback)
    return;
  const Locked Lock;
  report(fault(
      Check::BlockingCallback,
      name() +
          " blocks in a callback, which may hang the driver; leave the wait to another thread"));
}

} // namespace run::checker
