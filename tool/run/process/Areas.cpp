#include "process/Areas.h"

#include <cerrno>
#include <cstring>
#include <dlfcn.h>
#include <link.h>
#include <map>
#include <span>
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

static bool isWritableStatic(Span Bytes) {
  dl_find_object Module{};
  if (_dl_find_object(pointerTo(Bytes.Begin), &Module) != 0)
    return false;
  const auto *Header = static_cast<const ElfW(Ehdr) *>(Module.dlfo_map_start);
  if (std::memcmp(Header->e_ident, ELFMAG, SELFMAG) != 0)
    return false;
  bool IsWritable = false;
  for (const ElfW(Phdr) &Each : std::span(
           reinterpret_cast<const ElfW(Phdr) *>(pointerTo(addressOf(Header) + Header->e_phoff)),
           Header->e_phnum)) {
    const Span Segment = Span{0, Each.p_memsz}.shifted(Module.dlfo_link_map->l_addr + Each.p_vaddr);
    if (Each.p_type == PT_GNU_RELRO && Segment.overlaps(Bytes))
      return false;
    IsWritable |= Each.p_type == PT_LOAD && (Each.p_flags & PF_W) && Segment.covers(Bytes);
  }
  return IsWritable;
}

Span pagesOf(Span Bytes) {
  if (const std::optional<Area> Around = areaAround(Bytes.Begin))
    return Span{Bytes.Begin == Around->Bytes.Begin ? Around->Pages.Begin : Bytes.Begin,
                Bytes.End >= Around->Bytes.End ? Around->Pages.End : Bytes.End}
        .wholePages();
  return isWritableStatic(Bytes) ? Bytes.wholePages() : Span{};
}

bool peek(Span Bytes, void *Into) {
  const iovec To{Into, Bytes.size()}, From{pointerTo(Bytes.Begin), Bytes.size()};
  const int ProgramsError = errno;
  const ssize_t Copied = process_vm_readv(getpid(), &To, 1, &From, 1, 0);
  errno = ProgramsError;
  return Copied == static_cast<ssize_t>(Bytes.size());
}

} // namespace run::process
