// The OpenCL call that is running, and the log of those that have run.
#pragma once

#include "opencl/Entities.h"
#include "symbolic/Memory.h"

namespace cllint::opencl {

using api::Role;

/// Arguments are found by role.
class Call {
public:
  Call(const Machine &M, const ir::Instruction &Code, llvm::ArrayRef<Value> Arguments, SiteId Where,
       CallId Id)
      : Function(Code.api()), Code(Code), Arguments(Arguments), Where(Where), Id(Id), M(M) {}

  const ir::Argument *find(Role Wanted) const { return Code.find(Wanted); }
  bool has(Role Wanted) const { return find(Wanted); }
  /// `Unknown` if there is no such argument.
  Value operator[](Role Wanted) const;
  /// The user's name for an argument, or nothing.
  llvm::StringRef spelling(Role Of) const;
  /// The function's name as the user wrote it.
  llvm::StringRef name() const { return M.text(Code.Spelling); }
  const ir::Instruction &code() const { return Code; }
  /// The number of values that an argument may have, whichever case is running.
  size_t alternatives(Role Of) const { return M.V.alternatives((*this)[Of]).size(); }
  /// True if the argument is written as a constant.
  bool isLiteral(Role Of) const;
  /// The named constant in a flags argument that belongs to another bit field, or nothing.
  llvm::StringRef strayConstant(Role In) const;

  const api::Function &Function;
  const ir::Instruction &Code;
  const llvm::ArrayRef<Value> Arguments;
  const SiteId Where;
  const CallId Id;
  /// What it enqueues.
  const Command *Queued = nullptr;

private:
  const Machine &M;
};

/// What is kept of an OpenCL call, or of a call to a helper whose status is dropped.
struct CallRecord {
  CallId Id = NoCall;
  SiteId Where = NoSite;
  const ir::Instruction *Code = nullptr;
  /// That of the paths on which it was made.
  PathMode Mode = {};
  /// `Memory::world` at that time.
  Value World = Absent;

  const ir::Instruction &code() const { return *Code; }
  /// The API function's action; nothing for a helper.
  std::optional<api::Action> action() const {
    return Code && Code->Does == ir::Opcode::Api ? std::optional(Code->api().Does) : std::nullopt;
  }
};

class CallLog {
public:
  /// Stands for the call behind a CL_SUCCESS that the program wrote itself. Like `NoCall`, it has
  /// an empty record.
  static constexpr CallId WrittenSuccess{1};

  CallLog(const Machine &M, const Memory &Host) : M(M), Host(Host) {}

  CallId add(const ir::Instruction &Code, SiteId Where);
  const CallRecord &operator[](CallId Id) const { return Records[Id]; }
  /// The id that the next call will get.
  CallId next() const { return static_cast<CallId>(Records.size()); }
  /// The calls from `First` up to, but without, `End`.
  auto between(CallId First, CallId End) const {
    return llvm::make_range(Records.begin() + First, Records.begin() + std::max(First, End));
  }
  auto after(CallId Last) const { return between(static_cast<CallId>(Last + 1), next()); }
  auto all() const { return after(WrittenSuccess); }

  /// The call that has failed on the current paths; an empty record if none has.
  const CallRecord &failed() const { return Records[M.Now.Mode.failedCall()]; }
  /// The call that all the current paths have just made, with no branch since.
  const CallRecord &latest() const { return Records[M.Now.Latest]; }
  bool hasUnseenCodeRunSince(CallId Id) const { return Records[Id].World != Host.world(); }

private:
  const Machine &M;
  const Memory &Host;
  std::deque<CallRecord> Records{{NoCall}, {WrittenSuccess}};
};

} // namespace cllint::opencl
