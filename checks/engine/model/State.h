// The questions that checks, and the model itself, can ask. Each answer is about one case, and is
// "no" or nothing when the analysis does not know.
#pragma once

#include "engine/core/Strings.h"
#include "engine/model/Events.h"
#include "ir/Usage.h"

namespace cllint::engine {

class State {
public:
  State(Machine &M, Memory &Host, Strings &Texts, const ir::Usage &WholeProgram)
      : M(M), V(M.V), Host(Host), Texts(Texts), WholeProgram(WholeProgram) {}

  std::optional<int64_t> constant(Value Of) const { return M.pickConstant(Of); }
  bool isZero(Value Of) const;
  bool isNonZero(Value Of) const;
  bool areEqual(Value A, Value B) const;
  bool areDifferent(Value A, Value B) const;
  /// True if the two are equal, or if nothing at all is known of either.
  bool mayBeSame(Value A, Value B) const;
  bool isLess(Value A, Value B) const;
  /// True if every object that the value may be was made by the function that the site is in.
  bool isMadeBeside(Value Of, SiteId Here) const;
  /// The number of values that it may have here.
  size_t alternatives(Value Of) const { return V.alternatives(Of).size(); }
  /// True if it comes from a variable or a heap block that nothing has written.
  bool wasNeverSet(Value Of) const;
  /// Nothing is known of flags that are misspelled, so that they cause one finding only.
  Bits flags(const Call &In, api::Role Of) const;
  /// True if the value points to a variable, a heap block, a literal or a mapping.
  bool isHostData(Value Pointer) const;
  /// True for a pointer that the root was given.
  bool isFromCaller(Value Pointer) const;
  /// The distance in bytes between two pointers into the same storage, or `Unknown`.
  Value distance(Value From, Value To) const;
  /// An entry in an array of handles, pointers or sizes.
  Value entry(Value List, int64_t Index, ir::Type Ty = {ir::Type::Pointer}) const;
  /// The handle that a call sets as a kernel's argument, or `Unknown`.
  Value boundHandle(const Call &In) const;
  /// Runs `Each` on the events in a wait list, as far as it is known, each as a case of its own.
  void forEachAwaited(const Call &In, llvm::function_ref<void(int64_t, Value)> Each) const;
  /// True on the paths where an OpenCL call has failed.
  bool afterFailure() const { return M.Now.Failed; }
  SiteId failure() const { return Calls[M.Now.Failed].Where; }
  bool hasUnseenCodeRunSince(CallId Call) const {
    return Calls[Call].World != M.fact(0, Fact::World);
  }
  bool isRunning(SiteId Loop) const;
  bool isSupposedIteration() const { return !Loops.empty() && Loops.back().IsSupposed; }
  /// True inside a loop that began after the call.
  bool isInLoop(CallId After) const { return !Loops.empty() && Loops.back().FirstCall > After; }
  /// True inside a function that only passes its parameters on.
  bool isForwarded(SiteId At) const { return M.site(At).In->Forwards; }
  /// Where the root was registered as a callback that must not block, or 0.
  SiteId callback() const { return Callback; }
  /// True if the site may run in such a callback, in this root or in any other.
  bool mayBeInCallback(SiteId At) const {
    return Callback || WholeProgram.runsInCallback(*M.site(At).In);
  }
  const ir::Usage &program() const { return WholeProgram; }
  llvm::StringRef text(ir::TextId Id) const { return M.text(Id); }
  /// True if both sites are in one run of a function.
  bool shareFrame(SiteId A, SiteId B) const { return M.site(A).Caller == M.site(B).Caller; }
  const CallRecord &record(CallId Id) const { return Calls[Id]; }

