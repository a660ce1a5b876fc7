// Blocks of memory: their shape, and what fills them when their contents are undefined.
#ifndef CL_LINT_STRICT_BYTES_H
#define CL_LINT_STRICT_BYTES_H

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace strict {

/// Every byte whose value the specification leaves undefined.
constexpr int Poison = 0xA5;

/// How far Pointer lies past Start. If it lies before, the result exceeds the size of any block.
inline size_t offsetFrom(const void *Start, const void *Pointer) {
  return reinterpret_cast<uintptr_t>(Pointer) - reinterpret_cast<uintptr_t>(Start);
}

/// The bytes of a mapped region. A buffer's region is a single row.
struct Region {
  size_t RowBytes;
  size_t Rows = 1;
  size_t RowPitch = 0;
  size_t Slices = 1;
  size_t SlicePitch = 0;

  /// The size without the gaps between rows.
  size_t bytes() const { return RowBytes * Rows * Slices; }

  /// The size that the host may address, which includes the gap after the last row.
  size_t extent() const { return std::max({RowBytes, RowPitch * Rows, SlicePitch * Slices}); }

  /// Calls Visit with the offset of each row.
  template <typename Visitor> void forEachRow(Visitor Visit) const {
    for (size_t Slice = 0; Slice < Slices; ++Slice)
      for (size_t Row = 0; Row < Rows; ++Row)
        Visit(Slice * SlicePitch + Row * RowPitch);
  }
};

} // namespace strict

#endif
