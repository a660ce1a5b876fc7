// The start and the end of a process that cl-lint-run has loaded the layer into.
#include "checker/Hooks.h"
#include "process/Report.h"
#include "process/Threads.h"

#include <cstdlib>
#include <dlfcn.h>

using namespace run;
using namespace run::process;

static void finish(int Status, void *) {
  Dl_info Loader{};
  if (void *Library = dlopen("libOpenCL.so.1", RTLD_LAZY | RTLD_NOLOAD))
    dladdr(dlsym(Library, "clGetPlatformIDs"), &Loader);
  if (Locked::isHeld())
    return;
  const Locked Lock;
  if (hasCountedCalls())
    checker::reportLeftovers(Status != 0);
  else if (Loader.dli_fname)
    tell(protocol::Message::Bypassed, {Loader.dli_fname});
  flushCounts();
}

/// A handler that is registered this early runs after the destructors of the program and of its
/// libraries, and so sees what they release.
[[gnu::constructor]] static void start() {
  if (!findLauncher())
    return;
  tell(protocol::Message::Loaded);
  startChecking();
  on_exit(finish, nullptr);
}
