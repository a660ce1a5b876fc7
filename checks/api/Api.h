// What the OpenCL host API is: its functions, and the role of each parameter.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <vector>

namespace cllint::api {

enum class ObjectKind : uint8_t {
  None,
  Platform,
  Device,
  Context,
  Queue,
  Memory,
  Sampler,
  Program,
  Kernel,
  Event,
  CommandBuffer,
  Semaphore,
  Accelerator,
};

/// How a parameter is declared in C.
enum class Shape : uint8_t { Integer, Pointer, Handle };

enum class Role : uint8_t {
#define ROLE(Name, Shape, Object) Name,
#include "api/Roles.def"
};

/// What a call does, beyond what the roles of its parameters imply.
enum class Action : uint8_t {
  Other,
  Query,
  Create,
  Retain,
  Release,
  SetArgument,
  Build,
  Compile,
  /// Changes the flags that an object was made with.
  Reconfigure,
  Flush,
  Finish,
  Wait,
  SignalEvent,
  /// Adds a command to a command buffer.
  Record,
  Finalize,
  SvmAllocate,
  SvmFree,
  // Every action from here on enqueues a command.
  Transfer,
  Launch,
  Map,
  Unmap,
  SvmMap,
  SvmUnmap,
  Marker,
  Barrier,
  Migrate,
  /// Takes objects over from another API, and gives them back.
  Acquire,
  HandBack,
  /// Runs a command buffer.
  Replay,
  Command,
};

enum class MemoryForm : uint8_t {
  Buffer,
  Image,
  Pipe,
  // The rest have an address, and no cl_mem.
  /// Shared virtual memory.
  Shared,
  /// Intel's unified shared memory: one kind that the host may always touch, and one that it never
  /// may.
  Unified,
  DeviceOnly,
};

/// What sets a function apart from the others of its action.
enum class Trait : uint8_t {
  None,
  GivesNoStatus,
  /// Its object belongs to another API until it is acquired.
  Imports,
  /// OpenGL has to have finished before it is called.
  FollowsOpenGL,
  /// It waits for commands that its arguments do not name.
  AwaitsOthers,
};

/// The names that `Trait::FollowsOpenGL` is about. With the extension, an acquire waits by itself.
inline constexpr llvm::StringRef OpenGLFlush = "glFlush", OpenGLFinish = "glFinish",
                                 OpenGLEvents = "cl_khr_gl_event";

/// The roles that describe one end of a transfer, or what a map opens.
struct Side {
  Role Object, Host, Origin, RowPitch, SlicePitch;
};
inline constexpr Side SourceSide{Role::Source, Role::HostSource, Role::SourceOrigin,
                                 Role::SourceRowPitch, Role::SourceSlicePitch},
    TargetSide{Role::Target, Role::HostTarget, Role::TargetOrigin, Role::TargetRowPitch,
               Role::TargetSlicePitch},
    MappedSide{Role::Memory, Role::MappedPointer, Role::SourceOrigin, Role::SourceRowPitch,
               Role::SourceSlicePitch};
inline constexpr Side Sides[] = {SourceSide, TargetSide, MappedSide};

struct Function {
  llvm::StringRef Name;
  Action Does;
  std::vector<Role> Parameters;
  /// The kind of object that the call returns, or stores through `ObjectsOut`.
  ObjectKind Makes = ObjectKind::None;
  /// What messages call that object.
  llvm::StringRef Noun = {};
  MemoryForm Form = MemoryForm::Buffer;

  Trait Is = Trait::None;

  Function with(Trait Own) && {
    Is = Own;
    return std::move(*this);
  }

  bool has(Role Wanted) const;
  bool hasImageAt(const Side &End) const {
    return has(End.Object) && has(End.Origin) && !has(End.RowPitch);
  }
  /// True if it enqueues a kernel, or records one.
  bool launches() const { return Does == Action::Launch || has(Role::GlobalSize); }
  bool enqueues() const { return Does >= Action::Transfer; }
  /// False if the result is a handle, a pointer or nothing.
  bool returnsStatus() const { return !has(Role::StatusOut) && Is != Trait::GivesNoStatus; }
};

llvm::ArrayRef<Function> functions();
const Function *findFunction(llvm::StringRef Name);
/// Null for platforms, which are not counted.
const Function *retainFunction(ObjectKind Kind);
const Function *releaseFunction(ObjectKind Kind);

llvm::StringRef nameOf(Role Of);
Shape shapeOf(Role Of);
ObjectKind objectOf(Role Of);

/// "cl_mem" for `Memory`.
llvm::StringRef typeName(ObjectKind Kind);
/// `Memory` for "_cl_mem". Every copy of the OpenCL headers uses the same struct tags.
ObjectKind objectWithTag(llvm::StringRef Tag);

} // namespace cllint::api
