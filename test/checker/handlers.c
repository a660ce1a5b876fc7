// The program's own handler of SIGSEGV gets the program's faults, and none of the checker's.
//
// RUN: %compile -o %t
// RUN: %verify %t faulty
// RUN: %silent %t

#define _GNU_SOURCE
#include "Inputs/cases.h"

#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>

static char *Guard, OtherStack[1 << 16];
static volatile int Handled, WasOnOtherStack;
static sigjmp_buf Back;

/// Both forms take a fault of the checker's: a store is legal if an upload follows.
static void store(void) {
  cl_int *Host = newArray(0);
  cl_mem Buffer = newBufferOver(CL_MEM_USE_HOST_PTR, Host);
  const int Before = Handled;
  errno = EDOM;
  // warning: is written outside a map [host-ptr-unmapped-access] x5
  *Host = 1;
  EXPECT(errno, EDOM);
  EXPECT(Handled, Before);
  if (!Faulty)
    upload(Buffer, CL_TRUE, Host);
  increment(&R, Buffer, Ints);
  EXPECT(readInt(&R, Buffer, 0), 2);
  drop(Buffer);
  free(Host);
}

static void mend(int Signal, siginfo_t *Info, void *Context) {
  (void)Signal, (void)Context;
  char Local;
  WasOnOtherStack = (size_t)(&Local - OtherStack) < sizeof(OtherStack);
  Handled += Info->si_addr == Guard;
  mprotect(Guard, 1, PROT_READ | PROT_WRITE);
}

static void leave(int Signal) {
  ++Handled;
  siglongjmp(Back, Signal);
}

static void expectOwnFault(void) {
  Handled = 0;
  mprotect(Guard, 1, PROT_NONE);
  if (!sigsetjmp(Back, true))
    *(volatile char *)Guard = 1;
  EXPECT(Handled, 1);
}

static void withAction(void) {
  const struct sigaction Own = {.sa_sigaction = mend, .sa_flags = SA_SIGINFO};
  EXPECT(sigaction(SIGSEGV, &Own, NULL), 0);
}

static void withSignal(void) { EXPECT(signal(SIGSEGV, leave) == (void *)mend, true); }

static void onOtherStack(void) {
  EXPECT(sigaltstack(&(stack_t){.ss_sp = OtherStack, .ss_size = sizeof(OtherStack)}, NULL), 0);
  struct sigaction Own = {.sa_sigaction = mend, .sa_flags = SA_SIGINFO | SA_ONSTACK}, Old;
  sigfillset(&Own.sa_mask);
  EXPECT(sigaction(SIGSEGV, &Own, &Old), 0);
  EXPECT(Old.sa_handler == leave, true);
}

/// The checker's fault must not use the handler up.
static void onlyOnce(void) {
  const struct sigaction Own = {.sa_sigaction = mend, .sa_flags = SA_SIGINFO | SA_RESETHAND};
  EXPECT(sigaction(SIGSEGV, &Own, NULL), 0);
}

static void allBlocked(void) {
  EXPECT(signal(SIGSEGV, SIG_DFL) == SIG_DFL, true);
  sigset_t All;
  sigfillset(&All);
  EXPECT(pthread_sigmask(SIG_BLOCK, &All, NULL), 0);
  EXPECT(sigprocmask(SIG_SETMASK, &All, NULL), 0);
}

/// The checker reports from the program's stack, which has the classic SIGSTKSZ and a fence below.
static void onSmallStack(void) {
  enum { Fence = 1 << 16, Size = 8192 };
  char *Pages = mmap(NULL, Fence + Size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  EXPECT(mprotect(Pages + Fence, Size, PROT_READ | PROT_WRITE), 0);
  EXPECT(sigaltstack(&(stack_t){.ss_sp = Pages + Fence, .ss_size = Size}, NULL), 0);
  const struct sigaction Own = {.sa_handler = _Exit, .sa_flags = SA_ONSTACK};
  EXPECT(sigaction(SIGSEGV, &Own, NULL), 0);
  cl_mem Buffer = newBuffer(7);
  cl_int *Mapped = mapAll(Buffer, CL_MAP_READ);
  unmap(&R, Buffer, Mapped);
  if (Faulty)
    // warning: read after it was unmapped [use-after-unmap]
    EXPECT(*Mapped, 7);
  drop(Buffer);
  EXPECT(sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL), 0);
}

static _Alignas(4096) cl_int Signalled[Ints];

static void record(int Signal) {
  // warning: is written outside a map [host-ptr-unmapped-access]
  *Signalled = Signal;
}

/// The handler of another signal takes a fault of the checker's, though its mask is full.
static void inOtherHandler(void) {
  cl_mem Buffer = newBufferOver(CL_MEM_USE_HOST_PTR, Signalled);
  struct sigaction Own = {.sa_handler = record};
  sigfillset(&Own.sa_mask);
  EXPECT(sigaction(SIGUSR1, &Own, NULL), 0);
  EXPECT(raise(SIGUSR1), 0);
  if (!Faulty)
    upload(Buffer, CL_TRUE, Signalled);
  EXPECT(readInt(&R, Buffer, 0), SIGUSR1);
  drop(Buffer);
}

/// The end of a transfer must not make its source writable.
static void constantStaysConstant(void) {
  static const _Alignas(4096) cl_int Table[Ints] = {1};
  cl_mem Buffer = newBufferOver(0, NULL);
  upload(Buffer, CL_FALSE, Table);
  EXPECT(readInt(&R, Buffer, 0), 1);
  drop(Buffer);
  signal(SIGSEGV, leave);
  Handled = 0;
  if (!sigsetjmp(Back, true))
    *(volatile cl_int *)Table = 2;
  EXPECT(Handled, 1);
}

static void eachWay(void) {
  Guard = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  void (*const Ways[])(void) = {withAction, withSignal, onOtherStack, onlyOnce, allBlocked};
  for (size_t I = 0; I < sizeof(Ways) / sizeof(*Ways); ++I) {
    Ways[I]();
    store();
    if (Ways[I] == allBlocked)
      break;
    expectOwnFault();
    if (Ways[I] != withSignal)
      EXPECT(WasOnOtherStack, Ways[I] == onOtherStack);
  }
}

/// The driver's compiler sets a handler of its own when it first runs.
static void compileFirst(void) {
  cl_mem Buffer = newBuffer(0);
  increment(&R, Buffer, Ints);
  EXPECT(readInt(&R, Buffer, 0), 1);
  drop(Buffer);
}

CASES(compileFirst, onSmallStack, inOtherHandler, constantStaysConstant, eachWay)
