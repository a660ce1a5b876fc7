// What all calls have in common, by the roles of their arguments.
#include "engine/model/Model.h"

#include "engine/Check.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::engine {
namespace {

using api::Action;
using api::Role;

constexpr ir::Type StatusType{.Is = ir::Type::Signed, .Size = 4};

bool cleansUp(Action Does) {
  return llvm::is_contained({Action::Query, Action::Retain, Action::Release, Action::Flush,
                             Action::Finish, Action::Wait, Action::Unmap, Action::SvmUnmap,
                             Action::SvmFree, Action::SignalEvent},
                            Does);
}

} // namespace

Model::Model(Machine &M, Memory &Host, Reporter &Report)
    : State(M, Host), Report(Report),
      Error(V.of(V.addSymbol({.Is = Symbol::Input, .Bounds = {INT32_MIN, -1}}))) {
  Host.OnEscape = [this](Sym Id, Escape How) { escape(Id, How); };
}

void Model::set(Sym Owner, Fact Which, int64_t Number, int64_t Index) {
  M.setFact(Owner, Which, V.constant(Number), Index);
}

void Model::blur(Sym Owner, Fact Which) {
  for (const CellId Id : M.facts(Owner, Which))
    M.set(Id, Unknown);
}

std::optional<Value> Model::call(const ir::Instruction &Code, llvm::ArrayRef<Value> Arguments,
                                 SiteId Where) {
  const api::Function &Function = Code.api();
  if (M.Now.Failed && !cleansUp(Function.Does))
    return std::nullopt;
  const Call C(M, Code, Arguments, Where, Calls.size());
  Calls.push_back({Where, M.Now.Failed ? Never : M.Now.Condition});
  Report.raise([&](const Check &Each) { Each.onCall(C, *this, Report); });

  touchArguments(C);
  const Value Made = perform(C);
  const Value Zero = V.constant(0), Status = V.outcome(C.Id, Zero, Error);
  storeThrough(C, Role::StatusOut, Status, StatusType);
  if (Function.returnsStatus())
    return Status;
  return V.transform(Made, [&](Value Each) { return V.outcome(C.Id, Each, Zero); });
}

Value Model::perform(const Call &C) {
  Value Made = Unknown;
  switch (C.Function.Does) {
  case Action::Create:
    if (C.has(Role::ObjectsOut))
      createList(C);
    else
      Made = M.evaluate([&] { return create(C); });
    break;
  case Action::Retain:
  case Action::Release:
    M.cases([&] { count(C, C.Function.Does == Action::Retain ? 1 : -1); });
    break;
  case Action::Query:
    M.cases([&] { query(C); });
    break;
  case Action::SetArgument:
    M.cases([&] { setArgument(C); });
    break;
  case Action::Finish:
  case Action::Wait:
    wait(C);
    break;
  case Action::SignalEvent:
    M.cases([&] {
      if (const Object *Event = object(C[Role::Event]))
        M.setFact(Event->Id, Fact::Held, Absent);
    });
    break;
  case Action::SvmAllocate:
    Made = V.of(Host.addPlace(Symbol::Heap));
    Host.region(V.baseOf(Made)).Size = C[Role::Size];
    SharedWithDevice.insert(V.baseOf(Made));
    break;
  case Action::Transfer:
    transfer(C);
    break;
  case Action::Launch:
    launch(C);
    break;
  case Action::Map:
    Made = M.evaluate([&] { return map(C); });
    break;
  case Action::Unmap:
    M.cases([&] { unmap(C); });
    break;
  default:
    break;
  }
  if (C.Function.enqueues())
    enqueue(C);
  return Made;
}

void Model::storeThrough(const Call &C, Role Pointer, Value New, ir::Type Ty, int64_t Offset) {
  if (const ir::Argument *Given = C.find(Pointer))
    M.cases([&] {
      Host.store(V.add(M.pick(C[Pointer]), Offset), New, Ty, Given->Spelling,
                 [&] { return C.Where; });
    });
}

