#include "engine/model/State.h"

#include "engine/core/Limits.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::engine {

using api::Role;

Value Call::operator[](Role Wanted) const {
  const ir::Argument *Found = find(Wanted);
  return Found ? Arguments[Found - Code.Arguments.data()] : Unknown;
}

llvm::StringRef Call::spelling(Role Of) const { return has(Of) ? M.text(find(Of)->Spelling) : ""; }

llvm::StringRef Call::strayConstant(Role In) const {
  if (const ir::Argument *Flags = find(In))
    for (const ir::TextId Name : Flags->Constants)
      if (api::familyOf(M.text(Name)) != api::familyOf(In))
        return M.text(Name);
  return "";
}

bool State::provesOf(Value A, Value B, llvm::function_ref<Guard(Value, Value)> Relation) const {
  A = M.pick(A);
  B = M.pick(B);
  return V.isTerm(A) && V.isTerm(B) && M.proves(Relation(A, B));
}

bool State::areEqual(Value A, Value B) const {
  return provesOf(A, B, [&](Value X, Value Y) { return V.equal(X, Y); });
}

bool State::areDifferent(Value A, Value B) const {
  return provesOf(A, B, [&](Value X, Value Y) { return M.G.negate(V.equal(X, Y)); });
}

bool State::mayBeSame(Value A, Value B) const {
  const auto IsLost = [&](Value Each) { return V.isGuess(M.pick(Each)); };
  return areEqual(A, B) || (IsLost(A) && IsLost(B));
}

bool State::wasNeverSet(Value Of) const {
  Of = M.pick(Of);
  if (V.parts(Of).size() != 1 || !V.isTerm(Of))
    return false;
  const Symbol &S = V.symbol(V.parts(Of).front().Id);
  const Region *From = Host.findRegion(S.NeverSetIn);
  return S.NeverSetIn && !Calls[M.Now.Failed].Ignored && !From->Aliased && !From->Strayed;
}

bool State::isMadeBeside(Value Of, SiteId Here) const {
  bool All = true;
  V.forEachBase(Of, [&](Sym Id) {
    if (const auto Found = Objects.find(Id); Found != Objects.end() && Found->second.MadeAt)
      All &= M.site(Found->second.MadeAt).Caller == M.site(Here).Caller;
  });
  return All;
}

Value State::entry(Value List, int64_t Index, ir::Type Ty) const {
  return Host.load(V.add(M.pick(List), Ty.Size * Index), Ty);
}

Value State::boundHandle(const Call &In) const {
  if (!In.has(Role::ArgumentValue))
    return Unknown;
  const ir::Type Ty = described(In, Role::ArgumentValue).Pointee;
  return Ty.Is == ir::Type::Handle && V.baseOf(M.pick(In[Role::ArgumentValue]))
             ? entry(In[Role::ArgumentValue], 0, Ty)
             : Unknown;
}

void State::forEachAwaited(const Call &In, llvm::function_ref<void(int64_t, Value)> Each) const {
  const Value List = In[Role::WaitList];
  const int64_t Count = std::min(constant(In[Role::WaitCount]).value_or(0), limits::ListedHandles);
  for (int64_t I = 0; I < Count && V.baseOf(M.pick(List)); ++I)
    M.cases([&] { Each(I, entry(List, I, {ir::Type::Handle, api::ObjectKind::Event})); });
}

bool State::isRunning(SiteId Loop) const {
  return std::ranges::count(Loops, Loop, &RunningLoop::Where);
}

bool State::isFromCaller(Value Pointer) const {
  return V.symbol(V.baseOf(M.pick(Pointer))).FromStart;
}

bool State::isLess(Value A, Value B) const {
  return provesOf(A, B, [&](Value X, Value Y) { return V.less(X, Y); });
}

bool State::isZero(Value Of) const { return areEqual(Of, V.constant(0)); }
bool State::isNonZero(Value Of) const { return areDifferent(Of, V.constant(0)); }

Bits State::flags(const Call &In, Role Of) const {
  if (!In.has(Of) || In.find(Of)->Logical || !In.strayConstant(Of).empty())
    return {};
  const auto [Ones, Zeros] = V.knownBits(M.pick(In[Of]));
  return {Ones, Zeros};
}

