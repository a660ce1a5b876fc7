#include "symbolic/Machine.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cllint::symbolic {

Machine::Machine(const ir::Module &Program)
    : Program(Program), V(G, Now.Condition), Cells(1), Sites(1) {}

CellId Machine::addCell(const Cell &New) {
  Cells.push_back(New);
  return static_cast<CellId>(Cells.size() - 1);
}

void Machine::set(CellId Id, Value New) {
  CL_LINT_ASSERT(Id && Id < Cells.size(), "the cell exists");
  if (CaseDepth)
    Journal.emplace_back(Id, get(Id));
  Now.Cells.set(Id, New);
}

Value Machine::evaluate(llvm::function_ref<Value()> Body) {
  const Guard Whole = Now.Condition;
  const llvm::SaveAndRestore Depth(CaseDepth, CaseDepth + 1);
  const llvm::SaveAndRestore Exhausted(OutOfCases);
  Alternatives Results;
  for (Guard Left = Whole; Left != Never;) {
    if (Results.size() == limits::Cases || (Left != Whole && isUnwieldy(Left))) {
      OutOfCases = true;
      Exceeded.add(Budget::Alternatives);
    }
    const size_t Start = Journal.size();
    Now.Condition = Left;
    const Value Result = Body();
    const Guard Case = std::exchange(Now.Condition, Whole);
    // Nearly always there is only one.
    if (Case == Whole) {
      if (CaseDepth == 1)
        Journal.clear();
      return Result;
    }
    Left = G.without(Left, Case);
    Results.push_back({Result, G.simplify(Case, Whole)});
    // The first entry for a cell has what the other cases see there.
    llvm::SmallDenseSet<CellId, 8> Seen;
    for (size_t At = Start; At < Journal.size(); ++At)
      if (const auto [Id, Old] = Journal[At]; Seen.insert(Id).second)
        Now.Cells.set(Id, join(Cells[Id], Results.back().When, get(Id), Old));
  }
  if (CaseDepth == 1)
    Journal.clear();
  return Results.size() == 1 ? Results.front().Is : V.choice(std::move(Results));
}

void Machine::cases(llvm::function_ref<void()> Body) {
  evaluate([&] { return Body(), Absent; });
}

Value Machine::pick(Value Among) {
  Among = settle(Among);
  if (!V.isChoice(Among))
    return Among;
  CL_LINT_ASSERT(CaseDepth, "an alternative is picked inside `cases`, which runs the others too");
  // Even when no further case can be afforded, what was picked before stays picked.
  const bool MaySplit = !OutOfCases && !isUnwieldy(Now.Condition);
  for (const Alternative &A : V.alternatives(Among))
    if (MaySplit ? G.meet(Now.Condition, A.When) : proves(A.When)) {
      Now.Condition = G.both(Now.Condition, A.When);
      return A.Is;
    }
  V.Dropped.push_back(Among);
  return Unknown;
}

Guard Machine::where(Value Among, llvm::function_ref<bool(Value)> Test) {
  Guard Found = Never;
  // Settling the whole would build a new choice, which may be too large to keep.
  for (const Alternative &A : V.alternatives(Among))
    if (const Value Is = G.meet(A.When, Now.Condition) ? settle(A.Is) : Unknown;
        V.isTerm(Is) && Test(Is))
      Found = G.either(Found, A.When);
  return Found;
}

bool Machine::isUnwieldy(Guard Large) {
  return G.isLargerThan(Large, 4 * limits::pathNodes(G.nodes()));
}

Guard Machine::gather(Guard Before, Guard More, Guard IfTooLarge) {
  const Guard All = G.either(Before, More);
  return isUnwieldy(All) ? IfTooLarge : All;
}

