// What OpenCL calls do. The model changes the state, and raises events for the checks to look at.
#pragma once

#include "engine/Reporter.h"
#include "engine/model/State.h"
#include "engine/model/Statuses.h"
#include "ir/Agreement.h"
#include "ir/Habits.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace cllint::engine {

/// Where a callback was set, and its user data if that is a constant.
struct Registration {
  Site Where;
  std::optional<int64_t> UserData;
};

class Model : public State {
public:
  Model(Machine &M, Memory &Host, Strings &Texts, const kernels::Catalog &Catalog,
        const ir::Usage &Uses, Reporter &Report);

  // Model.cpp
  /// Interprets an `Api` instruction. Gives nothing if the path ends here: a program that goes on
  /// working after a failed call has only that failure to blame.
  std::optional<Value> call(const ir::Instruction &Code, llvm::ArrayRef<Value> Arguments,
                            SiteId Where);
  /// The paths on which the call may still turn out to have failed. The caller narrows them.
  Guard &untested(CallId Id) { return Calls[Id].Untested; }
  void ignore(CallId Failure) { Calls[Failure].Ignored = true; }
  CallId calls() const { return Calls.size(); }
  /// Raises the events that need all of a root's paths.
  void finish(llvm::ArrayRef<ir::FixedArgument> Fixed = {});

  // HostMemory.cpp
  /// True if accesses through the pointer, and its end, have to be passed on to the model.
  bool watches(Value Address) const;
  void access(const HostAccess &Access);
  void endStorage(const HostEnd &End);

  // Commands.cpp
  /// Code that is not followed has run, and may have called OpenCL.
  void disturb();

  // Fields.cpp
  /// Gives an object from outside what all those in its field agree on.
  void learn(Value Handle, ir::TextId Field, const ir::Agreed &Facts);
  /// Looks for buffers that the root has replaced behind a kernel's back.
  void judgeReplacements(llvm::ArrayRef<ir::FixedArgument> Fixed);
  /// By field, where the root first stored a new object in it.
  llvm::DenseMap<ir::TextId, SiteId> Replaced;

  // Mappings.cpp
  /// Code that is not followed uses the pointer, but is known to leave the unmap to its caller.
  bool lendMapping(Value Pointer);

  // Losses.cpp
  /// Looks for suspects that nothing holds any more. `InUse` tells those in an outer register.
  void sweep(llvm::function_ref<SiteId()> Where, bool AtExit, llvm::function_ref<bool(Sym)> InUse);
  /// A root returns; what it has not lost is its caller's now.
  void handOver(Value Result);
  /// The process ends, with whatever it still has.
  void exit(SiteId Where);

  using State::Callback;
  using State::Loops;
  using State::Passed;
  Statuses Status;
  std::vector<KernelUse> KernelUses;
  /// By the site of each unmap, transfer and launch.
  std::map<SiteId, Depth> Depths;
  /// Counts the kernel arguments that were set for the first time.
  uint64_t NewArguments = 0;
  /// The functions that were registered as callbacks which must not block, and where.
  std::map<uint32_t, Registration> Callbacks;

private:
  // Model.cpp
  Value perform(const Call &C);
  void touchArguments(const Call &C);
  void touch(const Call &C, const ir::Argument &Given, Value Pointer, HostAccess::Kind How,
             Value Size);
  Value versionOf(const Call &C);
  void storeThrough(const Call &C, api::Role Pointer, Value New, ir::Type Ty, int64_t Offset = 0);
  void escape(Sym Id, Escape How);
  void set(Sym Owner, Fact Which, int64_t Number, int64_t Index = 0);
  /// Clears the facts at every index.
  void erase(Sym Owner, std::initializer_list<Fact> Facts);
  /// Makes a fact unknown where it is set at all.
  void blur(Sym Owner, Fact Which);

  // Depths.cpp
  void measureDepth(const Call &C);
  /// True if any object or mapping that the value may be passes the test.
  bool mayBe(Value Given, llvm::function_ref<bool(Sym)> Test) const;
  void explainLoss(const Call &C, api::Role Lost, Depth &Into) const;

  // Objects.cpp
  Object &addObject(const Call &C, api::ObjectKind Kind, llvm::StringRef Noun);
  Value create(const Call &C);
  void createList(const Call &C);
  void describeMemory(const Call &C, Object &New);
  void describeQueue(const Call &C, Object &New);

  // References.cpp
  void retain(const Call &C);
  void count(const Call &C, Object &O, int Change);
  void balance(const Call &C, Object &O, int Change);
  void query(const Call &C);
  void lend(const Call &C, Value Handle, api::ObjectKind Kind);

  // Programs.cpp
  void extendRecipe(const Call &C, Object &Of);
  void describeProgram(const Call &C, Object &New);
  void build(const Call &C);
  void finishBuild(const Call &C, Object &Program);
  Value sourceEntry(const Call &C, int64_t Index) const;
  /// 0 for a string that ends in a zero.
  Value sourceLength(const Call &C, int64_t Index) const;
  kernels::Text source(const Call &C);
  void describeKernel(const Call &C, Object &New);

