// What all calls have in common, by the roles of their arguments.
#include "engine/model/Model.h"

#include "engine/Check.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cllint::engine {
namespace {

using api::Action;
using api::Role;

constexpr ir::Type StatusType{.Is = ir::Type::Signed, .Size = 4};

} // namespace

Model::Model(Machine &M, Memory &Host, Strings &Texts, const kernels::Catalog &Catalog,
             const ir::Usage &Uses, Reporter &Report)
    : State(M, Host, Texts, Uses), Status(M, Calls, Report.Muted), Catalog(Catalog),
      Report(Report) {
  Host.OnEscape = [this](Sym Id, Escape How) { escape(Id, How); };
}

void Model::set(Sym Owner, Fact Which, int64_t Number, int64_t Index) {
  M.setFact(Owner, Which, V.constant(Number), Index);
}

void Model::erase(Sym Owner, std::initializer_list<Fact> Facts) {
  for (const Fact Which : Facts)
    for (const CellId Id : M.facts(Owner, Which))
      M.set(Id, Absent);
}

void Model::blur(Sym Owner, Fact Which) {
  for (const CellId Id : M.facts(Owner, Which))
    M.set(Id, Unknown);
}

std::optional<Value> Model::call(const ir::Instruction &Code, llvm::ArrayRef<Value> Arguments,
                                 SiteId Where) {
  const api::Function &Function = Code.api();
  if (M.Now.Failed && !cleansUp(Function.Does)) {
    Status.fade();
    Calls[M.Now.Failed].IsProbe |= !Calls[M.Now.Failed].Complained;
    return std::nullopt;
  }
  Call C(M, Code, Arguments, Where, Calls.size());
  CallRecord &Record =
      Calls.emplace_back(CallRecord{Where, &Code, M.Now.Failed ? Never : M.Now.Condition});
  Record.AfterFailure = M.Now.Failed;
  Record.World = M.fact(0, Fact::World);
  Record.Dropped =
      C.has(Role::StatusOut) ? V.asConstant(C[Role::StatusOut]) == 0 : Code.Result == ir::NoIndex;
  if (C.has(Role::StatusOut) && C.find(Role::StatusOut)->Form == ir::Argument::AddressOf)
    Record.Variable = C.find(Role::StatusOut)->Spelling;
  if (Code.From != ir::Origin::Implicit)
    M.Now.Latest = C.Id;
  if (M.Now.Failed)
    Status.carryOn(Where);
  CallCondition = M.Now.Condition;
  if (Function.enqueues())
    C.Queued = beginCommand(C);
  const llvm::SaveAndRestore Probe(Report.Excuse, {Where, &Record.ExpectsError});
  Report.raise([&](const Check &Each) { Each.onCall(C, *this, Report); });
  if (Function.enqueues() && !Report.Muted && !M.Now.Failed)
    measureDepth(C);

  touchArguments(C);
  const Value Made = perform(C);
  if (C.has(Role::Sources))
    Texts.forgetOpened();
  if (Function.enqueues()) {
    endCommand(C);
    V.takeAsSet(C[Role::Queue]);
  }
  storeThrough(C, Role::StatusOut, Status.of(C.Id), StatusType);
  storeThrough(C, Role::BinaryStatus, Status.of(C.Id), StatusType);
  Record.HandedOn |= C.has(Role::StatusOut) && !Record.Dropped && !V.isChoice(C[Role::StatusOut]) &&
                     !V.baseOf(C[Role::StatusOut]);
  V.forEachBase(C[Role::StatusOut],
                [&](Sym Base) { Record.HandedOn |= V.symbol(Base).Is != Symbol::Local; });
  if (Function.returnsStatus())
    return Status.of(C.Id);
  return V.transform(Made, [&](Value Each) { return V.outcome(C.Id, Each, V.constant(0)); });
}

