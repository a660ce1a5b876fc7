#include "process/Report.h"
#include "driver/Bytes.h"
#include "process/Threads.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <dlfcn.h>
#include <filesystem>
#include <link.h>
#include <set>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>
#include <unordered_map>

namespace run::process {
namespace {

using protocol::Message;
using std::to_string;

/// A recursive program has no end of call stacks.
constexpr size_t MostKeys = 1 << 14;

sockaddr_un Launcher{AF_UNIX, {}};
socklen_t LauncherLength = 0;
CheckSet Enabled;

/// A count that is sent exactly while it is small, and then whenever it has grown by an eighth. So
/// little is lost if the process is killed.
struct Tally {
  size_t Sent = 0, Unsent = 0;

  bool isDue() const { return Unsent > Sent / 8; }
  std::string take() {
    Sent += Unsent;
    return to_string(std::exchange(Unsent, 0));
  }
};

struct Tallies {
  Tally Calls;
  std::unordered_map<uint64_t, Tally> Findings;
  std::set<std::string> Gaps;
  /// What could not be sent, for want of a descriptor.
  std::deque<std::string> Backlog;
};

/// No descriptor is kept, since the program may close it, or use its number for something else.
void sendBacklog() {
  std::deque<std::string> &Backlog = the<Tallies>().Backlog;
  if (Backlog.empty())
    return;
  const int ProgramsError = errno;
  if (const int Socket = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0); Socket >= 0) {
    for (const std::string &Text : std::exchange(Backlog, {}))
      TEMP_FAILURE_RETRY(sendto(Socket, Text.data(), Text.size(), MSG_NOSIGNAL,
                                reinterpret_cast<const sockaddr *>(&Launcher), LauncherLength));
    close(Socket);
  }
  errno = ProgramsError;
}

/// It may run on a signal's small stack, where realpath has no room.
std::string pathOf(const link_map &Module) {
  std::error_code Ignored;
  return *Module.l_name ? std::filesystem::absolute(Module.l_name, Ignored)
                        : std::filesystem::read_symlink("/proc/self/exe", Ignored);
}

void addFrames(const Stack &Where, std::vector<std::string> &Fields) {
  Fields.push_back(to_string(Where.frames().size()));
  for (const uintptr_t Address : Where.frames()) {
    // Unlike dladdr, this takes no lock.
    dl_find_object Found{};
    const link_map *Module =
        _dl_find_object(pointerTo(Address), &Found) ? nullptr : Found.dlfo_link_map;
    Fields.push_back(Module ? pathOf(*Module) : "");
    Fields.push_back(to_string(Address - (Module ? Module->l_addr : 0)));
  }
}

} // namespace

bool findLauncher() {
  const char *Name = std::getenv(protocol::SocketVariable);
  const char *Checks = std::getenv(protocol::ChecksVariable);
  if (!Name || !Checks || std::strlen(Name) >= sizeof(Launcher.sun_path) - 1)
    return false;
  std::memcpy(Launcher.sun_path + 1, Name, std::strlen(Name) + 1);
  LauncherLength = offsetof(sockaddr_un, sun_path) + 1 + std::strlen(Name);
  Enabled = std::strtoull(Checks, nullptr, 10);
  return true;
}

bool isEnabled(Check Which) { return Enabled[static_cast<size_t>(Which)]; }

void tell(Message Kind, const std::vector<std::string> &Fields) {
  std::string Text = to_string(static_cast<int>(Kind)) + '\0';
  for (const std::string &Each : Fields)
    Text.append(Each.c_str(), Each.size() + 1);
  if (the<Tallies>().Backlog.size() < MostKeys)
    the<Tallies>().Backlog.push_back(std::move(Text));
  sendBacklog();
}

void report(const Finding &Found, size_t Times) {
  if (!isEnabled(Found.By))
    return;
  auto &Known = the<Tallies>().Findings;
  if (Known.size() >= MostKeys) {
    flushCounts();
    Known.clear();
  }
  const uint64_t Key =
      Found.Remarks[0].Where.hash() + 2 * static_cast<int>(Found.By) + Found.IsMinor;
  const auto [Entry, IsNew] = Known.try_emplace(Key);
  Tally &Count = Entry->second;
  Count.Unsent += Times - IsNew;
  if (IsNew) {
    std::vector<std::string> Fields{
        to_string(Key), to_string(static_cast<int>(Found.By)), to_string(Found.IsMinor),
        Found.IsPortability ? "portability" : "", to_string(Found.Remarks.size())};
    for (const Remark &Each : Found.Remarks) {
      Fields.push_back(Each.Text);
      addFrames(Each.Where, Fields);
    }
    tell(Message::Finding, Fields);
  }
  if (Count.isDue())
    tell(Message::Again, {to_string(Key), Count.take()});
}

void reportGap(const std::string &Text) {
  if (the<Tallies>().Gaps.insert(Text).second)
    tell(Message::Gap, {Text});
}

void countCall() {
  sendBacklog();
  Tally &Calls = the<Tallies>().Calls;
  ++Calls.Unsent;
  if (Calls.isDue())
    tell(Message::Calls, {Calls.take()});
}

bool hasCountedCalls() { return the<Tallies>().Calls.Sent; }

void flushCounts() {
  sendBacklog();
  Tallies &All = the<Tallies>();
  if (All.Calls.Unsent)
    tell(Message::Calls, {All.Calls.take()});
  for (auto &[Key, Count] : All.Findings)
    if (Count.Unsent)
      tell(Message::Again, {to_string(Key), Count.take()});
}

} // namespace run::process
