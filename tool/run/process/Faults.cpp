#include "process/Faults.h"
#include "process/Next.h"
#include "process/Report.h"
#include "process/Threads.h"
#include "process/Watches.h"

#include <cerrno>
#include <sys/mman.h>
#include <ucontext.h>
#include <utility>

namespace run::process {
namespace {

struct sigaction ProgramsAction;
/// The process that it belongs to. The child of a vfork has the same memory.
pid_t Owner = 0;
/// How often a page's protection has changed, in all and by this thread's last fault.
uint64_t Changes = 0;
thread_local uint64_t ChangesSeen = 0;

void onFault(int Signal, siginfo_t *Info, void *Context);

/// The program's mask and stack hold for the layer's handler, and so for its own behind that.
int standBefore(const struct sigaction &Programs) {
  ProgramsAction = Programs;
  Owner = getpid();
  struct sigaction Own = Programs;
  Own.sa_sigaction = onFault;
  Own.sa_flags = (Own.sa_flags & ~SA_RESETHAND) | SA_SIGINFO;
  return NEXT(sigaction)(SIGSEGV, &Own, nullptr);
}

bool isOwnFault(Span Byte, [[maybe_unused]] const ucontext_t &Context) {
  // A handler of the program's has interrupted the checker, whose state may be half changed.
  if (Locked::isHeld())
    return mayBeWatched(Byte) && mprotect(pointerTo(Byte.Begin / pageSize() * pageSize()), 1,
                                          PROT_READ | PROT_WRITE) == 0;
  const Locked Lock;
  const Stack Where = Stack::here();
#ifdef __x86_64__
  constexpr int WriteBit = 2;
  const bool MayRead = !(Context.uc_mcontext.gregs[REG_ERR] & WriteBit);
#else
  const bool MayRead = true;
#endif
  // Another thread may have opened the page since the fault. If so, one more try succeeds.
  return (MayRead && takeFault({Byte, false, Where})) || takeFault({Byte, true, Where}) ||
         std::exchange(ChangesSeen, Changes) != Changes;
}

void onFault(int Signal, siginfo_t *Info, void *Context) {
  const int ProgramsError = errno;
  const bool IsOwn = Info->si_code == SEGV_ACCERR &&
                     isOwnFault(spanOf(Info->si_addr, 1), *static_cast<ucontext_t *>(Context));
  errno = ProgramsError;
  if (IsOwn)
    return;
  const struct sigaction Action = ProgramsAction;
  const bool WasSent = Info->si_code <= 0;
  if (Action.sa_handler == SIG_IGN && WasSent)
    return;
  if (Action.sa_handler == SIG_DFL || Action.sa_handler == SIG_IGN) {
    // The instruction runs again, and ends the process as it would have.
    NEXT(sigaction)(SIGSEGV, &Action, nullptr);
    if (WasSent)
      raise(Signal);
    return;
  }
  if (Action.sa_flags & SA_RESETHAND)
    standBefore({});
  if (Action.sa_flags & SA_SIGINFO)
    Action.sa_sigaction(Signal, Info, Context);
  else
    Action.sa_handler(Signal);
}

} // namespace

/// It looks each time, since a handler can be set in ways that go round the layer.
void prepareForFaults() {
  ++Changes;
  struct sigaction Current{};
  if (NEXT(sigaction)(SIGSEGV, nullptr, &Current) == 0 && Current.sa_sigaction != onFault)
    standBefore(Current);
}

int changeFaultHandler(const struct sigaction *New, struct sigaction *Old) {
  struct sigaction Current{};
  NEXT(sigaction)(SIGSEGV, nullptr, &Current);
  if (Current.sa_sigaction != onFault)
    return NEXT(sigaction)(SIGSEGV, New, Old);
  Current = ProgramsAction;
  const int Status =
      New && Owner == getpid() ? standBefore(*New) : NEXT(sigaction)(SIGSEGV, New, nullptr);
  if (Old)
    *Old = Current;
  return Status;
}

} // namespace run::process
