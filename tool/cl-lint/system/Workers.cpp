#include "system/Workers.h"

#include "common/Errors.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/thread.h"
#include <atomic>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <malloc.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cllint::tool {
namespace {

constexpr int OutOfMemory = 99;
/// Clang and the frontend recurse over expressions, and generated code has very long ones.
constexpr unsigned StackBytes = 256U << 20;
constexpr unsigned HeapMiB = 256;
constexpr int LargestOnHeap = 16 << 20;

struct Child {
  size_t Index;
  pid_t Process;
  int Pipe;
  std::string Bytes = {};
};

/// The cores that each running task may use, in memory that all the processes share.
std::atomic<unsigned> &coresForTask() {
  static std::atomic<unsigned> Private;
  static void *const Shared =
      mmap(nullptr, sizeof Private, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  static auto *const Cores = Shared == MAP_FAILED ? &Private : new (Shared) std::atomic<unsigned>;
  return *Cores;
}

/// In a task: its pipe, and the copies of it that are running.
int ResultPipe = -1;
unsigned Copies = 0;

/// The copies of a task write to one pipe, and take turns by a lock that ends with the process.
bool lockResultPipe(int Command) {
  struct flock Whole = {};
  Whole.l_type = F_WRLCK;
  return fcntl(ResultPipe, Command, &Whole) == 0;
}

void limitMemory(unsigned MiB) {
  // The cap is on top of what the parent had mapped, and of the stack.
  uint64_t Pages = 0;
  std::ifstream("/proc/self/statm") >> Pages;
  const rlim_t Most = Pages * getpagesize() + (rlim_t{MiB} << 20);
  const rlimit Cap{Most, Most};
  setrlimit(RLIMIT_AS, &Cap);
  std::set_new_handler([] { _exit(OutOfMemory); });
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { _exit(OutOfMemory); });
}

/// Page faults are a tenth of a worker's time. With one heap, grown ahead and in huge pages where
/// the system has them, there are few.
void prepareHeap(unsigned LimitMiB) {
  const int Ahead = static_cast<int>(LimitMiB ? std::min(HeapMiB, LimitMiB / 16) : HeapMiB) << 20;
  mallopt(M_MMAP_THRESHOLD, LargestOnHeap);
  mallopt(M_TRIM_THRESHOLD, 2 * Ahead);
  mallopt(M_TOP_PAD, Ahead);
  char *const Start = static_cast<char *>(sbrk(0));
  ::operator delete(::operator new(LargestOnHeap / 2));
  madvise(Start, static_cast<char *>(sbrk(0)) - Start, MADV_HUGEPAGE);
}

[[noreturn]] void work(int Pipe, const WorkLimits &Limits, llvm::function_ref<std::string()> Task) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit NoCore{0, 0};
  setrlimit(RLIMIT_CORE, &NoCore);
  alarm(Limits.Seconds);
  ResultPipe = Pipe;
  llvm::thread(std::optional(StackBytes), [&] {
    if (Limits.MemoryMiB)
      limitMemory(Limits.MemoryMiB);
    prepareHeap(Limits.MemoryMiB);
    const std::string Bytes = Task();
    alarm(0);
    lockResultPipe(F_SETLKW);
    llvm::raw_fd_ostream(Pipe, true) << Bytes;
    endTask();
  }).join();
  _exit(1);
}

int statusOf(pid_t Process) {
  int Status = 0;
  while (waitpid(Process, &Status, 0) < 0 && errno == EINTR) {
  }
  return Status;
}

void awaitCopy() {
  --Copies;
  // A copy that is killed may have written a part of its bytes, which no others can follow.
  if (WTERMSIG(statusOf(-1)) == SIGKILL)
    _exit(1);
}

llvm::Expected<std::string> reap(Child &Ended, const WorkLimits &Limits) {
  close(Ended.Pipe);
  const int Status = statusOf(Ended.Process);
  if (WIFEXITED(Status) && WEXITSTATUS(Status) == 0)
    return std::move(Ended.Bytes);
  if (WIFEXITED(Status) && WEXITSTATUS(Status) == OutOfMemory)
    return failure("it needs more than " + llvm::Twine(Limits.MemoryMiB) +
                   " MiB; raise --memory-limit");
  if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGALRM)
    return failure("it takes more than " + llvm::Twine(Limits.Seconds) + " s; raise --timeout");
  const std::string How = WIFSIGNALED(Status)
                              ? strsignal(WTERMSIG(Status))
                              : "exit status " + std::to_string(WEXITSTATUS(Status));
  return failure("the analysis crashed (" + How + ")");
}

} // namespace

bool branchTask(const WorkLimits &Limits) {
  alarm(0);
  while (Copies && (Copies >= coresForTask() || !lockResultPipe(F_GETLK)))
    awaitCopy();
  const pid_t Copy = fork();
  Copies = Copy == 0 ? 0 : Copies + (Copy > 0);
  if (Copy == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    alarm(Limits.Seconds);
  }
  return Copy == 0;
}

void endTask() {
  while (Copies)
    awaitCopy();
  _exit(0);
}

void runTasks(size_t Count, const WorkLimits &Limits, llvm::function_ref<std::string(size_t)> Task,
              llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done) {
  // A parent that ignores SIGCHLD would leave no status to wait for.
  std::signal(SIGCHLD, SIG_DFL);
  std::vector<Child> Running;
  for (size_t Next = 0; Next < Count || !Running.empty();) {
    coresForTask() = std::max<size_t>(1, Limits.Processes / (Running.size() + Count - Next));
    if (Next < Count && Running.size() < Limits.Processes) {
      const size_t Index = Next++;
      int Ends[2] = {-1, -1};
      const pid_t Process = pipe(Ends) ? -1 : fork();
      if (Process == 0)
        work(Ends[1], Limits, [&] { return Task(Index); });
      if (Process < 0) {
        Done(Index, failure(llvm::Twine("cannot start a process: ") + strerror(errno)));
        close(Ends[0]);
      } else {
        Running.push_back({Index, Process, Ends[0]});
      }
      close(Ends[1]);
      continue;
    }
    std::vector<pollfd> Pipes;
    Pipes.reserve(Running.size());
    for (const Child &Each : Running)
      Pipes.push_back({Each.Pipe, POLLIN, 0});
    poll(Pipes.data(), Pipes.size(), -1);
    for (auto [Each, Polled] : llvm::zip_equal(Running, Pipes)) {
      char Chunk[1 << 16];
      const ssize_t Size = Polled.revents ? read(Each.Pipe, Chunk, sizeof(Chunk)) : -1;
      if (Size > 0) {
        Each.Bytes.append(Chunk, Size);
      } else if (Size == 0) {
        Done(Each.Index, reap(Each, Limits));
        Each.Process = 0;
      }
    }
    llvm::erase_if(Running, [](const Child &Each) { return !Each.Process; });
  }
}

} // namespace cllint::tool
