#include "report/Publisher.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace cllint::report {
namespace {

constexpr unsigned MostCallNotes = 6;

/// The bindings, the C++ library and the bodies that the frontend makes up are taken to be right.
bool mayOwnFaults(const ir::Function &F) {
  return F.Effects == ir::Function::Unseen && F.Where.File;
}

Handover handoverOf(const api::Function &Called) {
  using enum api::Action;
  const auto ForMemory = [](api::ObjectKind Kind, Handover Does) {
    return Kind == api::ObjectKind::Memory ? Does : Handover::None;
  };
  switch (Called.Does) {
  case Create:
    return ForMemory(Called.Makes, Handover::Create);
  case SvmAllocate:
    return Handover::Create;
  case Transfer:
    return Handover::Transfer;
  case Launch:
    return Handover::Launch;
  case Map:
  case SvmMap:
    return Handover::Map;
  case Unmap:
  case SvmUnmap:
    return Handover::Unmap;
  case Release:
    return ForMemory(api::objectOf(Called.Parameters.front()), Handover::Release);
  case SvmFree:
    return Handover::Release;
  default:
    return Handover::None;
  }
}

} // namespace

class Publisher {
public:
  Publisher(const Reporter &Root, const Draft &D, const program::Usage &Uses)
      : Root(Root), M(Root.M), D(D), Uses(Uses) {
    for (SiteId At = D.Where; At; At = M.site(At).Caller)
      Stack.push_back(At);
  }

  std::optional<Finding> run(OwnFaultTest IsOwn) {
    findOwner(IsOwn);
    findPlace();
    if (!D.By->Covers(position(Stack[Shown]).File))
      return std::nullopt;
    F = {position(Stack[Shown]), D.By->Name, D.Message, D.Kind};
    F.Does = handoverAt(D.Where);
    if (Shown != Fault) {
      F.Message = ("in this call to '" + functionAt(Stack[Shown - 1]) + "', " + D.Message).str();
      addNote(Stack[Fault], ("it happens here, in '" + functionAt(Stack[Fault]) + "'").str());
    }
    if (D.IsMendedAtCause)
      F.Source = Root.position(D.Cause);
    addRoute();
    addStory();
    addAssumptions();
    addFix();
    return std::move(F);
  }

private:
  const ir::Function &frame(size_t Level) const { return *M.site(Stack[Level]).In; }
  llvm::StringRef functionAt(SiteId At) const { return M.text(M.site(At).In->Name); }
  Position position(SiteId At) const { return M.Program.position(M.site(At).Where); }
  size_t levelOf(SiteId At) const { return llvm::find(Stack, At) - Stack.begin(); }

  /// None if the calls there do several things.
  Handover handoverAt(SiteId At) const {
    Handover Only = Handover::None;
    for (const api::Function *Called : Uses.apiAt(M.site(At).Where))
      if (const Handover Does = handoverOf(*Called); Does != Handover::None) {
        if (Only != Handover::None && Only != Does)
          return Handover::None;
        Only = Does;
      }
    return Only;
  }

  /// True if the site is in the same run of a function as that level of the stack, or below it.
  bool isWithin(SiteId At, size_t Level) const {
    while (At && M.site(At).Caller != M.site(Stack[Level]).Caller)
      At = M.site(At).Caller;
    return At;
  }

  /// Each test runs a function with all that it calls. A fault that one function owns also shows in
  /// its callers, so the outer levels of a long chain are bisected.
  void findOwner(OwnFaultTest IsOwn) {
    constexpr size_t MostTestedInTurn = 16;
    const auto NeedsCaller = [&](size_t Level) {
      FaultId Seen{D.By, {}};
      for (const SiteId At : llvm::ArrayRef(Stack).take_front(Level + 1))
        Seen.Stack.push_back(M.site(At).Where);
      return !IsOwn(frame(Level), Seen);
    };
    llvm::SmallVector<size_t, MostTestedInTurn> Levels;
    for (size_t Level = 0; Level + 1 < Stack.size(); ++Level)
      if (mayOwnFaults(frame(Level)))
        Levels.push_back(Level);
    size_t *Outer = Levels.begin() + std::min(Levels.size(), MostTestedInTurn);
    size_t *Found = std::find_if_not(Levels.begin(), Outer, NeedsCaller);
    if (Found == Outer)
      Found = std::partition_point(Outer, Levels.end(), NeedsCaller);
    Owner = Found == Levels.end() ? Stack.size() - 1 : *Found;
    Fault = std::min(Owner, levelOf(Root.inUserCode(D.Where)));
  }

  /// A helper that only one place calls is a part of its caller, and its own line says more than
  /// the call would. That ends where it is in another file than the step that causes the fault.
  bool belongsToCaller(size_t Helper) const {
    if (!D.By->Covers(position(Stack[Helper]).File))
      return true;
    return !D.IsMendedAtCause && (!Uses.hasOneCaller(frame(Helper)) ||
                                  (D.Cause && !isWithin(D.Cause, Helper) &&
                                   frame(Helper).Where.File != frame(Helper + 1).Where.File));
  }

