// The bit fields of the API. Flags are known by value, so a project's own copy of the headers
// serves as well as the system's.
#pragma once

#include "api/Api.h"
#include <string>

namespace cllint::api {

/// The known bits of a set of flags.
struct Bits {
  uint64_t Ones = 0, Zeros = 0;

  bool has(uint64_t All) const { return (Ones & All) == All; }
  bool hasAny(uint64_t Of) const { return Ones & Of; }
  bool lacks(uint64_t All) const { return (Zeros & All) == All; }
  /// Of the bits in `Among`, just `Wanted` is set.
  bool is(uint64_t Wanted, uint64_t Among) const { return has(Wanted) && lacks(Among & ~Wanted); }
};

namespace mem {
inline constexpr uint64_t ReadWrite = 1 << 0;
inline constexpr uint64_t WriteOnly = 1 << 1;
inline constexpr uint64_t ReadOnly = 1 << 2;
inline constexpr uint64_t UseHostPtr = 1 << 3;
inline constexpr uint64_t AllocHostPtr = 1 << 4;
inline constexpr uint64_t CopyHostPtr = 1 << 5;
inline constexpr uint64_t HostWriteOnly = 1 << 7;
inline constexpr uint64_t HostReadOnly = 1 << 8;
inline constexpr uint64_t HostNoAccess = 1 << 9;
inline constexpr uint64_t SvmFineGrain = 1 << 10;
inline constexpr uint64_t SvmAtomics = 1 << 11;
inline constexpr uint64_t KernelReadAndWrite = 1 << 12;

inline constexpr uint64_t KernelAccess = ReadWrite | WriteOnly | ReadOnly;
inline constexpr uint64_t HostPtr = UseHostPtr | AllocHostPtr | CopyHostPtr;
inline constexpr uint64_t HostAccess = HostWriteOnly | HostReadOnly | HostNoAccess;
/// Bits that only extensions define. They can change what the others mean.
inline constexpr uint64_t Vendor = ~(2 * KernelReadAndWrite - 1) | 1 << 6;

/// True for the names in a property list that import memory from another API.
constexpr bool isExternalHandle(int64_t Name) {
  return (Name >= 0x2060 && Name <= 0x2067) || Name == 0x2069 || Name == 0x2070;
}
} // namespace mem

namespace map {
inline constexpr uint64_t Read = 1 << 0;
inline constexpr uint64_t Write = 1 << 1;
inline constexpr uint64_t Invalidate = 1 << 2;
} // namespace map

namespace migration {
inline constexpr uint64_t ToHost = 1 << 0;
inline constexpr uint64_t DiscardsContents = 1 << 1;
} // namespace migration

namespace queue {
inline constexpr uint64_t OutOfOrder = 1 << 0;
inline constexpr uint64_t Profiling = 1 << 1;
inline constexpr uint64_t OnDevice = 1 << 2;
inline constexpr uint64_t OnDeviceDefault = 1 << 3;
/// CL_QUEUE_PROPERTIES and CL_QUEUE_SIZE, the names in a property list.
inline constexpr int64_t PropertyName = 0x1093, SizeName = 0x1094;
} // namespace queue

/// CL_DEVICE_TYPE_DEFAULT, of which a platform has one.
inline constexpr int64_t DefaultDevice = 1 << 0;

enum class Family : uint8_t { None, Memory, Map, Queue, Migration };

/// The bit field that a parameter takes.
Family familyOf(Role Of);
/// The bit field that a named constant belongs to.
Family familyOf(llvm::StringRef Constant);
/// The bit of a named constant, or 0.
uint64_t valueOf(llvm::StringRef Constant);
/// "cl_mem_flags" for `Memory`.
llvm::StringRef typeName(Family Of);
/// The names of the bits, such as "CL_MAP_READ | CL_MAP_WRITE".
std::string spell(Family Of, uint64_t Bits);

} // namespace cllint::api
