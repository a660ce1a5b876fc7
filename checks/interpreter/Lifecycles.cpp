#include "interpreter/Lifecycles.h"

#include "interpreter/Turns.h"
#include "report/Publisher.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cllint::interpreter {

using program::Member;
using program::Sequence;
using report::Verdict;

void Lifecycles::run(Root &R, const Sequence &Calls, bool ChecksAll) {
  Turns Caller(R, Of);
  std::string Trace;
  if (!Traced.empty())
    Caller.trace(Traced, Trace);
  Caller.run(Calls, ChecksAll);
  if (!Trace.empty())
    Into.Traces.push_back(std::move(Trace));
  WorkLeft -= static_cast<int64_t>(R.work());
}

bool Lifecycles::shows(const Sequence &Calls, const Verdict &Fault, bool ChecksAll) {
  std::vector<const Member *> Key = Calls.Before;
  Key.insert(Key.end(), {Calls.Twice ? Calls.Subject : nullptr, Calls.Between, Calls.Subject});
  if (!Runs.contains({Key, ChecksAll})) {
    // A fault that there is no time left to confirm is not reported.
    if (WorkLeft < -static_cast<int64_t>(limits::ComponentWork))
      return false;
    Root R(Given, Start::Lifecycle);
    run(R, Calls, ChecksAll);
    for (std::vector<Verdict> &Found = Runs[{Key, ChecksAll}];
         const report::Draft &D : R.Report.drafts())
      Found.push_back(R.Report.verdictOf(D));
  }
  return llvm::is_contained(Runs[{Key, ChecksAll}], Fault);
}

/// Leaves out the calls that the fault does not need.
Sequence Lifecycles::shorten(Sequence Calls, const Verdict &Fault) {
  Sequence Once = Calls;
  if (std::exchange(Once.Twice, false) && shows(Once, Fault))
    Calls = Once;
  for (size_t At = Calls.Before.size(); At > 0 && Calls.Before[At - 1]->Is != Member::Constructs;
       --At) {
    Sequence Fewer = Calls;
    Fewer.Before.erase(Fewer.Before.begin() + static_cast<int64_t>(At - 1));
    if (shows(Fewer, Fault))
      Calls = Fewer;
  }
  return Calls;
}

/// A fault that needs no earlier call is for the usual roots to report.
bool Lifecycles::isOwn(const Verdict &Fault) { return Alone.has(*Fault.Under, Fault.Fault); }

void Lifecycles::add(const Root &From, const report::Draft &D, const Sequence &Calls,
                     llvm::StringRef Lead) {
  std::optional<Finding> New =
      publish(From.Report, D, Program.Uses, std::bind_front(&OwnFaults::has, &Alone));
  if (!New)
    return;
  const ir::Module &Code = Program.Code;
  const auto Name = [&](const Member *Each) {
    return Each->Is == Member::Constructs
               ? "the constructor"
               : "'" + Code.Texts[Code.Functions[Each->Function].Name] + "'";
  };
  std::string Order =
      Lead.str() + (Calls.Twice ? "on the second call of " : "on a call of ") + Name(Calls.Subject);
  for (const auto &[Index, Each] : llvm::enumerate(Calls.Before))
    Order += (!Index ? ", after " : Index + 1 < Calls.Before.size() ? ", " : " and ") + Name(Each);
  New->Notes.push_back({Code.position(Code.Functions[Calls.Subject->Function].Where), Order});
  Into.Findings.push_back(std::move(*New));
}

void Lifecycles::check(const Sequence &Calls) {
  Root R(Given, Start::Lifecycle);
  run(R, Calls);
  // What a call leaves behind is known only roughly if it has hit a budget.
  const bool IsBlurred = R.M.Exceeded.hasAny({Budget::Steps, Budget::Conditions, Budget::Loops});
  for (const report::Draft &D : R.Report.drafts()) {
    const Verdict Fault = R.Report.verdictOf(D);
    if (Reported.contains(Fault.Fault) || isOwn(Fault))
      continue;
    const Sequence Least = shorten(Calls, Fault);
    const Category Kind = Fault.Fault.By->Kind;
    const bool IsLoss = Kind == Category::Resource;
    // What is lost in a further call is lost all the same. No call is a remedy for waste.
    if ((Least.Twice ? !IsBlurred : !Least.Before.empty()) &&
        (Kind == Category::Performance ||
         llvm::all_of(remediesFor(Least, IsLoss, Of, Program),
                      [&](const Sequence &Each) { return shows(Each, Fault, IsLoss); }))) {
      Reported.insert(Fault.Fault);
      add(R, D, Least, "");
    }
  }
}

int64_t Lifecycles::expectedWork(const Sequence &Calls) const {
  uint64_t Sum = Given.Known.costOf(Calls.Subject->Function) * (1 + Calls.Twice);
  for (const Member *Each : Calls.Before)
    Sum += Given.Known.costOf(Each->Function);
  return static_cast<int64_t>(Sum);
}

void Lifecycles::explore() {
  std::vector<const Member *> Entries;
  for (const Member &Each : Of.Members)
    if (Each.IsEntry && (Given.Known.isUninformed(Each.Function) || Each.Is >= Member::Other))
      Entries.push_back(&Each);
  std::ranges::sort(Entries, {}, [&](const Member *Each) {
    return std::pair(Program.Graph.Functions[Each->Function].Weight, Each);
  });
  for (const Member *Each : Entries)
    for (const Sequence &Calls :
         sequencesFor(*Each, Given.Known.isRepeated(Each->Function), Of, Program))
      if (expectedWork(Calls) < WorkLeft)
        check(Calls);
}

void Lifecycles::follow(llvm::ArrayRef<const Member *> Stated) {
  const Sequence Calls{Stated.drop_back(), Stated.back()};
  Root R(Given, Start::Lifecycle);
  run(R, Calls, true);
  for (const report::Draft &D : R.Report.drafts())
    if (!isOwn(R.Report.verdictOf(D)))
      add(R, D, Calls, "in the configured order, at the latest ");
}

} // namespace cllint::interpreter
