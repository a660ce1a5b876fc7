// Questions about the arguments of a call. Like those of `Query`, each is about one case.
#pragma once

#include "opencl/Call.h"
#include "opencl/CallStack.h"
#include "symbolic/Query.h"

namespace cllint::opencl {

/// A `cl_bitfield`, and an entry of most property lists.
inline constexpr ir::Type FlagsType{ir::Type::Unsigned};
inline constexpr ir::Type EventType{ir::Type::Handle, api::ObjectKind::Event};

class CallQuery : public Query {
public:
  CallQuery(Machine &M, Memory &Host, const CallStack &Stack) : Query(M, Host), Stack(Stack) {}

  /// The kind of object that a value is the handle of.
  api::ObjectKind kindOf(Value Handle) const { return kindOf(baseOf(Handle)); }
  api::ObjectKind kindOf(Sym Id) const {
    return static_cast<api::ObjectKind>(symbol(Id).HandleTag);
  }
  /// Nothing is known of flags that are misspelled, so that they cause one finding only.
  Bits flags(const Call &In, Role Of) const;
  /// What the syntax tells of a pointer argument: at the call, or where a caller passed it in.
  const ir::Argument &described(const Call &In, Role Of) const;
  /// The handle that a call sets as a kernel's argument, or `Unknown`.
  Value boundHandle(const Call &In) const;
  /// The same for one that is kept as `void *`, as an integer or as bytes.
  Value disguisedHandle(const Call &In) const;
  /// True if all the entries of a list of that length can be read.
  bool isListed(Value Count, Value List) const;
  /// Runs `Each` on the objects in a call's list of memory objects, as far as they are known.
  void forEachListed(const Call &In, llvm::function_ref<void(Value)> Each) const;
  /// Runs `Each` on the events in a wait list, as far as it is known, each as a case of its own.
  void forEachAwaited(const Call &In, llvm::function_ref<void(int64_t, Value)> Each) const;

  /// One of the strings that make up a program's source, and its length; 0 if it ends in a zero.
  Value sourceString(const Call &In, int64_t Index) const;
  Value sourceLength(const Call &In, int64_t Index) const;

  const CallStack &Stack;
};

} // namespace cllint::opencl
