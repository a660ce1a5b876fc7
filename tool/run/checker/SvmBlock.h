#pragma once

#include "checker/SharedMemory.h"

namespace run::checker {

/// A block from clSVMAlloc. If it is coarse-grain, the host may use it only while it is mapped. It
/// needs the lock.
class SvmBlock final : public SharedMemory {
public:
  /// The current call has allocated it, with room to the end of its last page if it is padded.
  SvmBlock(Span Bytes, bool IsCoarse, bool IsPadded);
  ~SvmBlock() override;

  /// Null if Pointer lies in no block.
  static std::shared_ptr<SvmBlock> around(const void *Pointer);
  /// A kernel may reach any block, through pointers that are stored in its arguments.
  static void openAll(const CommandRef &Launch);

  void useInKernel(const CommandRef &Launch);
  /// Notes a command that is given its address.
  void use(const CommandRef &By);
  /// The first bytes of a region that is mapped for reading, if there is one. They must not change.
  std::vector<std::byte> sample() const;
  void compare(const std::vector<std::byte> &Before) const;
  void map(Span Region, bool IsWritable, const CommandRef &By);
  void unmap(const void *Pointer);
  /// Reports what should have ended before the current call frees it. If it frees it through a
  /// command, that is By.
  void checkFree(const Command *By);
  void stopGuarding();

private:
  struct Open {
    Span Region;
    bool IsWritable;
    CommandRef By;
  };

  void touched(const Access &Made) override;
  void update();

  Stack Created;
  bool IsCoarse, IsFreed = false;
  std::vector<Open> Mappings;
  std::optional<Stack> LastUnmap;
  /// The last in each lane of the commands that name it.
  std::vector<CommandRef> Named;
};

} // namespace run::checker
