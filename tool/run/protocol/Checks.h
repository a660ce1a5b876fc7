// The checks that a run can report. They have the names and categories of cl-lint's.
#pragma once

#include <array>
#include <bitset>
#include <string_view>

namespace run {

enum class Check {
  BlockingCallback,
  ContextMismatch,
  DoubleRelease,
  DoubleUnmap,
  FailedCall,
  HandleType,
  HostAccessFlags,
  HostPtrFlags,
  HostPtrLifetime,
  HostPtrOverlap,
  HostPtrUnmappedAccess,
  ImageDescription,
  InfoQuery,
  InvalidFlags,
  KernelAccessFlags,
  KernelArgUnset,
  KernelArgValue,
  KernelName,
  KernelSignature,
  Leak,
  MapAccessMode,
  MapBounds,
  MissingUnmap,
  OverlappingMap,
  Profiling,
  ProgramNotBuilt,
  ProgramSource,
  PropertyList,
  QueueOrdering,
  RedundantTransfer,
  RepeatedCopyHostPtr,
  StaleKernelArg,
  SubBuffer,
  SvmFreeInUse,
  SvmUnmappedAccess,
  TransferRegion,
  TransferSize,
  UnfinishedTransfer,
  UninitializedBuffer,
  UnmapPointerMismatch,
  UseAfterRelease,
  UseAfterUnmap,
  UseWhileMapped,
  WaitList,
  WorkSize,
};

struct CheckName {
  std::string_view Name;
  std::string_view Category = "correctness";
};

/// In the order of the enumerators.
inline constexpr auto CheckNames = std::to_array<CheckName>({
    {"opencl-blocking-callback"},
    {"opencl-context-mismatch"},
    {"opencl-double-release"},
    {"opencl-double-unmap"},
    {"opencl-failed-call"},
    {"opencl-handle-type"},
    {"opencl-host-access-flags"},
    {"opencl-host-ptr-flags"},
    {"opencl-host-ptr-lifetime"},
    {"opencl-host-ptr-overlap"},
    {"opencl-host-ptr-unmapped-access"},
    {"opencl-image-description"},
    {"opencl-info-query"},
    {"opencl-invalid-flags"},
    {"opencl-kernel-access-flags"},
    {"opencl-kernel-arg-unset"},
    {"opencl-kernel-arg-value"},
    {"opencl-kernel-name"},
    {"opencl-kernel-signature"},
    {"opencl-leak", "resource"},
    {"opencl-map-access-mode"},
    {"opencl-map-bounds"},
    {"opencl-missing-unmap", "resource"},
    {"opencl-overlapping-map"},
    {"opencl-profiling"},
    {"opencl-program-not-built"},
    {"opencl-program-source"},
    {"opencl-property-list"},
    {"opencl-queue-ordering"},
    {"opencl-redundant-transfer", "performance"},
    {"opencl-repeated-copy-host-ptr", "performance"},
    {"opencl-stale-kernel-arg"},
    {"opencl-sub-buffer"},
    {"opencl-svm-free-in-use"},
    {"opencl-svm-unmapped-access"},
    {"opencl-transfer-region"},
    {"opencl-transfer-size"},
    {"opencl-unfinished-transfer"},
    {"opencl-uninitialized-buffer"},
    {"opencl-unmap-pointer-mismatch"},
    {"opencl-use-after-release"},
    {"opencl-use-after-unmap"},
    {"opencl-use-while-mapped"},
    {"opencl-wait-list"},
    {"opencl-work-size"},
});
static_assert(CheckNames.size() == static_cast<size_t>(Check::WorkSize) + 1);

constexpr const CheckName &nameOf(Check Which) { return CheckNames[static_cast<size_t>(Which)]; }

using CheckSet = std::bitset<CheckNames.size()>;

} // namespace run
