#include "silent/Pages.h"

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <sys/mman.h>
#include <unistd.h>

namespace run::silent {
namespace {

void require(bool Succeeded) {
  if (Succeeded)
    return;
  std::perror("strict: cannot set up protected pages");
  std::abort();
}

/// Reserves addresses that fault: anywhere, or in place of what is at Start.
std::byte *forbid(std::byte *Start, size_t Length) {
  const int Flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (Start ? MAP_FIXED : 0);
  void *Reserved = mmap(Start, Length, PROT_NONE, Flags, -1, 0);
  require(Reserved != MAP_FAILED);
  return static_cast<std::byte *>(Reserved);
}

/// Maps File between two forbidden pages.
std::byte *mapFenced(int File, size_t Length, int Protection) {
  std::byte *Start = forbid(nullptr, Length + 2 * pageSize()) + pageSize();
  require(mmap(Start, Length, Protection, MAP_SHARED | MAP_FIXED, File, 0) != MAP_FAILED);
  return Start;
}

} // namespace

void setAccessible(std::byte *Start, size_t Size, bool Accessible) {
  require(mprotect(Start, Size, Accessible ? PROT_READ | PROT_WRITE : PROT_NONE) == 0);
}

Pages::Pages(size_t Size, const void *Model) {
  const size_t Skew = reinterpret_cast<uintptr_t>(Model) % WidestAlignment;
  const size_t Used = roundUp(Skew + Size, WidestAlignment);
  Length = roundUp(Used, pageSize());
  Lead = Length - Used + Skew;

  const int File = memfd_create("cl-lint-strict", MFD_CLOEXEC);
  require(File >= 0 && ftruncate(File, Length) == 0);
  Front = mapFenced(File, Length, PROT_NONE);
  Back = mapFenced(File, Length, PROT_READ | PROT_WRITE);
  close(File);
}

Pages::~Pages() {
  revoke();
  munmap(Back - pageSize(), Length + 2 * pageSize());
}

void Pages::grant(bool Writable) {
  const std::lock_guard Lock(Mutex);
  if (!Revoked)
    require(mprotect(Front, Length, PROT_READ | (Writable ? PROT_WRITE : 0)) == 0);
}

void Pages::revoke() {
  const std::lock_guard Lock(Mutex);
  if (!Revoked)
    forbid(Front, Length);
  Revoked = true;
}

} // namespace run::silent