Value Model::perform(const Call &C) {
  const auto ByCases = [&](void (Model::*Step)(const Call &)) {
    M.cases([&] { (this->*Step)(C); });
    return Unknown;
  };
  const auto OnFirst = [&](llvm::function_ref<void(Object &)> Step) {
    M.cases([&] {
      if (Object *First = find(C.Arguments.front()))
        Step(*First);
    });
    return Unknown;
  };
  switch (C.Function.Does) {
  case Action::Create:
    return C.Function.has(Role::ObjectsOut) ? ByCases(&Model::createList)
                                            : M.evaluate([&] { return create(C); });
  case Action::Retain:
    return ByCases(&Model::retain);
  case Action::Release:
    return OnFirst([&](Object &O) { count(C, O, -1); });
  case Action::Query:
    return ByCases(&Model::query);
  case Action::SetArgument:
    return ByCases(&Model::setArgument);
  case Action::Build:
    return ByCases(&Model::build);
  case Action::Reconfigure:
    return OnFirst([](Object &O) { O.Flags = {}; });
  case Action::Finish:
  case Action::Wait:
    return wait(C), Unknown;
  case Action::SignalEvent:
    return OnFirst([&](const Object &Event) {
      if (Event.Signals)
        M.setFact(Event.Id, Fact::Pending, Absent, Event.Signals->Id);
    });
  case Action::SvmAllocate:
    return M.evaluate([&] { return allocateSvm(C); });
  case Action::SvmFree:
    return ByCases(&Model::freeSvm);
  case Action::SvmMap:
    return ByCases(&Model::mapSvm);
  case Action::SvmUnmap:
    return ByCases(&Model::unmapSvm);
  case Action::Transfer:
    return transfer(C), Unknown;
  case Action::Launch:
    return launch(C), Unknown;
  case Action::Map:
    return M.evaluate([&] { return map(C); });
  case Action::Unmap:
    return ByCases(&Model::unmap);
  default:
    return Unknown;
  }
}

void Model::storeThrough(const Call &C, Role Pointer, Value New, ir::Type Ty, int64_t Offset) {
  if (const ir::Argument *Given = C.find(Pointer))
    M.cases([&] {
      Host.store(V.add(M.pick(C[Pointer]), Offset), New, Ty, Given->Spelling,
                 [&] { return C.Where; });
    });
}

/// The platforms and their devices are the same whenever they are listed.
Value Model::versionOf(const Call &C) {
  if (C.Function.Does != Action::Query || C.Function.has(Role::QueryName) ||
      C.Function.has(Role::Device))
    return Absent;
  uint64_t Key = mixOrigin(0, C.Where);
  for (const Value Argument : C.Arguments)
    Key = mixOrigin(Key, M.pick(Argument) == Unknown ? V.symbols() : M.pick(Argument));
  Value &Known = Listings[Key];
  return Known = Known ? Known : V.fresh(Symbol::Input, {});
}