void Model::touchArguments(const Call &C) {
  for (const auto &[Given, Argument] : llvm::zip_equal(C.Code.Arguments, C.Arguments)) {
    const Role Plays = Given.Plays;
    if (api::objectOf(Plays) == api::ObjectKind::Memory && Given.Spelling)
      M.cases([&] {
        if (Object *Named = find(Argument); Named && !Named->Spelling)
          Named->Spelling = Given.Spelling;
      });
    if (api::shapeOf(Plays) != api::Shape::Pointer || V.asConstant(Argument))
      continue;
    const Value Extent = Given.Extent ? V.constant(Given.Extent) : Unknown;
    const auto Touch = [&](HostAccess::Kind How, Value Size) {
      M.cases([&] {
        const Value Address = M.pick(Argument);
        const Value Bytes = V.isTerm(M.pick(Size)) ? M.pick(Size) : Extent;
        if (watches(Address) && !isOwnStorage(C, Plays))
          access({How, Address, Bytes, C.Where, M.text(Given.Spelling), &C, Plays});
        if (How == HostAccess::Write)
          Host.overwrite(Address, Bytes);
      });
    };
    switch (Plays) {
    case Role::Out:
      Touch(HostAccess::Write, Extent);
      break;
    case Role::QueryOut:
      Touch(HostAccess::Write, Given.Extent ? Extent : C[Role::QuerySize]);
      break;
    case Role::HostTarget:
      Touch(HostAccess::Write, C[Role::Size]);
      break;
    case Role::HostSource:
      Touch(HostAccess::Read, C[Role::Size]);
      break;
    case Role::HostPointer:
      M.cases([&] {
        const bool Copies = flags(C, Role::MemoryFlags).has(api::mem::CopyHostPtr);
        Touch(Copies ? HostAccess::Read : HostAccess::Pass, C[Role::Size]);
      });
      break;
    case Role::SvmPointer:
      Touch(HostAccess::Pass, Unknown);
      V.forEachBase(Argument, [&](Sym Base) { SharedWithDevice.insert(Base); });
      Host.escape(Argument, Escape::Shared);
      M.cases([&] { Host.overwrite(M.pick(Argument), Unknown); });
      break;
    case Role::In:
    case Role::ImageOrigin:
    case Role::ImageRegion:
    case Role::ArgumentValue:
      Touch(HostAccess::Read, C[Role::ArgumentSize]);
      break;
    case Role::UserData:
      Host.escape(Argument, Escape::Used);
      V.forEachBase(Argument, [&](Sym Base) { Host.region(Base).Aliased = true; });
      break;
    case Role::Callback:
      // It is given the object, and often releases it.
      if (api::objectOf(C.Function.Parameters.front()) == api::ObjectKind::Event)
        Host.escape(C[Role::Event], Escape::Shared);
      break;
    default:
      break;
    }
  }
}

bool Model::watches(Value Address) const {
  const Sym Base = V.baseOf(Address);
  const Region *Storage = Host.findRegion(Base);
  return Host.isTracked(Base) || V.symbol(Base).Handle != api::ObjectKind::None ||
         (Storage && Storage->Watched);
}

void Model::access(const HostAccess &Access) {
  Report.raise([&](const Check &Each) { Each.onHostAccess(Access, *this, Report); });
  if (Access.How != HostAccess::Write)
    return;
  M.cases([&] {
    if (const Mapping *Region = mappingAt(Access.Address)) {
      M.setFact(Region->Id, Fact::Undefined, Absent);
      if (Region->Buffer)
        M.setFact(Region->Buffer->whole().Id, Fact::Undefined, Absent);
    }
    for (const Borrower &Each : borrowers(Access)) {
      M.setFact(Each.Buffer->Id, Fact::DeviceChanged, Absent);
      for (const Mapping *Region : Each.Through.Known)
        M.setFact(Region->Id, Fact::Undefined, Absent);
      if (Each.isUnmapped() && !unseenHostWrite(*Each.Buffer)) {
        set(Each.Buffer->Id, Fact::HostChanged, Access.Where);
        Spellings[Access.Where] = Access.Spelling;
      }
    }
  });
}

void Model::escape(Sym Id, Escape How) {
  if (const auto Found = Mappings.find(Id); Found != Mappings.end()) {
    Mapping &Region = Found->second;
    Region.Shared |= How == Escape::Shared;
    if (How == Escape::Shared)
      return;
    M.cases([&] {
      M.setFact(Id, Fact::Undefined, Absent);
      if (isOpen(Region)) {
        settle(Region, M.G.without(M.Now.Condition, Region.Lost));
        M.setFact(Id, Fact::Status, Unknown);
        if (Region.Buffer)
          forgetContents(*Region.Buffer);
      }
    });
    return;
  }
  // What unseen code does to a USE_HOST_PTR object's storage, it does to the object.
  if (How != Escape::Shared)
    for (const CellId Lent : M.facts(Id, Fact::Lent))
      forgetContents(Objects.at(M.cell(Lent).Offset));

  const auto Found = Objects.find(Id);
  if (Found == Objects.end())
    return;
  Object &O = Found->second;
  // An object that is gone stays gone, whoever sees its handle.
  if (const Value References = M.fact(Id, Fact::References); References > Unknown) {
    settle(O, M.G.without(M.Now.Condition, O.Lost));
    M.setFact(Id, Fact::References, V.transform(References, [&](Value Count) {
      return V.asConstant(Count) > 0 ? Unknown : Count;
    }));
  }
  if (How == Escape::Shared)
    return;
  forgetContents(O);
  forgetArguments(Id);
  blur(Id, Fact::Held);
  if (O.Kind == api::ObjectKind::Queue)
    M.setFact(Id, Fact::Drained, Unknown);
  else if (O.Command)
    complete(O.Command);
  for (const CellId Mapped : M.facts(Id, Fact::Mapped))
    if (const auto Region = Mappings.find(M.cell(Mapped).Offset); Region != Mappings.end())
      escape(Region->first, How);
  if (O.Storage || !O.MadeAt)
    M.setFact(Id, Fact::Mapped, Unknown);
}

void Model::finish() {
  M.Now = {};
  for (const auto &[Id, O] : Objects)
    reportLoss(O, {.Reference = &O});
  for (const auto &[Id, Region] : Mappings)
    reportLoss(Region, {.Region = &Region});
  for (auto &[Where, Tally] : Transfers) {
    if (!Tally.Event || Tally.LaterNeeded)
      continue;
    Tally.Event->BackToBack = Tally.BackToBack;
    Tally.Event->AfterFirst = Tally.FirstNeeded;
    Report.raise([&](const Check &Each) { Each.onNeedlessTransfer(*Tally.Event, *this, Report); });
    Report.flush();
  }
}

} // namespace cllint::engine
