#pragma once

#include "checker/Timeline.h"

namespace run::checker {

/// Host memory that the device works on too. It is open while a command that uses it is unfinished,
/// and lives at least that long. It needs the lock.
class SharedMemory : public Watch, public std::enable_shared_from_this<SharedMemory> {
public:
  using Watch::Watch;

  void occupy(const CommandRef &By) {
    std::erase_if(Users, [&](const CommandRef &Each) { return Each->Lane == By->Lane; });
    Users.push_back(By);
    if (Open)
      return;
    Open.emplace(bytes());
    afterwards([Self = shared_from_this()] {
      // Without sight of the commands, it has to stay open.
      if (!Self->user() && !isBlind())
        Self->Open.reset();
      return !Self->user();
    });
  }

  /// An unfinished command that uses it, or null.
  const Command *user() {
    std::erase_if(Users, [](const CommandRef &Each) { return Each->isFinished(); });
    return Users.empty() ? nullptr : Users.back().get();
  }

private:
  std::vector<CommandRef> Users;
  std::optional<Loan> Open;
};

/// The watches of one class that lie on Bytes.
template <typename T> std::vector<T *> allOn(Span Bytes) {
  std::vector<T *> Found;
  for (Watch *Each : watchesOn(Bytes))
    if (auto *Wanted = dynamic_cast<T *>(Each); Wanted && Each->bytes().overlaps(Bytes))
      Found.push_back(Wanted);
  return Found;
}

} // namespace run::checker