  // Sizes.cpp
  Value number(int64_t Constant) const { return V.constant(Constant); }
  /// True for a size such as `n * sizeof(float)`.
  bool isMultiple(Value Size) const { return V.stride(M.pick(Size)) > 1; }
  int64_t granule(Value Size) const { return V.granule(M.pick(Size)); }
  Value add(Value A, Value B) const { return V.add(M.pick(A), M.pick(B)); }
  Value times(Value A, int64_t Factor) const;
  /// `A > B`, where the counts that sizes are made of are taken to be positive.
  bool exceeds(Value A, Value B) const;
  /// `A >= B`, where they are taken not to be negative.
  bool isAtLeast(Value A, Value B) const;
  /// True if the two stretches, each a start and a length, surely share a byte.
  bool overlap(Value Start, Value Bytes, Value OtherStart, Value OtherBytes) const;
  /// True if a size is known not to have been multiplied by that of an element.
  bool countsElements(Value Size, const ir::Argument *Written, int64_t ElementSize) const;
  /// The distance of a pointer from the start of its storage, and from the end.
  Value offsetOf(Value Pointer) const { return V.offsetOf(M.pick(Pointer)); }
  Value room(Value Pointer) const;
  /// True if the bytes are just those of a variable or block, as with `&s.first` and `sizeof s`.
  bool isWholeVariable(Value Pointer, Value Bytes) const;
  /// What the syntax tells of a pointer argument: at the call, or where a caller passed it in.
  const ir::Argument &described(const Call &In, api::Role Of) const;
  bool cutsScalar(Value Pointer, int64_t Bytes) const;
  /// Of the format that a call names; 0 if it is not known.
  int64_t pixelSize(const Call &In) const;
  /// The bytes that an image's pixels, or a region of them, take at least.
  Value imageBytes(const Call &In, int64_t PixelSize) const;
  /// "40 bytes", or "more bytes" for a size that is not a constant.
  std::string bytes(Value Size, llvm::StringRef Otherwise) const;

  /// Also gives an object for a handle that came from outside.
  const Object *object(Value Handle) const;
  /// The kind of object that a value is the handle of.
  api::ObjectKind kindOf(Value Handle) const;
  /// True if the object was made on this path.
  bool exists(const Object &O) const { return M.pick(M.fact(O.Id, Fact::References)); }
  /// True if the object exists on this path and has had its last release, or was lost.
  bool hasEnded(const Object &O) const;
  /// The call that gave up the last reference, or 0. An object from outside is taken to have one.
  CallId releasedBy(const Object &O) const;
  /// True if the program surely holds a reference to it, and no more than a query has lent it.
  bool isLive(const Object &O) const {
    return O.MadeBy != M.Now.Failed && constant(M.fact(O.Id, Fact::References)) > 0;
  }
  bool isOnlyBorrowed(const Object &O) const;
  /// Two handles from outside are taken to differ if they came from different variables.
  bool areDistinct(const Object &A, const Object &B) const;
  bool isUndefined(const Object &O) const;
  bool isUnbuilt(const Object &Program) const { return holds(Program.Id, Fact::Unbuilt, 1); }
  /// " 'name'", or nothing if the name is not known.
  std::string kernelName(const Object &Kernel) const {
    return Kernel.Name.empty() ? "" : " '" + Kernel.Name + "'";
  }
  /// Runs `Each` on the kernels that the root has made from a program, each as a case of its own.
  void forEachKernel(const Object &Program, llvm::function_ref<void(const Object &)> Each) const;
  /// True if nothing has set the argument of a kernel that the root has made.
  bool isUnset(const Object &Kernel, int64_t Index) const;
  /// Runs `Each` on the index, value and site of a kernel's arguments, each as a case of its own.
  void forEachArgument(const Object &Kernel,
                       llvm::function_ref<void(int64_t, Value, SiteId)> Each) const;
  /// The variable that first held the object or mapping, or nothing.
  llvm::StringRef nameOf(const Obligation &O) const;

  // Ordering.cpp
  /// True if nothing that the program has done can have completed the command.
  bool isPending(const Command &Of) const;
  /// Runs `Each` on the uses by pending commands of an object, or of the storage that a pointer
  /// leads into, each as a case of its own.
  void forEachPendingUse(const Object &Of, llvm::function_ref<void(const Use &)> Each) const;
  void forEachPendingUse(Value Pointer, llvm::function_ref<void(const Use &)> Each) const;
  /// True if the last command that used the object is pending.
  bool isInFlight(const Object &O) const;
  /// The last call that enqueued a use of the object, or 0.
  CallId lastUse(const Object &O) const;
  /// True if a user event may be keeping the command from starting.
  bool mayBeHeldBack(const Command *Of) const;

