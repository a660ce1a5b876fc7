#include "engine/Reporter.h"

#include "engine/Check.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::engine {
namespace {

constexpr unsigned MostCallNotes = 6;

} // namespace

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

Draft &Draft::fix(const ir::Argument *Given, std::string Text) {
  if (Given && Given->Written && !Text.empty())
    std::tie(FixAt, Old, New) = std::tuple(Given->Starts, Given->Written, std::move(Text));
  return *this;
}

Draft &Draft::fix(const ir::Instruction &Call, std::string Before) {
  if (Call.Editable && !Before.empty())
    std::tie(FixAt, Old, New) = std::tuple(Call.Where, 0, std::move(Before));
  return *this;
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
      Decided.push_back(D);
    }
  }
  Drafts.clear();
}

void Reporter::finish() {
  llvm::DenseSet<std::pair<const EnabledCheck *, SiteId>> Subjects;
  for (const Draft &D : std::exchange(Decided, {}))
    if (llvm::none_of(D.Excuses, [](const bool *Flag) { return *Flag; }) &&
        (!D.Subject || Subjects.insert({D.By, D.Subject}).second))
      Findings.push_back(publish(D));
}

SiteId Reporter::inUserCode(SiteId At) const {
  while ((M.site(At).In->IsLibrary || M.site(At).In->Forwards) && M.site(At).Caller)
    At = M.site(At).Caller;
  return At;
}

Position Reporter::position(SiteId At) const {
  const ir::Location Where = M.site(inUserCode(At)).Where;
  return {M.text(Where.File).str(), Where.Line, Where.Column};
}

Finding Reporter::publish(const Draft &D) const {
  Finding F{position(D.Where), D.By->Name, D.Message, D.Kind, {}};
  F.Function = M.text(M.site(inUserCode(D.Where)).In->Name);
  if (D.IsMendedAtCause)
    F.Source = position(D.Cause);
  const auto TellCall = [&](SiteId Inside) {
    const SiteId Call = inUserCode(M.site(Inside).Caller);
    F.Notes.push_back(
        {position(Call), ("through this call to '" + M.text(M.site(Inside).In->Name) + "'").str()});
    return Call;
  };
  SiteId At = inUserCode(D.Where);
  for (unsigned Told = 0; M.site(At).Caller && Told < MostCallNotes; ++Told)
    At = TellCall(At);
  const auto IsOnStack = [&](SiteId Call) {
    SiteId Outer = D.Where;
    while (Outer && Outer != Call)
      Outer = M.site(Outer).Caller;
    return Outer == Call;
  };
  for (const auto &[Where, Message] : D.Notes) {
    F.Notes.push_back({position(Where), Message});
    // For a step in another callee, the call that left the finding's own stack.
    At = inUserCode(Where);
    while (M.site(At).Caller && !IsOnStack(M.site(M.site(At).Caller).Caller))
      At = M.site(At).Caller;
    if (!IsOnStack(M.site(At).Caller) && M.site(At).Caller != D.Where)
      TellCall(At);
  }
  llvm::append_range(F.Notes, D.KernelNotes);
  if (D.FixAt.File)
    F.Fix = {
        {M.text(D.FixAt.File).str(), D.FixAt.Line, D.FixAt.Column}, M.text(D.Old).str(), D.New};
  return F;
}

} // namespace cllint::engine
