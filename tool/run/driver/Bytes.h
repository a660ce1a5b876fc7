// Blocks of memory: their shape, and what fills them when their contents are undefined.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <unistd.h>
#include <utility>

namespace run {

/// Every byte whose value the specification leaves undefined.
constexpr int Poison = 0xA5;

/// How far Pointer lies past Start. If it lies before, the result exceeds the size of any block.
inline size_t offsetFrom(const void *Start, const void *Pointer) {
  return reinterpret_cast<uintptr_t>(Pointer) - reinterpret_cast<uintptr_t>(Start);
}

inline size_t pageSize() { return getpagesize(); }
inline size_t roundUp(size_t Size, size_t Unit) { return (Size + Unit - 1) / Unit * Unit; }

/// The alignment of long16, the widest OpenCL type.
constexpr size_t WidestAlignment = 128;

inline uintptr_t addressOf(const void *Pointer) { return reinterpret_cast<uintptr_t>(Pointer); }

inline std::byte *pointerTo(uintptr_t Address) {
  return reinterpret_cast<std::byte *>(Address); // NOLINT(performance-no-int-to-ptr)
}

/// A range of addresses, or of offsets in a buffer.
struct Span {
  size_t Begin = 0, End = 0;

  bool operator==(const Span &) const = default;
  bool empty() const { return End <= Begin; }
  size_t size() const { return empty() ? 0 : End - Begin; }
  bool contains(size_t At) const { return Begin <= At && At < End; }
  bool covers(Span Other) const {
    return !Other.empty() && Begin <= Other.Begin && Other.End <= End;
  }
  Span common(Span Other) const { return {std::max(Begin, Other.Begin), std::min(End, Other.End)}; }
  bool overlaps(Span Other) const { return !common(Other).empty(); }
  Span shifted(size_t By) const { return {Begin + By, End + By}; }
  Span wholePages() const { return {roundUp(Begin, pageSize()), End / pageSize() * pageSize()}; }

  /// The least span that covers both.
  Span hull(Span Other) const {
    return empty()         ? Other
           : Other.empty() ? *this
                           : Span{std::min(Begin, Other.Begin), std::max(End, Other.End)};
  }
};

inline Span spanOf(const void *Start, size_t Size) {
  return Span{0, Size}.shifted(addressOf(Start));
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

} // namespace run
