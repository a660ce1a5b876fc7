#include "silent/Mapping.h"
#include "silent/Counters.h"
#include "silent/Shared.h"
#include "silent/Storage.h"
#include "silent/SvmBlocks.h"

#include <cstring>
#include <vector>

namespace run::silent {
namespace {

/// Oldest first.
Shared<std::vector<std::shared_ptr<Mapping>>> Open;

std::byte *findLasting(const void *Pointer, bool ForWriting) {
  auto All = Open.lock();
  for (const auto &Candidate : *All)
    if (std::byte *Lasting = Candidate->lasting(Pointer))
      return ForWriting && !Candidate->writable() ? nullptr : Lasting;
  return nullptr;
}

} // namespace

Mapping::Mapping(cl_mem Object, cl_map_flags Flags, void *Mapped, Region Shape)
    : Object(Object), Flags(Flags), Shape(Shape), Device(static_cast<std::byte *>(Mapped)) {
  if (askMemory<cl_mem_flags>(Object, CL_MEM_FLAGS) & CL_MEM_USE_HOST_PTR) {
    Host = hostCounterpart(Device);
    noteSvmMapped(Host);
    return;
  }
  Own.emplace(Shape.extent(), Device);
  Host = Own->front();
}

void Mapping::fetch() {
  if (Flags & CL_MAP_WRITE_INVALIDATE_REGION) {
    Shape.forEachRow([&](size_t Row) { std::memset(contents() + Row, Poison, Shape.RowBytes); });
  } else if (Host != Device) {
    // Equal rows are left alone: USE_HOST_PTR storage may be constant, or in use by another map.
    Shape.forEachRow([&](size_t Row) {
      if (std::memcmp(contents() + Row, Device + Row, Shape.RowBytes) != 0)
        std::memcpy(contents() + Row, Device + Row, Shape.RowBytes);
    });
    Totals.BytesToHost += Shape.bytes();
  }
  if (Own)
    Own->grant(writable());
}

void Mapping::revoke() {
  if (Own)
    Own->revoke();
  else
    noteSvmUnmapped(Host);
}

void Mapping::publish() {
  if (!writable() || Host == Device)
    return;
  Shape.forEachRow(
      [&](size_t Row) { std::memcpy(Device + Row, contents() + Row, Shape.RowBytes); });
  Totals.BytesToDevice += Shape.bytes();
}

std::byte *Mapping::lasting(const void *Pointer) const {
  const size_t Offset = offsetFrom(Host, Pointer);
  return Own && Offset < Shape.extent() ? Own->back() + Offset : nullptr;
}

void addOpenMapping(std::shared_ptr<Mapping> Opened) { Open.lock()->push_back(std::move(Opened)); }

std::shared_ptr<Mapping> takeOpenMapping(cl_mem Object, const void *Pointer) {
  auto All = Open.lock();
  auto It = std::ranges::find_if(*All, [&](const auto &Candidate) {
    return Candidate->object() == Object && Candidate->host() == Pointer;
  });
  if (It == All->end())
    return nullptr;
  auto Taken = std::move(*It);
  All->erase(It);
  return Taken;
}

size_t countOpenMappings() { return Open.lock()->size(); }

void *forDriver(void *Destination) {
  void *Lasting = findLasting(Destination, /*ForWriting=*/true);
  return Lasting ? Lasting : Destination;
}

const void *forDriver(const void *Source) {
  const void *Lasting = findLasting(Source, /*ForWriting=*/false);
  return Lasting ? Lasting : Source;
}

} // namespace run::silent
