// Turns a deadlock of the main thread into a message and status 1.
#ifndef CL_LINT_TEST_WATCHDOG_H
#define CL_LINT_TEST_WATCHDOG_H

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

// A deadlock outlasts any limit, so it gets a short one. The fixed form allows for a busy machine.
#ifdef FAULT
enum { PatienceInSeconds = 2 };
#else
enum { PatienceInSeconds = 100 };
#endif

static inline void giveUp(int Signal) {
  (void)Signal;
  static const char Message[] = "the wait has not returned\n";
  const ssize_t Written = write(STDERR_FILENO, Message, sizeof(Message) - 1);
  (void)Written;
  _Exit(1);
}

static inline void startWatchdog(void) {
  signal(SIGALRM, giveUp);
  alarm(PatienceInSeconds);
}

static inline void stopWatchdog(void) { alarm(0); }

#endif
