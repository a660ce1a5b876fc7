#include "launcher/Child.h"
#include "protocol/Messages.h"

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

namespace run::launcher {
namespace {

constexpr char LayerName[] = "libcl-lint-strict.so";

template <typename Result> Result must(Result Returned, const char *What) {
  if (Returned < 0)
    throw systemError(std::string("cannot ") + What);
  return Returned;
}

std::string findLayer() {
  const std::filesystem::path Own = std::filesystem::canonical("/proc/self/exe").parent_path();
  for (const char *Folder : {".", "../lib/cl-lint", "../lib"}) {
    const std::string Path = (Own / Folder / LayerName).lexically_normal();
    const int File = open(Path.c_str(), O_RDONLY | O_CLOEXEC);
    // The lists of libraries cannot quote a separator.
    if (File >= 0)
      return Path.find_first_of(" :") == std::string::npos
                 ? Path
                 : "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(File);
  }
  throw Error(std::string(LayerName) + " is neither in " + Own.string() +
              " nor in ../lib/cl-lint from there");
}

void addTo(const char *Variable, const std::string &Entry, bool GoesFirst) {
  const char *Old = std::getenv(Variable);
  const std::string New = !Old || !*Old ? Entry
                          : GoesFirst   ? Entry + ":" + Old
                                        : Old + (":" + Entry);
  setenv(Variable, New.c_str(), true);
}

/// The system gives the socket a name that no file stands for.
class Mailbox {
public:
  Mailbox()
      : Socket(
            must(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0), "open a socket")) {
    const int On = 1;
    must(setsockopt(Socket, SOL_SOCKET, SO_PASSCRED, &On, sizeof(On)), "set up a socket");
    socklen_t Length = sizeof(Address);
    must(bind(Socket, reinterpret_cast<sockaddr *>(&Address), sizeof(sa_family_t)),
         "bind a socket");
    must(getsockname(Socket, reinterpret_cast<sockaddr *>(&Address), &Length), "name a socket");
  }

  const char *name() const { return Address.sun_path + 1; }
  int descriptor() const { return Socket; }

  /// False if there is no message. Those of other users are dropped, unless root has run the
  /// program.
  bool deliver(const std::function<void(std::string_view)> &Receive) {
    iovec Into{Text.data(), Text.size()};
    alignas(cmsghdr) char Control[CMSG_SPACE(sizeof(ucred))] = {};
    msghdr Header{nullptr, 0, &Into, 1, Control, sizeof(Control), 0};
    const ssize_t Size = recvmsg(Socket, &Header, 0);
    if (Size <= 0)
      return false;
    ucred Sender{};
    std::memcpy(&Sender, CMSG_DATA(reinterpret_cast<cmsghdr *>(Control)), sizeof(Sender));
    if (Sender.uid == getuid() || Sender.uid == 0 || getuid() == 0)
      Receive({Text.data(), static_cast<size_t>(Size)});
    return true;
  }

private:
  int Socket;
  sockaddr_un Address{AF_UNIX, {}};
  std::vector<char> Text = std::vector<char>(protocol::LongestMessage);
};

void prepareEnvironment(const Options &Given, const Mailbox &Messages) {
  const std::string Layer = findLayer();
  addTo("LD_PRELOAD", Layer, true);
  // The last layer is the nearest to the program.
  addTo("OPENCL_LAYERS", Layer, false);
  // AddressSanitizer refuses to start behind another library, which here only calls it.
  addTo("ASAN_OPTIONS", "verify_asan_link_order=0", true);
  setenv(protocol::SocketVariable, Messages.name(), true);
  setenv(protocol::ChecksVariable, std::to_string(Given.Enabled.to_ullong()).c_str(), true);
}

pid_t start(char **Command, const sigset_t &Mask) {
  int Pipe[2];
  must(pipe2(Pipe, O_CLOEXEC), "open a pipe");
  // While it is ignored, no status can be fetched.
  const sighandler_t OnChild = std::signal(SIGCHLD, SIG_DFL);
  const pid_t Child = must(fork(), "start a process");
  if (Child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGCHLD, OnChild);
    sigprocmask(SIG_SETMASK, &Mask, nullptr);
    execvp(Command[0], Command);
    _exit(write(Pipe[1], &errno, sizeof(errno)) < 0 ? 126 : 127);
  }
  close(Pipe[1]);
  if (read(Pipe[0], &errno, sizeof(errno)) > 0)
    throw systemError(std::string("cannot run '") + Command[0] + "'");
  close(Pipe[0]);
  return Child;
}

} // namespace

int runProgram(const Options &Given, const std::function<void(std::string_view)> &Receive) {
  Mailbox Messages;
  prepareEnvironment(Given, Messages);
  // Job control stops and continues both processes by itself.
  sigset_t Caught, Before;
  sigfillset(&Caught);
  for (const int Each : {SIGTSTP, SIGTTIN, SIGTTOU, SIGCONT})
    sigdelset(&Caught, Each);
  sigprocmask(SIG_BLOCK, &Caught, &Before);
  const int Signals = must(signalfd(-1, &Caught, SFD_CLOEXEC | SFD_NONBLOCK), "watch for signals");
  const pid_t Child = start(Given.Command, Before);

  int Status = 0;
  while (waitpid(Child, &Status, WNOHANG) == 0) {
    pollfd Sources[] = {{Messages.descriptor(), POLLIN, 0}, {Signals, POLLIN, 0}};
    poll(Sources, std::size(Sources), -1);
    Messages.deliver(Receive);
    // What the terminal sends has reached the program too.
    for (signalfd_siginfo Sent{}; read(Signals, &Sent, sizeof(Sent)) > 0;)
      if (const pid_t Sender = Sent.ssi_pid;
          Sent.ssi_code <= 0 && Sender != Child && Sender != getpid())
        kill(Child, Sent.ssi_signo);
  }
  // A process that the program has left behind must not keep this one going.
  shutdown(Messages.descriptor(), SHUT_RD);
  while (Messages.deliver(Receive)) {
  }
  return Status;
}

void endLike(int Status) {
  if (WIFEXITED(Status))
    std::exit(WEXITSTATUS(Status));
  const rlimit NoCore{};
  setrlimit(RLIMIT_CORE, &NoCore);
  sigset_t Fatal;
  sigemptyset(&Fatal);
  sigaddset(&Fatal, WTERMSIG(Status));
  std::signal(WTERMSIG(Status), SIG_DFL);
  sigprocmask(SIG_UNBLOCK, &Fatal, nullptr);
  raise(WTERMSIG(Status));
  std::exit(128 + WTERMSIG(Status));
}

} // namespace run::launcher
