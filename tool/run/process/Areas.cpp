#include "process/Areas.h"

#include <cerrno>
#include <dlfcn.h>
#include <map>
#include <sys/uio.h>
#include <unistd.h>

namespace run::process {

/// Highest first, so that lower_bound finds the area around an address. A child keeps its parent's.
static auto &areas() {
  static auto &All = *new std::map<uintptr_t, Area, std::greater<>>;
  return All;
}

void addArea(Area New) { areas().insert_or_assign(New.Bytes.Begin, New); }

void removeArea(uintptr_t Start) { areas().erase(Start); }

std::optional<Area> areaAround(uintptr_t Address) {
  const auto It = areas().lower_bound(Address);
  if (It == areas().end() || !It->second.Bytes.contains(Address))
    return std::nullopt;
  return It->second;
}

Span pagesOf(Span Bytes) {
  if (const std::optional<Area> Around = areaAround(Bytes.Begin))
    return Span{Bytes.Begin == Around->Bytes.Begin ? Around->Pages.Begin : Bytes.Begin,
                Bytes.End >= Around->Bytes.End ? Around->Pages.End : Bytes.End}
        .wholePages();
  dl_find_object Module{};
  const bool IsStatic = _dl_find_object(pointerTo(Bytes.Begin), &Module) == 0 &&
                        Bytes.End <= addressOf(Module.dlfo_map_end);
  return IsStatic ? Bytes.wholePages() : Span{};
}

bool peek(Span Bytes, void *Into) {
  const iovec To{Into, Bytes.size()}, From{pointerTo(Bytes.Begin), Bytes.size()};
  const int ProgramsError = errno;
  const ssize_t Copied = process_vm_readv(getpid(), &To, 1, &From, 1, 0);
  errno = ProgramsError;
  return Copied == static_cast<ssize_t>(Bytes.size());
}

} // namespace run::process
