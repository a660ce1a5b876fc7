// Checks a component's functions in the state that its other functions leave. A fault is reported
// only if no further call that the component offers would keep it from happening; if one would, it
// is the caller's to avoid.
#pragma once

#include "interpreter/OwnFaults.h"
#include "interpreter/Result.h"
#include "program/Components.h"

namespace cllint::interpreter {

class Lifecycles {
public:
  /// All the runs together may take about so much work, as `Root::work` counts it.
  Lifecycles(const program::Component &Of, const Setting &Given, uint64_t Work,
             llvm::StringRef Traced, Result &Into)
      : Of(Of), Given(Given), Program(Given.Known.Program), WorkLeft(Work), Traced(Traced),
        Into(Into), Alone(Given) {}

  /// Drives each entry that no root has run with its objects in sight.
  void explore();
  /// Makes just the calls that the configuration states.
  void follow(llvm::ArrayRef<const program::Member *> Stated);

private:
  int64_t expectedWork(const program::Sequence &Calls) const;
  void check(const program::Sequence &Calls);
  void run(Root &R, const program::Sequence &Calls, bool ChecksAll = false);
  bool shows(const program::Sequence &Calls, const report::Verdict &Fault, bool ChecksAll = false);
  program::Sequence shorten(program::Sequence Calls, const report::Verdict &Fault);
  bool isOwn(const report::Verdict &Fault);
  void add(const Root &From, const report::Draft &D, const program::Sequence &Calls,
           llvm::StringRef Lead);

  const program::Component &Of;
  const Setting &Given;
  const program::WholeProgram &Program;
  int64_t WorkLeft;
  const llvm::StringRef Traced;
  Result &Into;
  OwnFaults Alone;
  /// What the runs so far have found, by their calls.
  std::map<std::pair<std::vector<const program::Member *>, bool>, std::vector<report::Verdict>>
      Runs;
  std::set<report::FaultId> Reported;
};

} // namespace cllint::interpreter