bool State::isHostData(Value Pointer) const {
  const Symbol::Kind Is = V.symbol(V.baseOf(M.pick(Pointer))).Is;
  return (Is >= Symbol::Local && Is <= Symbol::Literal) || Is == Symbol::Mapping;
}

Value State::distance(Value From, Value To) const {
  From = M.pick(From);
  To = M.pick(To);
  return V.baseOf(From) && V.baseOf(From) == V.baseOf(To) ? V.subtract(To, From) : Unknown;
}

Object *State::find(Value Handle) const {
  Handle = M.pick(Handle);
  const Sym Id = V.baseOf(Handle);
  if (!Id || Handle != V.of(Id) || (V.symbol(Id).isPlace() && V.symbol(Id).Is != Symbol::Object))
    return nullptr;
  const auto [Entry, IsNew] = Objects.try_emplace(Id);
  if (IsNew) {
    Entry->second.Id = Id;
    Entry->second.Kind = V.symbol(Id).Handle;
    Entry->second.Origin = V.constant(0);
  }
  return &Entry->second;
}

const Object *State::object(Value Handle) const { return find(Handle); }

api::ObjectKind State::kindOf(Value Handle) const {
  return V.symbol(V.baseOf(M.pick(Handle))).Handle;
}

bool State::holds(Sym Owner, Fact Which, int64_t Wanted, int64_t Index) const {
  return constant(M.fact(Owner, Which, Index)) == Wanted;
}

SiteId State::siteIn(Sym Owner, Fact Which) const {
  return std::max<int64_t>(constant(M.fact(Owner, Which)).value_or(0), 0);
}

bool State::hasEnded(const Object &O) const {
  const Value References = M.pick(M.fact(O.Id, Fact::References));
  if (References == Absent)
    return false;
  // Once its count is lost, a release by the program is taken to be the last.
  if (V.asConstant(References) == 0 || (References == Unknown && M.proves(O.Released)))
    return true;
  return M.pick(V.boolean(O.Lost)) == V.constant(1);
}

bool State::isUndefined(const Object &O) const { return holds(O.whole().Id, Fact::Undefined, 1); }
bool State::isUndefined(const Mapping &Of) const { return holds(Of.Id, Fact::Undefined, 1); }

CallId State::releasedBy(const Object &O) const {
  const CallId By = siteIn(O.Id, Fact::Released);
  // Unseen code may have put a new handle where one from outside was read from.
  return By == M.Now.Failed || Calls[M.Now.Failed].Ignored ||
                 (!O.MadeAt && hasUnseenCodeRunSince(By))
             ? 0
             : By;
}

bool State::isOnlyBorrowed(const Object &O) const {
  const Value Balance = M.pick(M.fact(O.Id, Fact::Balance));
  return O.BorrowedBy && (Balance == Absent || V.asConstant(Balance) == 0);
}

bool State::areDistinct(const Object &A, const Object &B) const {
  const auto IsClear = [&](const Object &O) {
    const Symbol &S = V.symbol(O.Id);
    return O.MadeAt || (S.Is == Symbol::Input && S.FromStart);
  };
  return A.Id != B.Id && IsClear(A) && IsClear(B);
}

void State::forEachKernel(const Object &Program,
                          llvm::function_ref<void(const Object &)> Each) const {
  for (const Object *Kernel : Program.Children)
    M.cases([&] {
      if (M.pick(Kernel->Source) == V.of(Program.Id) && exists(*Kernel))
        Each(*Kernel);
    });
}

bool State::isUnset(const Object &Kernel, int64_t Index) const {
  return Kernel.MadeAt && !Kernel.HasLooseArguments && exists(Kernel) &&
         M.pick(M.fact(Kernel.Id, Fact::Argument, Index)) == Absent &&
         M.pick(M.fact(Kernel.Id, Fact::Argument, AllArguments)) == Absent;
}

void State::forEachArgument(const Object &Kernel,
                            llvm::function_ref<void(int64_t, Value, SiteId)> Each) const {
  for (const CellId Id : M.facts(Kernel.Id, Fact::Argument)) {
    const int64_t Index = M.cell(Id).Offset;
    M.cases([&] {
      if (const Value Bound = M.pick(M.get(Id)); V.baseOf(Bound))
        Each(Index, Bound, constant(M.fact(Kernel.Id, Fact::ArgumentSite, Index)).value_or(0));
    });
  }
}

