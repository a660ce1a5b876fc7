// Memory whose use by the program can be allowed and forbidden.
#pragma once

#include "driver/Bytes.h"

#include <cstddef>
#include <mutex>

namespace run::silent {

/// Allows or forbids every access to the pages that hold Size bytes from Start, a page's start.
void setAccessible(std::byte *Start, size_t Size, bool Accessible);

/// One block of memory at two addresses. The program gets the front, which faults until it is
/// granted and again once it is revoked. The layer works through the back, which is always open.
class Pages {
public:
  /// The block is aligned as Model is, and ends as close to a forbidden page as that allows.
  /// Aborts if the system has no memory for it.
  Pages(size_t Size, const void *Model);
  Pages(const Pages &) = delete;
  Pages &operator=(const Pages &) = delete;
  ~Pages();

  std::byte *front() const { return Front + Lead; }
  std::byte *back() const { return Back + Lead; }

  /// Has no effect after revoke(): an unmap may be enqueued before its map has run.
  void grant(bool Writable);

  /// The front's addresses stay reserved, so a stale pointer never comes back to life.
  void revoke();

private:
  std::byte *Front;
  std::byte *Back;
  size_t Length;
  size_t Lead;
  std::mutex Mutex;
  bool Revoked = false;
};

} // namespace run::silent
