// Decides which findings a run reports: those that no comment, baseline or revision accounts for.
#pragma once

#include "input/Revision.h"
#include "output/Report.h"

namespace cllint::tool {

class Gate {
public:
  /// Reads what can be refused, before the long part. The arguments have to outlive the gate.
  static llvm::Expected<Gate> open(const Project &P, const Options &Given,
                                   llvm::ArrayRef<opencl::EnabledCheck> Checks);

  /// Lints the project, or a changed form of it. Gives all that no comment suppresses.
  Report collect(const Project &In, Sources &Text) const;
  /// Takes out what the baseline or the revision has.
  Report judge(Report All, Sources &Text);
  /// As `judge`, and writes or prunes the baseline if that is asked for. With --write-baseline,
  /// that file takes every finding and none is reported.
  llvm::Expected<Report> settle(Report All, Sources &Text);

private:
  Gate(const Project &P, const Options &Given, llvm::ArrayRef<opencl::EnabledCheck> Checks)
      : P(P), Given(Given), Checks(Checks) {}

  const std::vector<Identity> &inRevision(const Report &Today);
  bool wasLookedFor(const Identity &Entry, const Report &Run, Sources &Text) const;

  const Project &P;
  const Options &Given;
  const llvm::ArrayRef<opencl::EnabledCheck> Checks;
  std::vector<Identity> Accepted;
  std::optional<Revision> Old;
  std::optional<std::vector<Identity>> OldFindings;
};

} // namespace cllint::tool