  // Kernels.cpp
  void setArgument(const Call &C);
  void forgetArguments(Sym Kernel, std::optional<int64_t> Only = std::nullopt);
  bool hasWorkItems(const Call &C) const;
  bool mayLeaveUnread(const Object &Kernel, int64_t Index) const;
  void launch(const Call &C);

  // Commands.cpp
  bool mayBeOneQueue(const Object &A, const Object &B) const;
  Command &addCommand(const Call &C);
  void addUserEvent(const Call &C, Object &Event);
  const Command *beginCommand(const Call &C);
  void endCommand(const Call &C);
  void use(const Call &C, Use U, Sym Base = 0);
  llvm::BitVector awaited(const Call &C);
  void wait(const Call &C);
  void complete(const llvm::BitVector &Done);
  void complete(const Command &Last);
  void drain(const Object *Queue);

  // HostMemory.cpp
  void readBack(const HostAccess &Access);
  void excuseChanges(Object &Copy);
  void touchCopies(const HostAccess &Access);

  // Svm.cpp
  void share(Object &Svm);
  Value allocateSvm(const Call &C);
  Object *adoptSvm(Value Pointer);
  bool mayReachKernel(Sym Svm) const;
  void freeSvm(const Call &C);
  void mapSvm(const Call &C);
  void unmapSvm(const Call &C);
  void forgetSvmMappings();

  // Contents.cpp
  void transfer(const Call &C);
  void deviceAccess(const DeviceAccess &Access);
  void forgetContents(const Object &O);
  void mirror(const Call &C, const Object &Buffer, api::Role HostSide, Value Earlier);
  Value extent(const Call &C);
  bool isOwnStorage(const Call &C, api::Role HostSide) const;

  // Garbage.cpp
  /// The objects whose undefined contents have gone into something.
  using Origins = llvm::SmallSetVector<Sym, 2>;
  Origins garbageIn(const Object &Memory);
  /// `To` is an object or host storage; 0 if it is not known.
  void spread(const Origins &From, Sym To);
  void spreadByTransfer(const Call &C);
  void observe(const Origins &Seen);
  void observe(Sym Carrier);
  void observeSurvivors();

  // Mappings.cpp
  Mapping &open(const Call &C, Object *Buffer, Value Offset);
  Value map(const Call &C);
  bool isWithinReach(Sym Id) const;
  void touchUnseen(Mapping &Region);
  void escapeMapping(Mapping &Region, Escape How);
  void forgetMapping(Mapping &Region);
  void forgetMappings(const Object &Of, bool EvenPrivate = true);
  Unmap resolveUnmap(const Call &C) const;
  void resolveMapped(Unmap &U, Value Pointer) const;
  void resolveOwnStorage(Unmap &U, Value Pointer) const;
  void unmap(const Call &C);
  void close(const Mapping &Region, Value Status, CallId By);

  // Losses.cpp
  Obligation *obligation(Sym Id);
  Guard owed(const Obligation &O);
  Guard unheld(const Obligation &O);
  void settle(Obligation &O, Guard When);
  void lose(Obligation &O, LossRecord How);
  void reportLoss(const Obligation &O, Loss Event);
  void findHome(const Obligation &O, Loss &Event) const;

  /// Host memory and a range of a buffer that hold the same bytes, if no counter has moved.
  struct Mirror {
    Value Address, Offset, Size, Queue;
    uint64_t Writes, ForeignWrites, Launches;
    unsigned Uses;
    /// The transfer that made them equal, and the last that did so again.
    SiteId At, Latest;
    bool FromDevice, ByCreation;
  };
  struct TransferTally {
    CallId First = 0;
    bool FirstNeeded = false, LaterNeeded = false, Repeats = false, BackToBack = false;
    std::optional<NeedlessTransfer> Event;
  };

  const kernels::Catalog &Catalog;
  Reporter &Report;
  /// The paths on which the running call is made.
  Guard CallCondition = Always;
  llvm::DenseMap<SiteId, llvm::SmallVector<Object *, 2>> LatestMade;
  std::vector<Mirror> Mirrors;
  std::map<SiteId, TransferTally> Transfers;
  llvm::DenseSet<Sym> SharedWithDevice;
  /// The storage that a call has read, or been told to keep.
  llvm::DenseSet<Sym> ShownToOpenCL;
  llvm::DenseMap<Sym, Origins> Garbage;
  /// The origins that someone has seen the effect of.
  llvm::DenseSet<Sym> Observed;
  /// By queue: all its commands with those that they wait for, and those that the next one follows.
  struct QueueOrder {
    llvm::BitVector All, Floor;
  };
  llvm::MapVector<const Object *, QueueOrder> Queues;
  llvm::DenseMap<Sym, size_t> CommandIndexes;
  llvm::SetVector<const Object *> Kernels;
  /// The indexes at which the root has set an argument of any kernel.
  llvm::DenseSet<int64_t> IndexesSet;
  /// What each listing of platforms or devices has found.
  llvm::DenseMap<uint64_t, Value> Listings;
  uint64_t Launches = 0;
};

} // namespace cllint::engine