llvm::StringRef State::nameOf(const Obligation &O) const {
  // The outermost variable is the one that the user thinks of; a callee's parameter is not.
  const auto Depth = [&](SiteId At) {
    unsigned Frames = 0;
    for (; At; At = M.site(At).Caller)
      Frames += !isForwarded(At);
    return Frames;
  };
  const Holder *Best = nullptr;
  for (const Holder &H : Host.holders(O.Id))
    if (H.Name && !M.site(H.At).In->IsLibrary && !M.text(H.Name).starts_with("*") &&
        Depth(H.At) < (Best ? Depth(Best->At) : Depth(O.MadeAt) + 1))
      Best = &H;
  return M.text(Best ? Best->Name : O.Spelling);
}

const Object *State::svmAt(Value Pointer) const {
  const auto Found = Objects.find(V.baseOf(M.pick(Pointer)));
  return Found != Objects.end() && Found->second.IsSvm ? &Found->second : nullptr;
}

const Mapping *State::justUnmapped(const Object &Svm) const {
  const Sym Id = siteIn(Svm.Id, Fact::JustUnmapped);
  return Id ? &Mappings.at(Id) : nullptr;
}

const Mapping *State::mappingAt(Value Pointer) const {
  const auto Found = Mappings.find(V.baseOf(M.pick(Pointer)));
  return Found == Mappings.end() ? nullptr : &Found->second;
}

SiteId State::unmappedAt(const Mapping &Of) const {
  return Of.UnmappedBy == M.Now.Failed ? 0 : siteIn(Of.Id, Fact::Status);
}
bool State::isOpen(const Mapping &Of) const { return holds(Of.Id, Fact::Status, Open); }

State::OpenMappings State::openMappings(const Object &Of) const {
  OpenMappings Found;
  for (const CellId Id : M.facts(Of.Id, Fact::Mapped)) {
    const Value Mapped = M.pick(M.get(Id));
    if (V.asConstant(Mapped) && isOpen(Mappings.at(M.cell(Id).Offset)))
      Found.Known.push_back(&Mappings.at(M.cell(Id).Offset));
    else
      Found.MaybeOthers |= Mapped != Absent;
  }
  return Found;
}

const Mapping *State::openTwin(const Mapping &Of) const {
  if (!Of.Buffer)
    return nullptr;
  // A later map gives no new life to an old pointer, unless both are the program's own storage.
  for (const Mapping *Other : openMappings(*Of.Buffer).Known)
    if (Of.Buffer->Storage ||
        (Other->MadeBy < Of.UnmappedBy && !areDifferent(Of.Offset, Other->Offset)))
      return Other;
  return nullptr;
}

llvm::SmallVector<const Object *, 2> State::lentTo(Value Pointer) const {
  llvm::SmallVector<const Object *, 2> Found;
  for (const CellId Id : M.facts(V.baseOf(M.pick(Pointer)), Fact::Lent))
    if (constant(M.get(Id)))
      Found.push_back(&Objects.at(M.cell(Id).Offset));
  return Found;
}

llvm::SmallVector<State::Borrower, 1> State::borrowers(const HostAccess &Access) const {
  llvm::SmallVector<Borrower, 1> Found;
  const Sym Base = V.baseOf(Access.Address);
  for (const Object *Lender : lentTo(Access.Address)) {
    const Object &Buffer = *Lender;
    const Value At = distance(Buffer.Storage, Access.Address);
    const bool Whole = Buffer.IsSvm || (Buffer.Storage == V.of(Base) &&
                                        areEqual(Buffer.Size, Host.region(Base).Size));
    if (!Whole && !isZero(At) && !(isLess(V.constant(0), At) && isLess(At, Buffer.Size)))
      continue;
    OpenMappings Through = openMappings(Buffer);
    llvm::erase_if(Through.Known, [&](const Mapping *Each) {
      return isLess(At, Each->Offset) || isLess(V.add(V.add(Each->Offset, Each->Size), -1), At);
    });
    for (const Object *Child : Buffer.Children)
      Through.MaybeOthers |= !M.facts(Child->Id, Fact::Mapped).empty();
    Found.push_back({&Buffer, std::move(Through)});
  }
  return Found;
}

} // namespace cllint::engine
