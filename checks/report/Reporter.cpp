#include "report/Reporter.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::report {

using namespace symbolic;

Draft &Reporter::add(SiteId Where, std::string Message) {
  if (Muted)
    return Dropped = {};
  Draft &D = Drafts.emplace_back();
  D.By = Running;
  D.Kind = Running->Kind;
  D.Where = Where;
  D.Message = std::move(Message);
  D.When = M.Now.Condition;
  if (Where && Where == RunningCall.first)
    D.unless(RunningCall.second);
  return D;
}

/// Leaves out the paths on which a loop runs no times: they are seldom real, and give false alarms.
Guard Reporter::withoutEmptyLoops(Guard When) {
  const std::vector<Atom> Deciding = M.G.support(M.G.simplify(When, M.Now.Condition));
  if (Deciding.empty())
    return When;
  for (const Guard Empty : M.EmptyLoops)
    if (llvm::binary_search(Deciding, M.G.support(Empty).back()) && !M.proves(Empty))
      When = M.G.without(When, Empty);
  return When;
}

bool Reporter::stands(const Draft &D, Guard Faulty) {
  bool Always = D.Needs == Draft::EveryPath;
  if (D.Needs == Draft::PlainPath) {
    // An equality takes two atoms.
    const Guard Decider = M.G.simplify(Faulty, M.Now.Condition);
    const std::vector<Atom> Deciding = M.G.support(Decider);
    const std::vector<Atom> Passed = M.G.support(M.G.simplify(M.Now.Condition, Decider));
    Always = Deciding.size() > 2 ||
             (!Deciding.empty() && !Passed.empty() && Passed.back() >= Deciding.front());
  }
  // Some input must lead to the fault, whatever values the guesses (the symbols for lost values)
  // have.
  const Guard Fine = M.G.exists(M.G.without(M.Now.Condition, Faulty), [&](Atom A) {
    return Always || M.V.isGuess(A) || (D.Needs == Draft::ChosenPath && M.V.testsLaterValue(A));
  });
  return M.G.without(withoutEmptyLoops(D.When), Fine) != Never;
}

void Reporter::decide() {
  // The drafts that one check has for one site are cases of one fault.
  llvm::SmallDenseMap<std::pair<const Author *, SiteId>, llvm::SmallVector<Guard, 2>> Cases;
  for (const Draft &D : Drafts) {
    Cases[{D.By, D.Where}].push_back(D.When);
    if (D.Explains)
      Explained.insert(D.Explains);
  }
  for (const Draft &D : Drafts) {
    const std::pair Cause(D.By, D.Cause ? D.Cause : D.Where);
    if (Causes.contains(Cause) || Explained.contains(D.IsSymptomAt))
      continue;
    Guard Faulty = Never;
    for (const Guard When : Cases[{D.By, D.Where}])
      Faulty = M.G.either(Faulty, When);
    if (stands(D, Faulty)) {
      Causes.insert(Cause);
      Decided.emplace_back(D).Latest =
          std::ranges::max(D.sites(), {}, [&](SiteId At) { return M.site(At).LastVisit; });
    }
  }
  Drafts.clear();
}

void Reporter::finish() {
  llvm::DenseSet<std::pair<const Author *, SiteId>> Subjects;
  for (const Draft &D : std::exchange(Decided, {}))
    if (!D.By->IsSilent &&
        llvm::none_of(D.Withdrawals, [](const auto &Holds) { return Holds(); }) &&
        (!D.Subject || Subjects.insert({D.By, D.Subject}).second))
      Decided.push_back(D);
}

std::vector<FaultId> Reporter::faults() const {
  std::vector<FaultId> All;
  All.reserve(Decided.size());
  for (const Draft &D : Decided)
    All.push_back(verdictOf(D).Fault);
  return All;
}

Verdict Reporter::verdictOf(const Draft &D) const {
  Verdict Said{{D.By, {}}, nullptr, D.Message};
  for (SiteId At = D.Where; At; At = M.site(At).Caller) {
    Said.Fault.Stack.push_back(M.site(At).Where);
    Said.Under = M.site(At).In;
  }
  return Said;
}

void Reporter::guessKernel(const Position &Defined, llvm::StringRef Name, SiteId Made) {
  GuessedKernels.try_emplace(
      Defined, Note{position(Made), "the program's source is not known, so '" + Name.str() +
                                        "' is matched to a kernel by its name alone"});
}

SiteId Reporter::inUserCode(SiteId At) const {
  while ((M.site(At).In->IsLibrary || M.site(At).In->Forwards) && M.site(At).Caller)
    At = M.site(At).Caller;
  return At;
}

Position Reporter::position(SiteId At) const {
  return M.Program.position(M.site(inUserCode(At)).Where);
}

} // namespace cllint::report
