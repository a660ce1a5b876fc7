// A mapped region. The program gets a copy on pages of its own, which can be closed for good while
// the driver goes on using its memory.
#pragma once

#include "checker/Memory.h"

namespace run::checker {

/// Pages that end with a region, and one more behind them. They need no lock.
class View {
public:
  View() = default;
  /// A copy of the region at Device, aligned as that is. It is empty if there is no room.
  View(const std::byte *Device, const Region &Shape);
  View(View &&Other) noexcept : Own(std::exchange(Other.Own, {})), Start(Other.Start) {}
  ~View();

protected:
  Span Own;
  std::byte *Start = nullptr;
};

/// It needs the lock, unless noted.
class Mapping final : private View, public Watch, public std::enable_shared_from_this<Mapping> {
public:
  enum Stage { Enqueued, Open, Unmapped, Released };

  /// With an empty view, the program gets the driver's own pointer, and is not watched.
  Mapping(View Copy, const Memory &Of, Footprint Mapped, cl_map_flags Flags, std::byte *Device,
          Region Shape, CommandRef By);
  ~Mapping() override;

  bool isWritable() const { return Flags != CL_MAP_READ; }
  bool isCopy() const { return !Own.empty(); }
  std::byte *host() const { return isCopy() ? Start : Device; }

  /// The program knows that the map is complete.
  void open();
  /// Gives the driver what the program wrote. It needs no lock.
  void publish() const;
  /// Closes the pages, and keeps them for a while so that a stale pointer faults.
  static void retire(const std::shared_ptr<Mapping> &Old, Stage Why);
  void reportStore(const Access &Made) const;

  void *Object;
  /// All of the object, and the bytes that are mapped.
  Span Part;
  Footprint Mapped;
  cl_map_flags Flags;
  std::byte *Device;
  CommandRef By;
  /// How many maps it stands for. A driver may return one pointer again and again.
  size_t Count = 1;

private:
  class Fence;

  void touched(const Access &Made) override;
  void checkSlack() const;

  Region Shape;
  Stage Now = Enqueued;
  bool WasStoredTo = false;
  std::optional<Stack> Ended;
  std::unique_ptr<Watch> Behind;
  std::optional<Loan> DriversOwn;
};

} // namespace run::checker
