// Setting a kernel's arguments, and launching it.
#pragma once

#include "opencl/Domain.h"

namespace cllint::opencl {

class KernelArguments : Domain {
public:
  using Domain::Domain;

  /// True if nothing has set the argument of a kernel that the root has made, or if nothing in the
  /// whole program does.
  bool isUnset(const Object &Kernel, int64_t Index) const;
  /// The greatest index that is set on every path, or -1.
  int64_t lastSet(const Object &Kernel) const;
  /// Runs `Each` on the index, value and site of the arguments that are handles or pointers, each
  /// as a case of its own.
  void forEach(const Object &Kernel, llvm::function_ref<void(int64_t, Value, SiteId)> Each) const;
  /// The handle or the pointer that an argument is set to, if it is.
  Value bound(const Object &Kernel, int64_t Index) const {
    return Facts.get(Argument, Kernel.Id, Index);
  }
  /// Counts the arguments that were set for the first time.
  uint64_t newlySet() const { return NewlySet; }

  void set(const Call &C);
  void clone(const Object &Original, Object &Copy);
  void launch(const Call &C);
  /// Adds a launch to a command buffer.
  void record(const Call &C);
  /// Code that is not followed has the kernel, and may set any argument, now or later.
  void share(const Object &Kernel) { Facts.set(Argument, Kernel.Id, Unknown, AnyIndex); }
  /// It may have changed those that are set, or only one, and launched the kernel.
  void forget(const Object &Kernel, std::optional<int64_t> Only = std::nullopt);

private:
  /// By index: the handle or the pointer, or 0 for plain data; and where it was set.
  static constexpr Fact Argument{.Name = "argument", .Overflows = Fact::Overflow::MayWrite};
  static constexpr Fact SetAt{.Name = "argument-set-at"};
  /// See `Launch::Numbers`.
  static constexpr Fact Number{.Name = "argument-number", .Widens = Fact::Widen::UnknownAtOnce};
  static constexpr int64_t AnyIndex = -1;

  Value given(const Call &C) const;
  void bind(const Call &C, const Object &Kernel, int64_t Index, Value Bound);
  Value numberGiven(const Call &C, const KernelData &Kernel, int64_t Index) const;
  const Launch &describe(const Call &C, const Object &Kernel);
  bool hasWorkItems(const Call &C) const;
  bool mayLeaveUnread(const Object &Kernel, int64_t Index) const;
  void run(const Call &C, const Object &Kernel);

  /// The kernels that have had an argument set.
  llvm::SetVector<const Object *> Prepared;
  uint64_t NewlySet = 0;
  std::deque<Launch> Launches;
};

} // namespace cllint::opencl
