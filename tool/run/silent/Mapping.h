// The program's view of a mapped region, which is kept apart from the driver's.
#pragma once

#include "driver/Bytes.h"
#include "driver/Driver.h"
#include "silent/Pages.h"

#include <memory>
#include <optional>

namespace run::silent {

class Mapping {
public:
  /// Device is what the driver's own map returned.
  Mapping(cl_mem Object, cl_map_flags Flags, void *Device, Region Shape);

  cl_mem object() const { return Object; }
  std::byte *host() const { return Host; }
  std::byte *device() const { return Device; }
  bool writable() const { return Flags != CL_MAP_READ; }

  /// When the map runs: gives the host the region's contents, and access to them.
  void fetch();
  /// When the unmap is enqueued: ends the host's access.
  void revoke();
  /// When the unmap runs: gives the device what the host wrote.
  void publish();

  /// The address of Pointer's byte that outlasts revoke(); null if these pages do not hold it.
  std::byte *lasting(const void *Pointer) const;

private:
  std::byte *contents() const { return Own ? Own->back() : Host; }

  cl_mem Object;
  cl_map_flags Flags;
  Region Shape;
  std::byte *Device;
  std::byte *Host;
  /// Empty for a USE_HOST_PTR object, which maps to the program's storage.
  std::optional<Pages> Own;
};

void addOpenMapping(std::shared_ptr<Mapping> Opened);
/// Removes and returns the oldest open mapping of Object at Pointer; null if there is none.
std::shared_ptr<Mapping> takeOpenMapping(cl_mem Object, const void *Pointer);
size_t countOpenMappings();

/// The address to give the driver for the host side of a transfer. A transfer may legally use a
/// mapping whose unmap is enqueued behind it, and so run after the program's access has ended.
void *forDriver(void *Destination);
const void *forDriver(const void *Source);

} // namespace run::silent
