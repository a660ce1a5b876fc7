// The bytes that a launch touches: a kernel's formulas, held against the launch's sizes and
// arguments. Where those are not constants, they are tried on `Samples`.
#pragma once

#include "opencl/Entities.h"
#include "symbolic/Machine.h"

namespace cllint::opencl {

/// One launch that shows an access outside a buffer.
struct Overrun {
  /// The work-item, and the launch's size in each dimension that decides the access.
  llvm::SmallVector<int64_t, 3> Item, GlobalSize;
  /// The first byte that it touches, and those that the buffer has.
  int64_t Offset = 0, Room = 0;
  /// The numbers are one choice for values that are not known.
  bool IsExample = false;
  /// The program rounds the global size up, and the access is one for each work-item.
  bool IsRounded = false;
};

class Footprints {
public:
  explicit Footprints(Machine &M) : M(M) {}

  /// Finds an access outside so many bytes that happens whatever the unknown values are.
  std::optional<Overrun> findOverrun(const Launch &Run, const kernels::Access &Made,
                                     Value Room) const;

  /// True if all that the launches do through those parameters is known, and they may keep to
  /// different bytes.
  bool mayBeApart(const Launch &One, const kernels::Parameter &Mine, const Launch &Other,
                  const kernels::Parameter &Theirs) const;

private:
  Machine &M;
};

} // namespace cllint::opencl
