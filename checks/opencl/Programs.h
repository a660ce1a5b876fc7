// Programs: their sources, their builds, and finding the kernels that are made from them.
#pragma once

#include "opencl/Domain.h"
#include "opencl/Tallies.h"

namespace cllint::opencl {

class ProgramTable : Domain {
public:
  using Domain::Domain;

  /// True while the program has no executable.
  bool isUnbuilt(const Object &Program) const { return Facts.number(Unbuilt, Program.Id) == 1; }
  /// Runs `Each` on the kernels that the root has made from a program, each as a case of its own.
  void forEachKernel(const Object &Program, llvm::function_ref<void(const Object &)> Each) const;
  Text options(const Call &Build) const;
  /// Why that build of the program fails, if it surely does.
  std::optional<kernels::SourceError> findError(const Call &Build, const Object &Program) const;
  llvm::ArrayRef<KernelUse> kernelUses() const { return KernelUses; }

  void describe(const Call &C, Object &New);
  void build(const Call &C);
  void takeAsBuilt(const Object &Program) { Facts.clear(Unbuilt, Program.Id); }
  /// Looks up the kernel that the call creates.
  void findKernel(const Call &C, KernelData &New);
  /// The kernel that unseen code makes, if the arguments name its file and itself; else `Unknown`.
  Value loadedKernel(llvm::ArrayRef<Value> Arguments, llvm::function_ref<SiteId()> Where);

  /// The program opens a file.
  void noteOpened(llvm::StringRef Name, Value Contents);
  /// Code that is not followed is given the value, and opens it if it names a kernel file.
  void notePassed(Value Argument);
  void forgetOpened() { Facts.clear(Opened, NoSym); }

private:
  static constexpr Fact Unbuilt{.Name = "unbuilt"};
  /// The contents of the last kernel file that was opened, until a program is made.
  static constexpr Fact Opened{
      .Name = "opened", .Joins = Fact::Join::Absent, .Widens = Fact::Widen::UnknownAtOnce};

  Text source(const Call &C) const;
  void noteBuild(const Call &C, ProgramData &Built);
  const ProgramData &sourceOf(const Object &Program, const Call &C) const;
  std::string nameInTable(Value Pointer) const;
  void lookUp(const kernels::Program &In, SiteId Made, KernelData &New);
  SiteId whereNamed(const Call &C, llvm::StringRef Kernel) const;

  std::vector<KernelUse> KernelUses;
};

} // namespace cllint::opencl