void Machine::assume(Guard Holds) {
  Now.Condition = G.both(Now.Condition, Holds);
  // What unseen calls returned long ago goes first: it is seldom tested twice.
  for (bool OnlyResults = true; G.isLargerThan(Now.Condition, limits::pathNodes(G.nodes()));) {
    std::vector<Atom> Old = G.support(Now.Condition);
    if (std::exchange(OnlyResults, false))
      llvm::erase_if(Old, [&](Atom A) { return !V.testsResult(A) && !V.isGuess(A); });
    else
      Exceeded.add(Budget::Conditions);
    Old.resize((Old.size() + 1) / 2);
    for (const Atom A : Old)
      V.markAsGuess(A);
    Now.Condition = G.exists(Now.Condition, [&](Atom A) { return llvm::binary_search(Old, A); });
  }
}

void Machine::prune() {
  for (const Store::Difference &D : Now.Cells.compare({}))
    Now.Cells.set(D.Cell, V.transform(D.Mine, std::identity()));
}

Value Machine::freshUnknown(Value Mine, Value Theirs) {
  return V.tracedTo(V.fresh(Symbol::Input, {}), std::max(Mine, Theirs));
}

Value Machine::joinFact(const Fact &Which, Guard IfMine, Value Mine, Value Theirs) {
  if (Mine != Theirs && Which.Joins != Fact::Join::Choice)
    return Which.Joins == Fact::Join::Absent ? Absent : freshUnknown(Mine, Theirs);
  const size_t Before = V.Dropped.size();
  const Value Joined = V.select(IfMine, Mine, Theirs);
  if (Which.Overflows == Fact::Overflow::MayWrite) {
    llvm::append_range(LostToWrites, llvm::drop_begin(V.Dropped, Before));
    V.Dropped.resize(Before);
  }
  if (Which.Overflows == Fact::Overflow::IsReported && Joined == Unknown && Mine != Unknown &&
      Theirs != Unknown)
    Exceeded.add(Budget::Alternatives);
  return Joined;
}

Value Machine::join(const Cell &Where, Guard IfMine, Value Mine, Value Theirs) {
  if (Where.Holds)
    return joinFact(*Where.Holds, IfMine, Mine, Theirs);
  // Joining two different unknown contents gives a fresh unknown.
  const auto IsData = [&](Value Each) { return V.isTerm(Each) && !V.asConstant(Each); };
  if (Where.Is == Cell::Fill && Mine != Theirs && IsData(Mine) && IsData(Theirs))
    return freshUnknown(Mine, Theirs);
  if (Mine == Unknown || Theirs == Unknown) {
    V.Dropped.insert(V.Dropped.end(), {Mine, Theirs});
    return Unknown;
  }
  return V.select(IfMine, Mine, Theirs);
}

void Machine::merge(const Paths &Other) {
  CL_LINT_ASSERT(Now.Mode == Other.Mode, "only paths of one mode are merged");
  CL_LINT_ASSERT(!CaseDepth, "paths are not merged within a case");
  if (Now.Latest != Other.Latest)
    Now.Latest = NoCall;
  Guard Mine = Now.Condition;
  // Forgotten conditions can leave the two sides with paths in common.
  if (const Guard Common = G.both(Mine, Other.Condition); Common != Never)
    Mine = G.without(Mine, G.both(Common, V.addGuess()));
  Now.Condition = G.either(Now.Condition, Other.Condition);
  const Guard IfMine = G.simplify(Mine, Now.Condition);
  for (const Store::Difference &D : Now.Cells.compare(Other.Cells))
    Now.Cells.set(D.Cell, join(Cells[D.Cell], IfMine, D.Mine, D.Theirs));
  assume(Always);
}

SiteId Machine::site(ir::Location Where, SiteId Caller, const ir::Function *In) {
  SiteId &Id = SiteIds[{uint64_t{Where.File} << 32 | Where.Line,
                        uint64_t{Where.Column} << 32 | Caller, Where.Expansion, In}];
  if (!Id) {
    Id = static_cast<SiteId>(Sites.size());
    Sites.push_back({Where, Caller, In});
  }
  Sites[Id].LastVisit = ++Visits;
  return Id;
}

} // namespace cllint::symbolic
