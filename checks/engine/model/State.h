// The questions that checks, and the model itself, can ask. Each answer is about one case, and is
// "no" or nothing when the analysis does not know.
#pragma once

#include "api/Flags.h"
#include "engine/core/Memory.h"
#include "engine/model/Events.h"

namespace cllint::engine {

class State {
public:
  State(Machine &M, Memory &Host) : M(M), V(M.V), Host(Host) {}

  std::optional<int64_t> constant(Value Of) const { return M.pickConstant(Of); }
  bool isZero(Value Of) const;
  bool isNonZero(Value Of) const;
  bool areEqual(Value A, Value B) const;
  bool areDifferent(Value A, Value B) const;
  /// True if the two are equal, or if nothing at all is known of either.
  bool mayBeSame(Value A, Value B) const;
  bool isLess(Value A, Value B) const;
  /// Nothing is known of flags that are misspelled, so that they cause one finding only.
  Bits flags(const Call &In, api::Role Of) const;
  /// True if the value points to a variable, a heap block, a literal or a mapping.
  bool isHostData(Value Pointer) const;
  /// True for a pointer that the root was given.
  bool isFromCaller(Value Pointer) const;
  /// The distance in bytes between two pointers into the same storage, or `Unknown`.
  Value distance(Value From, Value To) const;
  /// A handle in an array of them.
  Value entry(Value List, int64_t Index) const;
  /// True on the paths where an OpenCL call has failed.
  bool afterFailure() const { return M.Now.Failed; }
  bool isRunning(SiteId Loop) const;
  llvm::StringRef text(ir::TextId Id) const { return M.text(Id); }

  /// Also gives an object for a handle that came from outside.
  const Object *object(Value Handle) const;
  /// The kind of object that a value is the handle of.
  api::ObjectKind kindOf(Value Handle) const;
  /// True if the object was made on this path.
  bool exists(const Object &O) const { return M.pick(M.fact(O.Id, Fact::References)); }
  /// True if the object exists on this path and has had its last release, or was lost.
  bool hasEnded(const Object &O) const;
  bool isUndefined(const Object &O) const;
  /// True if a command that uses the object has not been waited for.
  bool isInFlight(const Object &O) const;
  /// True if a user event may be keeping commands from starting.
  bool mayBeHeldBack() const;
  /// The variable that first held the object or mapping, or nothing.
  llvm::StringRef nameOf(const Obligation &O) const;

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

  /// A USE_HOST_PTR object whose storage an access touches, and its mappings that may cover it.
  struct Borrower {
    const Object *Buffer;
    OpenMappings Through;
    bool isUnmapped() const { return Through.Known.empty() && !Through.MaybeOthers; }
  };
  llvm::SmallVector<Borrower, 1> borrowers(const HostAccess &Access) const;
  /// The host's store to a USE_HOST_PTR object's storage that the device may not have seen, and
  /// the device's store that the host may not have seen.
  SiteId unseenHostWrite(const Object &Of) const { return siteIn(Of.Id, Fact::HostChanged); }
  SiteId unseenDeviceWrite(const Object &Of) const { return siteIn(Of.Id, Fact::DeviceChanged); }
  llvm::StringRef spellingAt(SiteId HostWrite) const { return Spellings.lookup(HostWrite); }

protected:
  /// The value of `Fact::Status` for an open mapping.
  static constexpr int64_t Open = -1;

  struct CallRecord {
    SiteId Where = 0;
    /// The paths on which it ran and its status has not been tested.
    Guard Untested = Never;
    Sym Queue = 0;
  };

  Object *find(Value Handle) const;
  bool holds(Sym Owner, Fact Which, int64_t Wanted, int64_t Index = 0) const;
  SiteId siteIn(Sym Owner, Fact Which) const;
  bool provesOf(Value A, Value B, llvm::function_ref<Guard(Value, Value)> Relation) const;

  Machine &M;
  Values &V;
  Memory &Host;
  /// Node-based, so that pointers to entries stay valid, and ordered, so that output is stable.
  mutable std::map<Sym, Object> Objects;
  std::map<Sym, Mapping> Mappings;
  std::vector<CallRecord> Calls{1};
  std::vector<Sym> UserEvents;
  /// The loops now running, outermost first, and the first call made in each.
  std::vector<std::pair<SiteId, CallId>> Loops;
  llvm::DenseMap<SiteId, llvm::StringRef> Spellings;
};

} // namespace cllint::engine
