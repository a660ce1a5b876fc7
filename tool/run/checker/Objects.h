// The objects that the program has made, and its references to them. It needs the lock, unless
// noted.
#pragma once

#include "checker/Call.h"

namespace run::checker {

enum class Kind { Context, Queue, Memory, Sampler, Program, Kernel, Event, Svm };

constexpr Kind kindOf(cl_context) { return Kind::Context; }
constexpr Kind kindOf(cl_command_queue) { return Kind::Queue; }
constexpr Kind kindOf(cl_mem) { return Kind::Memory; }
constexpr Kind kindOf(cl_sampler) { return Kind::Sampler; }
constexpr Kind kindOf(cl_program) { return Kind::Program; }
constexpr Kind kindOf(cl_kernel) { return Kind::Kernel; }
constexpr Kind kindOf(cl_event) { return Kind::Event; }

struct Object {
  /// It is made by the current call.
  Object(Kind Is, void *Handle, cl_context Context = nullptr)
      : Is(Is), Handle(Handle), Context(Context), Created(Call::current().where()) {}
  virtual ~Object() = default;

  /// The program has given up its last reference.
  virtual void released() {}
  /// The process ends.
  virtual void left(bool /*HasFailed*/) const {}

  std::string noun() const;
  /// True if the handle may no longer be used.
  bool isDead() const { return !References && !IsBorrowed; }

  Kind Is;
  void *Handle;
  cl_context Context;
  size_t References = 1;
  Stack Created;
  std::optional<Stack> Released;
  /// A query or a callback has given out the handle, which is then good without a reference.
  bool IsBorrowed = false;
};

/// More than this many from one call stack are a pile that grows, and no fixed set.
constexpr size_t LargestFixedSet = 16;

void add(std::shared_ptr<Object> New);

/// It takes the lock itself.
template <typename T, typename... Params> std::shared_ptr<T> create(Params &&...Args) {
  const Locked Lock;
  std::shared_ptr<T> New = makeLocked<T>(std::forward<Params>(Args)...);
  add(New);
  return New;
}

/// Null for an object that an extension has made, or that was released long ago.
std::shared_ptr<Object> findObject(const void *Handle);

template <typename T> std::shared_ptr<T> find(const void *Handle) {
  return std::dynamic_pointer_cast<T>(findObject(Handle));
}

/// False if the program has no reference left to give up.
bool release(Object &Owned);

/// Reports a handle that is dead or of another kind, and gives an error if it is no such handle at
/// all. It takes the lock itself.
cl_int checkHandle(Kind Wanted, const void *Handle);

/// The program can now make objects that the layer does not see, where released ones were.
void expectStrangers();

} // namespace run::checker
