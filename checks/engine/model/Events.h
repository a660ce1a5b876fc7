// What the model tells the checks.
#pragma once

#include "engine/model/Entities.h"

namespace cllint::engine {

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
  api::Role As = api::Role::In;

  /// True if the bytes are touched here and now, and not later by a command.
  bool isByHost() const { return How != Pass && !(By && By->Function.enqueues()); }
  llvm::StringRef verb() const { return How == Read ? "read" : How == Write ? "written" : "used"; }
};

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
  /// For a launch, its kernel, and whether it has an offset or no work-items, and so may cover only
  /// a part.
  const Object *Launched = nullptr;
  bool IsPartial = false;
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

/// A reference that is never released, or a mapping that is never unmapped.
struct Loss {
  const Object *Reference = nullptr;
  const Mapping *Region = nullptr;
  LossRecord How = {};
  /// Where the program took it into a variable, and that variable's name.
  SiteId Home = 0;
  llvm::StringRef Name = {};
  /// It happens only if some function, other than OpenCL's, may have made the program give up.
  bool DependsOnCall = false;
};

/// A root releases the buffer in a field and stores a new one, but leaves alone a kernel argument
/// that is set only where that field is first filled.
struct Replacement {
  SiteId Where;
  int64_t Index;
  const ir::Instruction &Setter;
  SiteId SetAt;
};

/// A transfer that, each time it runs, moves bytes that are already there.
struct NeedlessTransfer {
  SiteId Where, Earlier;
  bool ToDevice;
  /// Only its first run is needed.
  bool AfterFirst;
  /// It is repeated with no other use of the buffer in between.
  bool BackToBack;
  /// It asks for an event.
  bool HasEvent;
  bool EarlierIsCreation;
  std::string Buffer, Host;
};

/// Something wrong with how the program treats the status of a call.
struct StatusFault {
  enum Kind : uint8_t {
    /// Nothing ever looks at it.
    Unchecked,
    /// Only an `assert` does.
    Asserted,
    /// The test that follows the call looks at an earlier call's status.
    StaleTest,
    /// A comparison gives the same answer for success and for every error.
    BlindTest,
    /// A status variable gets the result of a comparison in place of the code.
    Compared,
    /// Likewise, a parameter.
    ComparedArgument,
    /// After the call has failed, the function returns an earlier call's success.
    StaleReturn,
  };
  Kind Is;
  /// The test, the store or the return.
  SiteId Where;
  const CallRecord &Call;
  const CallRecord *Earlier = nullptr;
};

} // namespace cllint::engine
