#include "checker/Submission.h"
#include "checker/HostMemory.h"
#include "checker/Storage.h"

#include <chrono>
#include <set>
#include <span>
#include <thread>

namespace run::checker {
namespace {

using namespace std::chrono_literals;

constexpr auto Patience = 5s;

/// The call stacks whose commands the layer has waited for in vain.
struct Hopeless : std::set<uint64_t> {};

void reportUnwatched() {
  reportGap("the memory of commands that wait for a user event, come from a callback or take long");
}

void checkHostAccess(const Memory &Object, Use::Role As) {
  const bool Reads = As == Use::Download || As == Use::MapToRead;
  const bool Writes = As == Use::Upload || As == Use::MapToWrite;
  if ((Reads && (Object.Flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY))) ||
      (Writes && (Object.Flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY))))
    explain(
        fault(Check::HostAccessFlags, callName() + (Reads ? " reads" : " writes") +
                                          " a memory object whose flags forbid that to the host")
            .note(Object.Created, "created here"));
}

} // namespace

bool await(cl_command_queue On, cl_event Done) {
  if (const Locked Lock; the<Hopeless>().contains(Call::current().where().hash()))
    return false;
  Driver.clFlush(On);
  const auto Start = std::chrono::steady_clock::now();
  for (auto Waited = 0ns; Waited < Patience; Waited = std::chrono::steady_clock::now() - Start) {
    const auto Status = ask<cl_int>(Driver.clGetEventInfo, Done, CL_EVENT_COMMAND_EXECUTION_STATUS);
    if (Status <= CL_COMPLETE)
      return Status == CL_COMPLETE;
    if (Waited < 200us)
      std::this_thread::yield();
    else
      std::this_thread::sleep_for(Waited / 16);
  }
  const Locked Lock;
  the<Hopeless>().insert(Call::current().where().hash());
  reportUnwatched();
  return false;
}

Submission::Submission(const Request &Asked, Ordering How) : Asked(Asked) {
  if (Asked.Blocking)
    Call::current().noteBlocking();
  Call::current().where();
  const Locked Lock;
  Target = find<Queue>(Asked.On);
  if (!Target && Asked.On)
    loseSight("has a queue from an extension");
  std::vector<CommandRef> After;
  readWaitList(After);
  Own = Target ? Target->add(After, How) : unplacedCommand();
}

Submission::~Submission() {
  const Locked Lock;
  for (const MemoryUse &Each : Uses)
    --Each.Of->Shared->InFlight;
}

void Submission::readWaitList(std::vector<CommandRef> &After) {
  if ((Asked.WaitCount == 0) != (Asked.WaitList == nullptr)) {
    explain(fault(Check::WaitList,
                  callName() +
                      (Asked.WaitList
                           ? " is given a wait list with a count of 0; pass NULL, or its length"
                           : " is given a count of events, but no list; pass 0, or the list")));
    return;
  }
  for (cl_event Each : std::span(Asked.WaitList, Asked.WaitCount)) {
    if (checkHandle(Kind::Event, Each) != CL_SUCCESS)
      Refusal = CL_INVALID_EVENT_WAIT_LIST;
    if (const std::shared_ptr<Event> Known = find<Event>(Each)) {
      checkContext(*Known);
      After.push_back(Known->Signals);
      if (const auto Other = find<Queue>(Known->On);
          Other && Other != Target && Other->References && !Known->Signals->isFinished())
        Upstream.push_back(Known->On);
    }
  }
}

void Submission::checkContext(const Object &Used) {
  if (Target && Used.References && Used.Context != Target->Context)
    explain(fault(Check::ContextMismatch,
                  "the " + Used.noun() + " and the queue of " + callName() +
                      " belong to different contexts; create them in the same one")
                .note(Used.Created, "the " + Used.noun() + " is created here")
                .note(Target->Created, "the queue is created here"));
}