  void findPlace() {
    Shown = Fault;
    for (size_t Level = Fault; Level < Owner; ++Level)
      if (!frame(Level + 1).IsLibrary && (frame(Level).IsLibrary || belongsToCaller(Level)))
        Shown = Level + 1;
  }

  void addRoute() {
    for (size_t Level = Fault; Level <= std::max(Owner, levelOf(Root.inUserCode(D.Where))); ++Level)
      if (const ir::Function &In = frame(Level); Level == Fault || !In.IsLibrary)
        F.Route.push_back(
            {position(Stack[Level]), M.text(In.Name).str(), In.Where.Line, In.End.Line});
  }

  /// A note inside a library or a plain wrapper moves to its call, unless the finding is there.
  SiteId visible(SiteId At) const {
    const SiteId Outside = Root.inUserCode(At);
    while (At != Outside && M.site(At).Caller != M.site(Stack[Fault]).Caller)
      At = M.site(At).Caller;
    return At;
  }

  void addNote(SiteId At, std::string Message) {
    F.Notes.push_back({position(At), std::move(Message)});
    Steps.push_back(At);
  }

  SiteId tellCall(SiteId Inside) {
    const SiteId Call = visible(M.site(Inside).Caller);
    if (Call != Stack[Shown])
      addNote(Call, ("through this call to '" + functionAt(Inside) + "'").str());
    return Call;
  }

  void addStory() {
    SiteId At = Stack[Fault];
    for (unsigned Told = 0; M.site(At).Caller && Told < MostCallNotes; ++Told)
      At = tellCall(At);
    const auto IsOnStack = [&](SiteId Call) { return !Call || llvm::is_contained(Stack, Call); };
    for (const auto &[Where, Message] : D.Notes) {
      At = visible(Where);
      addNote(At, Message);
      F.Notes.back().Does = handoverAt(Where);
      // For a step in another callee, the call that left the finding's own stack.
      while (M.site(At).Caller && !IsOnStack(M.site(M.site(At).Caller).Caller))
        At = M.site(At).Caller;
      if (!IsOnStack(M.site(At).Caller))
        tellCall(At);
    }
    orderSteps();
    llvm::append_range(F.Notes, D.KernelNotes);
  }

  /// Sites are numbered as they are first reached, which is their order in time. In a loop, the
  /// step that showed the fault may have been reached before in an earlier iteration; it goes last.
  void orderSteps() {
    Steps.push_back(Stack[Shown]);
    const auto Time = [&](size_t Index) {
      return std::tuple(Steps[Index] == D.Latest, Steps[Index], Index);
    };
    auto Order = llvm::to_vector(llvm::seq(Steps.size()));
    std::ranges::sort(Order, {}, Time);
    for (const auto &[Rank, Index] : llvm::enumerate(Order))
      (Index < F.Notes.size() ? F.Notes[Index].Step : F.Step) = Rank + 1;
  }

  void addAssumptions() {
    const auto Tell = [&](Position Where, llvm::StringRef Text) {
      if (llvm::none_of(F.Notes, [&](const Note &Each) { return Each.Message == Text; }))
        F.Notes.push_back({std::move(Where), Text.str()});
    };
    for (const SiteId At : D.sites())
      if (const auto Found = M.Program.Assumptions.find(M.site(At).Where);
          Found != M.Program.Assumptions.end())
        Tell(Root.position(At), M.text(Found->second));
    for (const Note &Each : D.KernelNotes)
      if (const auto Found =
              std::make_reverse_iterator(Root.GuessedKernels.upper_bound(Each.Where));
          Found != Root.GuessedKernels.rend() && Found->first.File == Each.Where.File)
        Tell(Found->second.Where, Found->second.Message);
  }

  /// An edit in a helper serves all its callers, so the fault must not be that of just one.
  void addFix() {
    if (!D.Fix)
      return;
    const auto IsAbove = [&](SiteId Call) {
      return !Call || llvm::is_contained(llvm::ArrayRef(Stack).drop_front(Owner + 1), Call);
    };
    for (SiteId At = D.FixAt; !IsAbove(M.site(At).Caller); At = M.site(At).Caller)
      if (!Uses.hasOneCaller(*M.site(At).In))
        return;
    if (Position Starts = M.Program.position(D.Fix->Starts); D.By->Covers(Starts.File))
      F.Fix = {std::move(Starts), M.text(D.Fix->Old).str(), M.text(D.Fix->New).str()};
  }

  const Reporter &Root;
  const symbolic::Machine &M;
  const Draft &D;
  const program::Usage &Uses;
  /// The draft's site, and then the calls that lead there.
  llvm::SmallVector<SiteId, 8> Stack;
  /// Levels of that: the faulty statement in the user's code; the place of the finding; and the
  /// innermost function that has the fault whoever calls it.
  size_t Fault = 0, Shown = 0, Owner = 0;
  Finding F;
  /// The site of each note so far.
  llvm::SmallVector<SiteId, 8> Steps;
};

std::optional<Finding> publish(const Reporter &Root, const Draft &D, const program::Usage &Uses,
                               OwnFaultTest IsOwn) {
  return Publisher(Root, D, Uses).run(IsOwn);
}

} // namespace cllint::report
