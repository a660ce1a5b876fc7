#include "lsp/Background.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cllint::tool {

Background::Background(llvm::function_ref<std::string()> Work) {
  int Ends[2];
  if (pipe2(Ends, O_CLOEXEC) != 0)
    return;
  Child = fork();
  if (Child == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // The standard streams carry the protocol.
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    close(Ends[0]);
    const std::string Bytes = Work();
    llvm::raw_fd_ostream(Ends[1], true) << Bytes;
    _exit(0);
  }
  // Either process may be the first to run.
  if (Child > 0)
    setpgid(Child, Child);
  close(Ends[1]);
  Pipe = Ends[0];
}

Background::~Background() {
  close(Pipe);
  if (Child <= 0)
    return;
  kill(-Child, SIGKILL);
  llvm::sys::RetryAfterSignal(-1, waitpid, Child, nullptr, 0);
}

bool Background::advance() {
  char Block[1 << 16];
  const ssize_t Size = llvm::sys::RetryAfterSignal(-1, read, Pipe, +Block, sizeof(Block));
  Result.append(Block, std::max<ssize_t>(Size, 0));
  return Size > 0;
}

} // namespace cllint::tool
