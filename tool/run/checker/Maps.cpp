// Map and unmap.
#include "checker/Hooks.h"
#include "checker/Mapping.h"
#include "checker/Storage.h"
#include "checker/Submission.h"

namespace run::checker {
namespace {

/// A program that never unmaps would fill the memory with copies.
constexpr size_t MostCopies = 32;

void checkOverlap(const Contents &Shared, Footprint Mapped, cl_map_flags Flags, const Command &By) {
  for (const std::shared_ptr<Mapping> &Open : Shared.Mappings)
    if (Open->By->startsBefore(By) && Open->Mapped.meets(Mapped) &&
        (Open->isWritable() || Flags != CL_MAP_READ))
      return explain(fault(Check::OverlappingMap, "this map overlaps one that is still open, and "
                                                  "one of them is for writing; unmap that first")
                         .note(Open->By->Where, "mapped here"));
}

void *open(View Copy, Memory &Object, Footprint Mapped, cl_map_flags Flags, std::byte *Device,
           Region Shape, const CommandRef &By) {
  const auto New = makeLocked<Mapping>(std::move(Copy), Object, Mapped, Flags, Device, Shape, By);
  for (const std::shared_ptr<Mapping> &Old : Object.Shared->Mappings)
    if (Old->host() == New->host() && Old->Object == New->Object && Old->Flags == Flags &&
        Old->Mapped.Bytes == Mapped.Bytes) {
      ++Old->Count;
      return Device;
    }
  Object.Shared->Mappings.push_back(New);
  if (Object.Shared->Host)
    Object.Shared->Host->update();
  afterwards([New] {
    if (New->By->isFinished())
      New->open();
    return New->By->isFinished();
  });
  return New->host();
}

void *map(const Request &Asked, cl_mem Handle, cl_map_flags Flags, std::optional<Span> Range,
          cl_int *Status, const std::function<void *(cl_event *)> &Map,
          const std::function<Region()> &ShapeOf) {
  Submission Own(Asked);
  const std::shared_ptr<Memory> Object =
      Own.uses(Handle, Flags == CL_MAP_READ ? Use::MapToRead : Use::MapToWrite, Range);
  bool GetsCopy = false;
  if (const Locked Lock; Object) {
    if (!Own.command()->IsHeld)
      checkOverlap(*Object->Shared, Object->part(Range), Flags, *Own.command());
    // A map of CL_MEM_USE_HOST_PTR has to return the program's own memory.
    if (!(Object->Flags & CL_MEM_USE_HOST_PTR) && !isBlind()) {
      GetsCopy = Object->Shared->Mappings.size() < MostCopies;
      if (!GetsCopy)
        reportGap("accesses to the mappings of an object beyond " + std::to_string(MostCopies) +
                  " open ones");
      else if (!Asked.Blocking)
        Own.hurry();
    }
  }
  std::byte *Device = nullptr;
  *Status = Own.run([&](cl_event *Event) {
    Device = static_cast<std::byte *>(Map(Event));
    return *Status;
  });
  if (*Status != CL_SUCCESS || !Object)
    return Device;
  const Region Shape = ShapeOf();
  View Copy = GetsCopy && Own.hasEnded() ? View(Device, Shape) : View();
  const Locked Lock;
  return open(std::move(Copy), *Object, Object->part(Range), Flags, Device, Shape, Own.command());
}

void *mapBuffer(cl_command_queue On, cl_mem Buffer, cl_bool Blocking, cl_map_flags Flags,
                size_t Offset, size_t Size, cl_uint WaitCount, const cl_event *WaitList,
                cl_event *EventOut, cl_int *Status) {
  return map(
      {On, Blocking, WaitCount, WaitList, EventOut}, Buffer, Flags, Span{Offset, Offset + Size},
      Status,
      [&](cl_event *Event) {
        return Driver.clEnqueueMapBuffer(On, Buffer, Blocking, Flags, Offset, Size, WaitCount,
                                         WaitList, Event, Status);
      },
      [&] { return Region{Size}; });
}

void *mapImage(cl_command_queue On, cl_mem Image, cl_bool Blocking, cl_map_flags Flags,
               const size_t *Origin, const size_t *Box, size_t *RowPitch, size_t *SlicePitch,
               cl_uint WaitCount, const cl_event *WaitList, cl_event *EventOut, cl_int *Status) {
  return map(
      {On, Blocking, WaitCount, WaitList, EventOut}, Image, Flags, {}, Status,
      [&](cl_event *Event) {
        return Driver.clEnqueueMapImage(On, Image, Blocking, Flags, Origin, Box, RowPitch,
                                        SlicePitch, WaitCount, WaitList, Event, Status);
      },
      [&] { return mappedShape(Image, Box, RowPitch, SlicePitch); });
}

/// The oldest open mapping of the object at Pointer. Reports it if there is none.
std::shared_ptr<Mapping> findMapping(const Memory &Object, const void *Pointer) {
  const Mapping *Other = nullptr;
  for (const std::shared_ptr<Mapping> &Open : Object.Shared->Mappings) {
    if (Open->Object == Object.Handle && Open->host() == Pointer)
      return Open;
    if (Open->Object == Object.Handle)
      Other = Open.get();
  }
  if (Object.LastUnmap && Object.LastUnmap->second == Pointer) {
    explain(
        fault(Check::DoubleUnmap, "this pointer is unmapped a second time; unmap once for each map")
            .note(Object.LastUnmap->first, "unmapped here"));
  } else {
    Finding Wrong =
        fault(Check::UnmapPointerMismatch, "no open map of this memory object has returned this "
                                           "pointer; pass exactly what its map returned");
    explain(Other ? Wrong.note(Other->By->Where, "mapped here") : Wrong);
  }
  return nullptr;
}

void close(Memory &Object, const std::shared_ptr<Mapping> &Open, bool IsPublished) {
  Object.LastUnmap = {Call::current().where(), Open->host()};
  if (--Open->Count)
    return;
  std::erase(Object.Shared->Mappings, Open);
  if (Object.Shared->Host)
    Object.Shared->Host->update();
  if (IsPublished)
    Mapping::retire(Open, Mapping::Unmapped);
}

cl_int unmap(cl_command_queue On, cl_mem Handle, void *Pointer, cl_uint WaitCount,
             const cl_event *WaitList, cl_event *EventOut) {
  Submission Own({On, CL_FALSE, WaitCount, WaitList, EventOut});
  std::shared_ptr<Memory> Object;
  std::shared_ptr<Mapping> Open;
  std::shared_ptr<Loan> Readable;
  bool IsLater = false;
  {
    const Locked Lock;
    Object = find<Memory>(Handle);
    Open = Object && !Object->isDead() ? findMapping(*Object, Pointer) : nullptr;
    if (Open) {
      Own.uses(Object, Use::Unmap, Open->isWritable() ? Open->Mapped : Footprint());
      // The host, or a command, may go on writing until the unmap runs.
      IsLater = Open->isCopy() && (Own.command()->IsHeld || isOnLoan(Open->bytes()));
      if (Open->isCopy() && (IsLater || Open->isWritable()))
        Readable = makeLocked<Loan>(Open->bytes());
    }
  }
  void *Target = Open ? Open->Device : Pointer;
  const cl_int Status = Own.run([&](cl_event *Event) {
    if (!IsLater) {
      if (Open)
        Open->publish();
      return Driver.clEnqueueUnmapMemObject(On, Handle, Target, WaitCount, WaitList, Event);
    }
    cl_event Published = nullptr;
    cl_int Outcome =
        enqueueStep(On, WaitCount, WaitList, &Published, [Open, Readable] { Open->publish(); });
    if (Outcome != CL_SUCCESS)
      return Outcome;
    Outcome = Driver.clEnqueueUnmapMemObject(On, Handle, Target, 1, &Published, Event);
    Driver.clReleaseEvent(Published);
    return Outcome;
  });
  if (const Locked Lock; Open && Status == CL_SUCCESS)
    close(*Object, Open, !IsLater);
  return Status;
}

} // namespace

void hookMaps(Dispatch &Table) {
  Table.clEnqueueMapBuffer = mapBuffer;
  Table.clEnqueueMapImage = mapImage;
  Table.clEnqueueUnmapMemObject = unmap;
}

} // namespace run::checker
