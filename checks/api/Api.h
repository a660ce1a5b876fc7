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
  Command,
};

/// What a cl_mem is, or that memory is shared virtual memory, which has no cl_mem.
enum class MemoryForm : uint8_t { Buffer, Image, Pipe, Shared };

struct Function {
  llvm::StringRef Name;
  Action Does;
  std::vector<Role> Parameters;
  /// The kind of object that the call returns, or stores through `ObjectsOut`.
  ObjectKind Makes = ObjectKind::None;
  /// What messages call that object.
  llvm::StringRef Noun = {};
  MemoryForm Form = MemoryForm::Buffer;

  bool has(Role Wanted) const;
  bool enqueues() const { return Does >= Action::Transfer; }
  /// False if the result is a handle, a pointer or nothing.
  bool returnsStatus() const;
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
