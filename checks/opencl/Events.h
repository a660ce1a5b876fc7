// What the model tells the checks.
#pragma once

#include "opencl/Call.h"
#include "opencl/CallStack.h"
#include "llvm/ADT/SetVector.h"

namespace cllint::opencl {

/// The host, or an OpenCL call on its behalf, uses a pointer.
struct HostAccess {
  enum Kind : uint8_t {
    Read,
    Write,
    /// Given to a call that keeps the address.
    Pass,
  };
  Kind How;
  Value Address, Bytes;
  SiteId Where;
  llvm::StringRef Spelling;
  /// The call whose argument it is, and in which role.
  const Call *By = nullptr;
  Role As = Role::In;

  /// True if the bytes are touched here and now, and not later by a command.
  bool isByHost() const { return How != Pass && !(By && By->Function.enqueues()); }
  llvm::StringRef verb() const { return How == Read ? "read" : How == Write ? "written" : "used"; }
};

/// Host storage is freed, or goes out of scope.
struct HostEnd {
  enum Kind : uint8_t {
    /// By `free`, `delete` or a container's destructor.
    Freed,
    SvmFreed,
    OutOfScope,
  };
  Kind How;
  Value Address;
  SiteId Where;
  llvm::StringRef Spelling;

  llvm::StringRef verb() const { return How == OutOfScope ? "goes out of scope" : "is freed"; }
};

/// A stretch of a memory object, or of host memory, that a command touches while it runs.
struct Use {
  enum Kind : uint8_t { Transfer, Kernel, Map, Unmap };
  Kind As;
  const Command *By;
  /// Null for host memory that is not known to be shared virtual memory.
  const Object *Memory;
  /// In bytes from the start of the object or block; `Unknown` for images and rectangles.
  Value Start, Bytes;
  /// If it neither surely reads nor surely writes, it does one.
  bool Reads, Writes;
  std::string Name;
  /// For a kernel's use.
  const Launch *Run = nullptr;
  const kernels::Parameter *Parameter = nullptr;
  bool MayWrite = Writes;
  Guard When = Always;
};

/// A command uses a memory object. If it neither surely reads nor surely writes, it does one.
struct DeviceAccess {
  const Call &By;
  const Object &Memory;
  bool Reads, Writes;
  /// For a kernel's argument, its index.
  std::optional<int64_t> Argument;
  std::string Name;
  bool MayRead = Reads, MayWrite = Writes;
  /// What the kernel's source says of it, if that is known.
  const kernels::Parameter *Parameter = nullptr;

  /// The kernel's own statement that writes it, or else that reads it.
  Position statement() const {
    return !Parameter ? Position()
                      : Parameter->Written.value_or(Parameter->Read.value_or(Position()));
  }
  /// "the kernel", or the call's name.
  std::string actor() const { return Argument ? "the kernel" : By.name().str(); }
  /// For a transfer to or from the host, the role of its host memory.
  std::optional<Role> hostSide() const {
    const Role Side = Reads ? Role::HostTarget : Role::HostSource;
    return By.has(Side) ? std::optional(Side) : std::nullopt;
  }
};

/// The memory objects whose undefined contents have gone into something.
using Origins = llvm::SmallSetVector<Sym, 2>;

/// A command makes its result from undefined contents.
struct UndefinedFlow {
  const Call &By;
  const Origins &From;
  /// The object or the host storage that gets the result; none if that is not known.
  Sym To;
};

struct Unmap {
  enum Verdict : uint8_t {
    Unclear,
    Matches,
    AlreadyUnmapped,
    /// The pointer has moved from where the map put it.
    Advanced,
    OtherBuffer,
    NeverMapped,
    /// The pointer comes from a USE_HOST_PTR object's storage, and equals the map's result.
    OwnStorage,
    /// Likewise, but it points elsewhere.
    OwnStorageElsewhere,
    /// No open mapping of the shared virtual memory starts there.
    NoSvmMapping,
  };
  const Call &By;
  Verdict Is = Unclear;
  const Object *Buffer = nullptr;
  /// The mapping that the pointer came from.
  const Mapping *From = nullptr;
  /// The open mapping that the call ends, or was surely meant to.
  const Mapping *Meant = nullptr;
};

/// One point at which the program lost its hold on something that it had to give back.
struct LossRecord {
  enum Cause : uint8_t {
    /// Its last holder ended, or it never had one.
    OutOfReach,
    /// Its last holder was given another value.
    ByStore,
    /// A mapping's buffer had its last release.
    ByRelease,
    AtExit,
  };
  Cause How = OutOfReach;
  SiteId At = NoSite;
  PathMode Mode = {};
  Guard When = Never;
  /// The paths, met there or later, on which it was given back.
  Guard Spared = Never;
  /// The paths there on which a variable still held it.
  Guard StillHeld = Never;
};

/// A reference that is never released, or a mapping that is never unmapped.
struct Loss {
  const Object *Reference = nullptr;
  const Mapping *Region = nullptr;
  LossRecord Record = {};
  /// Where the program took it into a variable, and that variable's name.
  SiteId Home = NoSite;
  llvm::StringRef Name = {};
  /// It happens only if some function, other than OpenCL's, may have made the program give up.
  bool DependsOnCall = false;
  /// It happens on the way out after a failed call, or after a callee has thrown.
  bool IsAfterError = false;

  /// True if the function that took it lets it go, so that no caller could give it back.
  bool isWithinOneFunction(const CallStack &Stack) const {
    return Record.How == LossRecord::OutOfReach && Stack.shareFrame(Home, Record.At);
  }
};

/// The program does something with the status of a call.
struct StatusUse {
  enum Kind : uint8_t {
    /// A comparison of it with a constant gives one answer for success and for every error.
    ComparedInVain,
    /// A `cl_int` variable or parameter gets, in its place, a value that is 1 if the call failed.
    TruthStored,
    TruthPassed,
    /// It is tested, as it has been before on all these paths.
    TestedAgain,
    /// A function returns it.
    Returned,
    /// It is compared, and the result goes nowhere.
    ComparedForNothing,
    /// It was dropped, and a variable that nothing has set is tested next.
    UnsetTested,
  };
  Kind How;
  CallId Of;
  /// Asking for a site counts as a visit to it, so only those who need it should.
  llvm::function_ref<SiteId()> Where;
};

} // namespace cllint::opencl