  /// The shared virtual memory that a pointer leads into.
  const Object *svmAt(Value Pointer) const;
  /// Its mapping that was unmapped with no command on the memory since.
  const Mapping *justUnmapped(const Object &Svm) const;
  const Mapping *mappingAt(Value Pointer) const;
  /// 0 while it is open, or if that is not known.
  SiteId unmappedAt(const Mapping &Of) const;
  bool isOpen(const Mapping &Of) const;
  /// True until something is stored into a mapping whose contents began undefined.
  bool isUndefined(const Mapping &Of) const;
  struct OpenMappings {
    llvm::SmallVector<const Mapping *, 2> Known;
    bool MaybeOthers = false;
  };
  OpenMappings openMappings(const Object &Of) const;
  /// Another mapping, still open, that may have the same address as this unmapped one.
  const Mapping *openTwin(const Mapping &Of) const;

  /// A USE_HOST_PTR object whose storage an access touches, or the shared virtual memory itself,
  /// and its mappings that may cover the access.
  struct Borrower {
    const Object *Buffer;
    OpenMappings Through;
    bool isUnmapped() const { return Through.Known.empty() && !Through.MaybeOthers; }
  };
  llvm::SmallVector<Borrower, 1> borrowers(const HostAccess &Access) const;
  /// The USE_HOST_PTR objects that were made over the storage that a pointer leads into.
  llvm::SmallVector<const Object *, 2> lentTo(Value Pointer) const;
  SiteId storageEnded(const Object &Of) const { return siteIn(Of.Id, Fact::StorageEnded); }
  /// A store to the source of a COPY_HOST_PTR object that nothing has read or sent since.
  SiteId sourceChanged(const Object &Of) const { return siteIn(Of.Id, Fact::SourceChanged); }
  /// The host's store to a USE_HOST_PTR object's storage that the device may not have seen, and
  /// the device's store that the host may not have seen.
  SiteId unseenHostWrite(const Object &Of) const { return siteIn(Of.Id, Fact::HostChanged); }
  SiteId unseenDeviceWrite(const Object &Of) const { return siteIn(Of.Id, Fact::DeviceChanged); }
  /// The kernel's statement behind a device's write, if it is known.
  Position storeBehind(const Object &Of, SiteId DeviceWrite) const {
    return Stores.lookup({Of.Id, DeviceWrite});
  }
  llvm::StringRef spellingAt(SiteId HostWrite) const { return Spellings.lookup(HostWrite); }

protected:
  /// The value of `Fact::Status` for an open mapping.
  static constexpr int64_t Open = -1;
  /// The index of `Fact::Argument` that is unknown once code out of sight may have set any.
  static constexpr int64_t AllArguments = -1;

  Object *find(Value Handle) const;
  bool holds(Sym Owner, Fact Which, int64_t Wanted, int64_t Index = 0) const;
  void forEachPendingUse(Sym Owner, llvm::function_ref<void(const Use &)> Each) const;
  /// The width, height and depth of the image or the region that a call names.
  std::array<Value, 3> dimensions(const Call &In) const;
  SiteId siteIn(Sym Owner, Fact Which) const;
  bool provesOf(Value A, Value B, llvm::function_ref<Guard(Value, Value)> Relation) const;

  Machine &M;
  Values &V;
  Memory &Host;
  Strings &Texts;
  const ir::Usage &WholeProgram;
  /// Node-based, so that pointers to entries stay valid, and ordered, so that output is stable.
  mutable std::map<Sym, Object> Objects;
  std::map<Sym, Mapping> Mappings;
  /// 0 is no call, and 1 stands for the one that a status of CL_SUCCESS came from.
  std::deque<CallRecord> Calls{2};
  std::deque<Command> Commands;
  std::vector<const Command *> UserEvents;
  /// By the symbol of an object or of host storage, oldest first.
  llvm::DenseMap<Sym, std::vector<Use>> Uses;
  /// The arguments of the calls now running that tell the extent of what they point to.
  std::vector<std::pair<Value, const ir::Argument *>> Passed;
  SiteId Callback = 0;
  struct RunningLoop {
    SiteId Where;
    CallId FirstCall;
    /// It is past its first iteration, and nothing says that it has a second.
    bool IsSupposed = false;
  };
  /// Outermost first.
  std::vector<RunningLoop> Loops;
  llvm::DenseMap<SiteId, llvm::StringRef> Spellings;
  llvm::DenseMap<std::pair<Sym, SiteId>, Position> Stores;
};

} // namespace cllint::engine
