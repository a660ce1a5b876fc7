// What OpenCL calls do. The model changes the state, and raises events for the checks to look at.
#pragma once

#include "engine/Reporter.h"
#include "engine/model/State.h"

namespace cllint::engine {

class Model : public State {
public:
  Model(Machine &M, Memory &Host, Reporter &Report);

  // Model.cpp
  /// Interprets an `Api` instruction. Gives nothing if the path ends here: a program that goes on
  /// working after a failed call has only that failure to blame.
  std::optional<Value> call(const ir::Instruction &Code, llvm::ArrayRef<Value> Arguments,
                            SiteId Where);
  /// The paths on which the call may still turn out to have failed. The caller narrows them.
  Guard &untested(CallId Id) { return Calls[Id].Untested; }
  CallId calls() const { return Calls.size(); }
  /// True if accesses through the pointer have to be passed to `access`.
  bool watches(Value Address) const;
  void access(const HostAccess &Access);
  /// Raises the events that need all of a root's paths.
  void finish();

  // Objects.cpp
  /// Gives a memory object from outside the flags that all those in its field have.
  void learnFlags(Value Handle, Bits Flags);

  // Losses.cpp
  /// Looks for suspects that nothing holds any more. `InUse` tells those in an outer register.
  void sweep(llvm::function_ref<SiteId()> Where, bool AtExit, llvm::function_ref<bool(Sym)> InUse);
  /// A root returns; what it has not lost is its caller's now.
  void handOver();
  /// The process ends, with whatever it still has.
  void exit(SiteId Where);

  using State::Loops;

private:
  // Model.cpp
  Value perform(const Call &C);
  void touchArguments(const Call &C);
  void storeThrough(const Call &C, api::Role Pointer, Value New, ir::Type Ty, int64_t Offset = 0);
  void escape(Sym Id, Escape How);
  void set(Sym Owner, Fact Which, int64_t Number, int64_t Index = 0);
  /// Makes a fact unknown where it is set at all.
  void blur(Sym Owner, Fact Which);

  // Objects.cpp
  Object &addObject(const Call &C, api::ObjectKind Kind, llvm::StringRef Noun);
  Value create(const Call &C);
  void createList(const Call &C);
  void describeMemory(const Call &C, Object &New);
  void count(const Call &C, int Change);
  void query(const Call &C);
  void setArgument(const Call &C);
  void forgetArguments(Sym Kernel);

  // Commands.cpp
  void enqueue(const Call &C);
  void wait(const Call &C);
  void complete(CallId Command);
  void forEachHandle(Value List, Value Length, api::ObjectKind Kind,
                     llvm::function_ref<void(Object *)> Each);
  void launch(const Call &C);

  // Contents.cpp
  void transfer(const Call &C);
  void deviceAccess(const DeviceAccess &Access);
  void forgetContents(const Object &O);
  void mirror(const Call &C, const Object &Buffer, api::Role HostSide, Value Earlier);
  Value extent(const Call &C);
  Value packed(Value Triple);
  bool isOwnStorage(const Call &C, api::Role HostSide) const;

  // Mappings.cpp
  Value map(const Call &C);
  Unmap resolveUnmap(const Call &C) const;
  void resolveMapped(Unmap &U, Value Pointer) const;
  void resolveOwnStorage(Unmap &U, Value Pointer) const;
  bool areDistinct(const Object &A, const Object &B) const;
  void unmap(const Call &C);
  void close(const Mapping &Region, Value Status, CallId By);

  // Losses.cpp
  Obligation *obligation(Sym Id);
  Guard owed(const Obligation &O);
  void settle(Obligation &O, Guard When);
  void lose(Obligation &O, LossRecord How);
  void reportLoss(const Obligation &O, Loss Event);
  void findHome(const Obligation &O, Loss &Event) const;

  /// Host memory and a range of a buffer that hold the same bytes, if no counter has moved.
  struct Mirror {
    Value Address, Offset, Size, Queue;
    uint64_t Writes, ForeignWrites, Launches;
    unsigned Uses;
    SiteId At;
    bool FromDevice, ByCreation;
  };
  struct TransferTally {
    CallId First = 0;
    bool FirstNeeded = false, LaterNeeded = false, BackToBack = false;
    std::optional<NeedlessTransfer> Event;
  };

  Reporter &Report;
  /// The status of the call that failed.
  Value Error;
  llvm::DenseMap<SiteId, llvm::SmallVector<Object *, 2>> LatestMade;
  std::vector<Mirror> Mirrors;
  std::map<SiteId, TransferTally> Transfers;
  llvm::DenseSet<Sym> SharedWithDevice;
  llvm::SmallVector<Sym, 2> Queues;
  uint64_t Launches = 0;
};

} // namespace cllint::engine
