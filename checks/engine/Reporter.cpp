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

Draft &Draft::category(Category Of) {
  Kind = Of;
  return *this;
}

Draft &Draft::onEveryPath() {
  EveryPath = true;
  return *this;
}

Draft &Draft::causedBy(SiteId At) {
  Cause = At;
  return *this;
}

Draft &Reporter::add(SiteId Where, std::string Message) {
  Draft &D = Drafts.emplace_back();
  D.By = Running;
  D.Kind = Running->Kind;
  D.Where = Where;
  D.Message = std::move(Message);
  D.When = M.Now.Condition;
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

void Reporter::decide() {
  for (const Draft &D : Drafts) {
    Guard Faulty = Never;
    for (const Draft &Other : Drafts)
      if (Other.By == D.By && Other.Where == D.Where)
        Faulty = M.G.either(Faulty, Other.When);
    // Some input must make it a fault whichever way the guesses fall.
    const Guard Fine = M.G.exists(M.G.without(M.Now.Condition, Faulty),
                                  [&](Atom A) { return D.EveryPath || M.V.isGuess(A); });
    if (M.G.without(D.When, Fine) != Never &&
        Causes.insert({D.By, D.Cause ? D.Cause : D.Where}).second)
      publish(D);
  }
  Drafts.clear();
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

void Reporter::publish(const Draft &D) {
  Finding F{position(D.Where), D.By->Name, D.Message, D.Kind, {}};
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
  Findings.push_back(std::move(F));
}

} // namespace cllint::engine