std::shared_ptr<Memory> Submission::uses(cl_mem Handle, Use::Role As, std::optional<Span> Range) {
  const Locked Lock;
  std::shared_ptr<Memory> Object = find<Memory>(Handle);
  if (!Object || Object->isDead())
    return nullptr;
  if (Range && Object->IsBuffer &&
      (Range->End > Object->Extent.size() || Range->End < Range->Begin))
    explain(fault(Check::TransferSize, callName() + " reaches byte " + std::to_string(Range->End) +
                                           " of a buffer of " + bytes(Object->Extent.size()))
                .note(Object->Created, "created here"));
  checkHostAccess(*Object, As);
  uses(Object, As, Object->part(Range));
  return Object;
}

void Submission::uses(const std::shared_ptr<Memory> &Object, Use::Role As, Footprint Part) {
  const Locked Lock;
  checkContext(*Object);
  ++Object->Shared->Begun;
  ++Object->Shared->InFlight;
  const bool Writes = As == Use::Upload || As == Use::Target || As == Use::Unmap;
  const bool Reads = !Writes && As != Use::MapToWrite && As != Use::Migration;
  Uses.push_back({Object, {Own, As, Reads ? Part : Footprint(), Writes ? Part : Footprint()}});
  if (Object->Shared->Host)
    Object->Shared->Host->expect(Own);
}

void Submission::usesHost(Span Bytes, bool Writes, bool IsExact) {
  if (!Bytes.Begin || Bytes.empty())
    return;
  const Locked Lock;
  checkHostSize(Bytes);
  if (IsExact)
    touch({Bytes, Writes, Own->Where, Own.get()});
  else
    forgetTransfers(Bytes);
  bool IsShared = false, IsCovered = false;
  for (SharedMemory *Each : allOn<SharedMemory>(Bytes)) {
    Each->occupy(Own);
    IsShared = true;
    IsCovered |= Each->bytes().covers(Bytes);
  }
  const bool IsWatched = !Asked.Blocking && !IsShared && IsExact && !isOnLoan(Bytes) &&
                         isEnabled(Check::UnfinishedTransfer) && hurry();
  Host.push_back({Bytes, Writes, IsWatched, IsCovered ? nullptr : makeLocked<Loan>(Bytes)});
}

bool Submission::hurry() {
  const Locked Lock;
  IsHurried = !Own->IsHeld && Call::current().caller() == Side::Program &&
              !the<Hopeless>().contains(Own->Where.hash());
  if (!IsHurried && !isBlind())
    reportUnwatched();
  return IsHurried;
}

cl_int Submission::enqueue(const Enqueuer &Enqueue) {
  if (Refusal != CL_SUCCESS)
    return Refusal;
  const bool Waits = IsHurried && !Asked.Blocking;
  cl_event Spare = nullptr, *Done = Asked.EventOut || !Waits ? Asked.EventOut : &Spare;
  const cl_int Status = Enqueue(Done);
  if (Status != CL_SUCCESS)
    return Status;
  if (Asked.EventOut)
    create<Event>(*Asked.EventOut, Target ? Target->Context : nullptr, Own, Asked.On);
  if (Waits)
    for (cl_command_queue Each : Upstream)
      Driver.clFlush(Each);
  HasEnded = Asked.Blocking || (Waits && await(Asked.On, *Done));
  if (Spare)
    Driver.clReleaseEvent(Spare);
  return Status;
}

void Submission::commit() {
  const Locked Lock;
  for (MemoryUse &Each : Uses)
    Each.How.HasEnded = HasEnded;
  noteUses(Uses, Host.empty() ? Span() : Host.front().Bytes);
  // Before the pages close, so that they need not open again at once.
  if (Asked.Blocking)
    learn(*Own);
  for (HostSide &Each : Host) {
    if (!HasEnded && Each.Open)
      afterwards([By = Own, Open = Each.Open] { return By->isFinished(); });
    Each.Open.reset();
    if (HasEnded && Each.IsWatched)
      watchTransfer(Own, Each.Bytes, Each.Writes);
  }
}

} // namespace run::checker
