#include "checker/Probe.h"

#include <bit>
#include <cstring>
#include <unordered_map>

namespace run::checker {
namespace {

/// Only the start of a larger buffer is compared.
constexpr size_t Window = 1 << 20;
constexpr size_t FirstProbes = 4, MostStacks = 1 << 14;

struct LaunchCounts : std::unordered_map<uint64_t, size_t> {};

using Bytes = std::vector<std::byte>;

/// Empty if the read fails or does not end.
Bytes fetch(const Memory &Buffer, cl_command_queue On, cl_uint WaitCount,
            const cl_event *WaitList) {
  auto Copy = std::make_unique<Bytes>(std::min(Buffer.Extent.size(), Window));
  cl_event Done = nullptr;
  if (Driver.clEnqueueReadBuffer(On, static_cast<cl_mem>(Buffer.Handle), CL_FALSE, 0, Copy->size(),
                                 Copy->data(), WaitCount, WaitList, &Done) != CL_SUCCESS)
    return {};
  if (!await(On, Done))
    Driver.clSetEventCallback(
        Done, CL_COMPLETE, [](cl_event, cl_int, void *Late) { delete static_cast<Bytes *>(Late); },
        Copy.release());
  Driver.clReleaseEvent(Done);
  return Copy ? std::move(*Copy) : Bytes();
}

/// It is exact if nearly every word between the first change and the last has changed.
Footprint changes(const Bytes &Before, const Bytes &After) {
  constexpr size_t Word = 4;
  Span Changed;
  size_t Words = 0;
  if (Before != After)
    for (size_t At = 0; At < Before.size(); At += Word)
      if (const Span Each{At, std::min(At + Word, Before.size())};
          std::memcmp(&Before[At], &After[At], Each.size()) != 0) {
        Changed = Changed.hull(Each);
        ++Words;
      }
  return {Changed, Words * Word >= Changed.size() - Changed.size() / 16};
}

} // namespace

bool isTimeToProbe(const std::string &KernelName) {
  LaunchCounts &All = the<LaunchCounts>();
  if (All.size() >= MostStacks)
    All.clear();
  const size_t Count = ++All[Call::current().where().hash() + std::hash<std::string>()(KernelName)];
  return Count <= FirstProbes || std::has_single_bit(Count);
}

Probe::Probe(MemoryUse &Watched) : Watched(Watched), UsesBegun(Watched.Of->Shared->Begun) {}

bool Probe::isWorthwhile(const MemoryUse &Candidate, const std::vector<MemoryUse> &All) {
  const Memory &Buffer = *Candidate.Of;
  const Contents &Shared = *Buffer.Shared;
  const auto MayInterfere = [&](const Use &Old) {
    return !Old.HasEnded && !Old.By->isFinished() && !Candidate.How.By->follows(*Old.By) &&
           (Old.As == Use::Argument || !Old.Writes.Bytes.empty());
  };
  const auto IsAlias = [&](const MemoryUse &Other) {
    return Other.Of != Candidate.Of && Other.Of->Shared == Buffer.Shared &&
           Other.Of->Extent.overlaps(Buffer.Extent);
  };
  const size_t OwnUses =
      std::ranges::count(All, Buffer.Shared, [](const MemoryUse &Each) { return Each.Of->Shared; });
  return Buffer.IsBuffer && Shared.InFlight == OwnUses &&
         !(Buffer.Flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY)) &&
         ((Buffer.Flags & CL_MEM_READ_ONLY) || Shared.Host || !Shared.Mappings.empty() ||
          isConcurrent()) &&
         std::ranges::none_of(Shared.Uses, MayInterfere) && std::ranges::none_of(All, IsAlias);
}

void Probe::before(const Request &Launch) {
  Before = fetch(*Watched.Of, Launch.On, Launch.WaitCount, Launch.WaitList);
}

void Probe::after(const Request &Launch) {
  const Bytes After = Before.empty() ? Bytes() : fetch(*Watched.Of, Launch.On, 0, nullptr);
  const Locked Lock;
  // Another thread may have used the buffer meanwhile.
  if (After.empty() || Watched.Of->Shared->Begun != UsesBegun)
    return;
  if (Watched.Of->Extent.size() > Window)
    reportGap("what kernels write beyond the first MiB of a buffer");
  Watched.How.Writes = changes(Before, After);
  Watched.How.Writes.Bytes = Watched.How.Writes.Bytes.shifted(Watched.Of->Extent.Begin);
}

} // namespace run::checker
