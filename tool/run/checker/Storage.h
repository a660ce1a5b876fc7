#pragma once

#include "checker/Memory.h"
#include "checker/SharedMemory.h"

namespace run::checker {

/// The host memory of a CL_MEM_USE_HOST_PTR object. The device may work on a copy of it, and only a
/// map, or a transfer between the two, brings them into step. It needs the lock.
class Storage final : public SharedMemory {
public:
  /// The current call has made Of over it.
  Storage(const Memory &Of, Span Bytes);

  /// The command is about to use the object.
  void expect(const CommandRef &By);
  /// It has been enqueued.
  void used(const Memory &Object, const Use &How, Span Host);
  /// The object has other mappings now.
  void update();
  /// The program has released the object.
  void released();
  /// The driver has deleted the object, so its memory is free to go.
  void deleted() { IsOwned = false; }

private:
  void touched(const Access &Made) override;
  void freed(const Stack &Where) override;
  void checkOverlap();
  Finding freedEarly(const Stack &Where, const char *When) const;

  struct Store {
    Span Bytes;
    Stack Where;
  };

  /// Null once the program has released the object.
  const Contents *Shared;
  Stack Created;
  uint64_t MadeAfter = lastSerial(), LastUser = 0;
  /// Its size is known, and the driver may still use it.
  bool IsOwned;
  bool IsGuarded, WasWritten = false;
  /// What a command has changed since the two were in step.
  Span Stale;
  CommandRef ChangedBy;
  /// A store that the device has not been given.
  std::optional<Store> Unsent;
  std::optional<Stack> FreedAt;
};

} // namespace run::checker
