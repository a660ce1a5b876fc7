// The C library's functions for signals and threads, as far as they bear on faults and the lock.
#include "process/Faults.h"
#include "process/Next.h"
#include "process/Threads.h"

#include <memory>
#include <pthread.h>

using namespace run::process;

static sighandler_t setFaultHandler(sighandler_t Handler, int Flags) {
  struct sigaction New{}, Old{};
  New.sa_handler = Handler;
  New.sa_flags = Flags;
  return changeFaultHandler(&New, &Old) == 0 ? Old.sa_handler : SIG_ERR;
}

/// A fault would kill a thread that blocks SIGSEGV.
template <typename Function>
static int maskAllButFaults(Function Mask, int How, const sigset_t *New, sigset_t *Old) {
  if (!New || How == SIG_UNBLOCK)
    return Mask(How, New, Old);
  sigset_t Fewer = *New;
  sigdelset(&Fewer, SIGSEGV);
  return Mask(How, &Fewer, Old);
}

#pragma GCC visibility push(default)
extern "C" {

int sigaction(int Signal, const struct sigaction *New, struct sigaction *Old) noexcept {
  if (Signal == SIGSEGV)
    return changeFaultHandler(New, Old);
  struct sigaction Fewer{};
  if (New) {
    Fewer = *New;
    sigdelset(&Fewer.sa_mask, SIGSEGV);
  }
  return NEXT(sigaction)(Signal, New ? &Fewer : nullptr, Old);
}

sighandler_t signal(int Signal, sighandler_t Handler) noexcept {
  return Signal == SIGSEGV ? setFaultHandler(Handler, SA_RESTART) : NEXT(signal)(Signal, Handler);
}

/// This is `signal` in strict ISO C.
sighandler_t __sysv_signal(int Signal, sighandler_t Handler) noexcept {
  return Signal == SIGSEGV ? setFaultHandler(Handler, SA_RESETHAND | SA_NODEFER)
                           : NEXT(__sysv_signal)(Signal, Handler);
}

int sigprocmask(int How, const sigset_t *New, sigset_t *Old) noexcept {
  return maskAllButFaults(NEXT(sigprocmask), How, New, Old);
}

int pthread_sigmask(int How, const sigset_t *New, sigset_t *Old) noexcept {
  return maskAllButFaults(NEXT(pthread_sigmask), How, New, Old);
}

/// This is behind pthread_atfork. Another handler may wait for a thread that is in malloc, so the
/// layer's own has to be registered first, and so run last.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
int __register_atfork(void (*Prepare)(), void (*InParent)(), void (*InChild)(), void *Module) {
  prepareForForks();
  return NEXT(__register_atfork)(Prepare, InParent, InChild, Module);
}

/// A thread that the driver starts is the driver's.
int pthread_create(pthread_t *Thread, const pthread_attr_t *Attributes, void *(*Body)(void *),
                   void *Data) noexcept {
  if (side() != Side::Driver)
    return NEXT(pthread_create)(Thread, Attributes, Body, Data);
  using Start = std::pair<void *(*)(void *), void *>;
  auto *Due = new Start(Body, Data);
  const auto Run = [](void *Given) {
    setSide(Side::Driver);
    const auto [Work, Argument] = *std::unique_ptr<Start>(static_cast<Start *>(Given));
    return Work(Argument);
  };
  const int Status = NEXT(pthread_create)(Thread, Attributes, Run, Due);
  if (Status != 0)
    delete Due;
  return Status;
}

} // extern "C"
#pragma GCC visibility pop
