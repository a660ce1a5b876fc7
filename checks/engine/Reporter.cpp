#include "engine/Reporter.h"

#include "engine/Check.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::engine {

std::string quoted(llvm::StringRef Name, llvm::StringRef Otherwise) {
  return Name.empty() ? Otherwise.str() : ("'" + Name + "'").str();
}

Draft &Draft::note(SiteId At, std::string Text) {
  if (At)
    Notes.emplace_back(At, std::move(Text));
  return *this;
}

Draft &Draft::note(const Position &At, std::string Text) {
  if (At.Line)
    KernelNotes.push_back({At, std::move(Text)});
  return *this;
}

Draft &Draft::category(Category Of) {
  Kind = Of;
  return *this;
}

Draft &Draft::onEveryPath() {
  Needs = EveryPath;
  return *this;
}

Draft &Draft::onPlainPath() {
  Needs = PlainPath;
  return *this;
}

Draft &Draft::unless(const bool &Flag) {
  Excuses.push_back(&Flag);
  return *this;
}

Draft &Draft::fix(SiteId At, const ir::Instruction &Call, ir::Rewrite::Purpose For,
                  ir::TextId About) {
  for (const ir::Rewrite &Each : Call.Rewrites)
    if (Each.For == For && Each.Subject == About)
      std::tie(FixAt, Fix) = std::tuple(At, &Each);
  return *this;
}

llvm::SmallVector<SiteId, 8> Draft::sites() const {
  llvm::SmallVector<SiteId, 8> All{Where};
  llvm::append_range(All, llvm::make_first_range(Notes));
  return All;
}

Draft &Draft::causedBy(SiteId At) {
  Cause = At;
  return *this;
}

Draft &Draft::onePer(SiteId Made) {
  Subject = Made;
  return *this;
}

Draft &Draft::mendedAt(SiteId At) {
  IsMendedAtCause = true;
  return causedBy(At);
}

Draft &Reporter::add(SiteId Where, std::string Message) {
  Draft &D = Drafts.emplace_back();
  D.By = Running;
  D.Kind = Running->Kind;
  D.Where = Where;
  D.Message = std::move(Message);
  D.When = M.Now.Condition;
  if (Where && Where == Excuse.first)
    D.unless(*Excuse.second);
  return D;
}

void Reporter::raise(llvm::function_ref<void(const Check &)> Handler) {
  if (Muted)
    return;
  for (const EnabledCheck &Each : Checks) {
    Running = &Each;
    M.cases([&] { Handler(*Each.Instance); });
  }
}

/// Programs seldom allow for a loop that runs no times, and seldom meet one.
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
  // Some input must make it a fault whichever way the guesses fall.
  const Guard Fine = M.G.exists(M.G.without(M.Now.Condition, Faulty),
                                [&](Atom A) { return Always || M.V.isGuess(A); });
  return M.G.without(withoutEmptyLoops(D.When), Fine) != Never;
}

void Reporter::decide() {
  for (const Draft &D : Drafts) {
    const std::pair Cause(D.By, D.Cause ? D.Cause : D.Where);
    if (Causes.contains(Cause))
      continue;
    Guard Faulty = Never;
    for (const Draft &Other : Drafts)
      if (Other.By == D.By && Other.Where == D.Where)
        Faulty = M.G.either(Faulty, Other.When);
    if (stands(D, Faulty)) {
      Causes.insert(Cause);
      Decided.emplace_back(D).Latest =
          std::ranges::max(D.sites(), {}, [&](SiteId At) { return M.site(At).LastVisit; });
    }
  }
  Drafts.clear();
}

void Reporter::finish() {
  llvm::DenseSet<std::pair<const EnabledCheck *, SiteId>> Subjects;
  for (const Draft &D : std::exchange(Decided, {}))
    if (llvm::none_of(D.Excuses, [](const bool *Flag) { return *Flag; }) &&
        (!D.Subject || Subjects.insert({D.By, D.Subject}).second))
      Decided.push_back(D);
}

std::vector<Trace> Reporter::traces() const {
  std::vector<Trace> All;
  for (const Draft &D : Decided) {
    Trace &New = All.emplace_back(Trace{D.By, {}});
    for (SiteId At = D.Where; At; At = M.site(At).Caller)
      New.Stack.push_back(M.site(At).Where);
  }
  return All;
}

void Reporter::guessKernel(const kernels::Signature &Found, SiteId Made) {
  GuessedKernels.try_emplace(
      Found.Where, Note{position(Made), "the program's source is not known, so '" + Found.Name +
                                            "' is matched to a kernel by its name alone"});
}

SiteId Reporter::inUserCode(SiteId At) const {
  while ((M.site(At).In->IsLibrary || M.site(At).In->Forwards) && M.site(At).Caller)
    At = M.site(At).Caller;
  return At;
}

Position Reporter::position(SiteId At) const {
  return positionOf(M.site(inUserCode(At)).Where, M.Program);
}

} // namespace cllint::engine