void Model::touch(const Call &C, const ir::Argument &Given, Value Pointer, HostAccess::Kind How,
                  Value Size) {
  M.cases([&] {
    const Value Address = M.pick(Pointer);
    const Value Bytes = V.isTerm(M.pick(Size)) ? M.pick(Size)
                        : Given.Extent         ? V.constant(Given.Extent)
                                               : Unknown;
    if (watches(Address) && !isOwnStorage(C, Given.Plays))
      access({How, Address, Bytes, C.Where, M.text(Given.Spelling), &C, Given.Plays});
    if (How == HostAccess::Write)
      Host.overwrite(Address, Bytes, versionOf(C));
    else if (Given.Pointee.Is != ir::Type::Handle && C.Function.Does != Action::SvmMap &&
             (How == HostAccess::Pass || !svmAt(Address)))
      ShownToOpenCL.insert(V.baseOf(Address));
    if ((Given.Plays != Role::HostSource && Given.Plays != Role::HostTarget) ||
        kindOf(Address) != api::ObjectKind::None)
      return;
    // A rectangle may start anywhere in the host's memory.
    const bool Starts = C.has(Role::Size) || C.has(Role::ImageRegion);
    if (const Object *Svm = svmAt(Address))
      ++Objects.at(Svm->Id).Uses;
    use(C,
        {Use::Transfer, C.Queued, svmAt(Address), Starts ? V.offsetOf(Address) : Unknown,
         M.pick(Size), How == HostAccess::Read, How == HostAccess::Write,
         quoted(M.text(Given.Spelling), "host memory")},
        V.baseOf(Address));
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
    const auto Touch = [&](HostAccess::Kind How, Value Size) {
      touch(C, Given, Argument, How, Size);
    };
    switch (Plays) {
    case Role::Out:
    case Role::BinaryStatus:
      Touch(HostAccess::Write, Unknown);
      break;
    case Role::QueryOut:
      Touch(HostAccess::Write, Given.Extent ? Unknown : C[Role::QuerySize]);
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
      if (C.Function.Does == Action::SvmFree)
        break;
      Touch(HostAccess::Pass, Unknown);
      M.cases([&] {
        const Value Address = M.pick(Argument);
        if (V.symbol(V.baseOf(Address)).Is != Symbol::Svm)
          Host.escape(Address, Escape::Shared);
        if (V.baseOf(Address))
          SharedWithDevice.insert(V.baseOf(Address));
        Host.overwrite(Address, Unknown);
      });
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
    case Role::PromptCallback:
      V.forEachBase(Argument, [&](Sym Base) {
        if (V.symbol(Base).Is == Symbol::Function)
          Callbacks.try_emplace(V.symbol(Base).Index,
                                Registration{M.site(C.Where), V.asConstant(C[Role::UserData])});
      });
      // It is given the event, often releases it, and may tell the program of its completion.
      Host.escape(C[Role::Event], Escape::Used);
      break;
    default:
      break;
    }
  }
}

void Model::escape(Sym Id, Escape How) {
  // Code that is given host data is likely to read it; a handle goes everywhere.
  if (How != Escape::Lost && V.symbol(Id).Is != Symbol::Object)
    observe(Id);
  if (How == Escape::ToKernel)
    return Objects.contains(Id) ? forgetContents(Objects.at(Id)) : void();
  if (const auto Found = Mappings.find(Id); Found != Mappings.end())
    return escapeMapping(Found->second, How);
  // What unseen code does to a USE_HOST_PTR object's storage, it does to the object.
  if (How != Escape::Shared)
    for (const CellId Lent : M.facts(Id, Fact::Lent))
      forgetContents(Objects.at(M.cell(Lent).Offset));
  for (const CellId Copied : M.facts(Id, Fact::Copied))
    Objects.at(M.cell(Copied).Offset).SourceIsLost = true;
  if (const Symbol &S = V.symbol(Id); S.Handle != api::ObjectKind::None && !S.isPlace())
    M.setFact(Id, Fact::Balance, Unknown);

  const auto Found = Objects.find(Id);
  if (Found == Objects.end())
    return;
  Object &O = Found->second;
  O.Escaped = true;
  M.setFact(Id, Fact::Unbuilt, Absent);
  if (O.Kind == api::ObjectKind::Kernel)
    M.setFact(Id, Fact::Argument, Unknown, AllArguments);
  // An object that is gone stays gone, whoever sees its handle.
  if (const Value References = M.fact(Id, Fact::References); References > Unknown) {
    settle(O, M.G.without(M.Now.Condition, O.Lost));
    M.setFact(Id, Fact::References, V.transform(References, [&](Value Count) {
      return V.asConstant(Count) > 0 ? Unknown : Count;
    }));
  }
  // Shared virtual memory can be mapped through any copy of its pointer.
  if (How != Escape::Shared || O.IsSvm)
    forgetMappings(O, /*EvenPrivate=*/O.Storage != Absent);
  if (How == Escape::Shared)
    return;
  forgetContents(O);
  forgetArguments(Id);
  if (O.Kind == api::ObjectKind::Queue)
    drain(&O);
  else if (O.Signals && O.Signals->IsUserEvent)
    blur(Id, Fact::Pending);
  else if (O.Signals)
    complete(*O.Signals);
}

void Model::finish(llvm::ArrayRef<ir::FixedArgument> Fixed) {
  M.Now = {};
  judgeReplacements(Fixed);
  observeSurvivors();
  for (const auto &[Id, O] : Objects)
    reportLoss(O, {.Reference = &O});
  for (const auto &[Id, Region] : Mappings)
    reportLoss(Region, {.Region = &Region});
  for (auto &[Where, Tally] : Transfers) {
    if (!Tally.Event || Tally.LaterNeeded || (Tally.FirstNeeded && !Tally.Repeats))
      continue;
    Tally.Event->BackToBack = Tally.BackToBack;
    Tally.Event->AfterFirst = Tally.FirstNeeded;
    Report.raise([&](const Check &Each) { Each.onNeedlessTransfer(*Tally.Event, *this, Report); });
    Report.flush();
  }
  for (const StatusFault &Fault : Status.finish()) {
    Report.raise([&](const Check &Each) { Each.onStatus(Fault, *this, Report); });
    Report.flush();
  }
  Report.finish();
}

} // namespace cllint::engine
