#include "opencl/Model.h"

#include "assumptions/ErrorHandling.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cllint::opencl {

using api::Action;

State::State(const Model &OpenCL)
    : CallQuery(OpenCL.M, OpenCL.Host, OpenCL.Stack), Program(OpenCL.Program), Calls(OpenCL.Calls),
      Objects(OpenCL.Objects), References(OpenCL.References), Losses(OpenCL.Losses),
      Mappings(OpenCL.Mappings), Svm(OpenCL.Svm), Commands(OpenCL.Commands),
      Contents(OpenCL.Contents), Undefined(OpenCL.Undefined), Programs(OpenCL.Programs),
      Arguments(OpenCL.Kernels), Statuses(OpenCL.Statuses), Shapes(OpenCL.Shapes),
      Touched(OpenCL.M), Texts(OpenCL.Texts), Facts(M.Facts) {}

Model::Model(const Foundation &With, llvm::ArrayRef<EnabledCheck> Enabled, Start From)
    : Foundation(With), Stack(M, From), Checks(Enabled, Seen, Report) {
  Host.OnEscape = std::bind_front(&Model::escape, this);
  Texts.OnOpen = std::bind_front(&ProgramTable::noteOpened, &Programs);
}

std::optional<Value> Model::call(const ir::Instruction &Code, llvm::ArrayRef<Value> Arguments,
                                 SiteId Where) {
  const api::Function &Function = Code.api();
  if (M.Now.Mode.onlyCleansUp() && !assumptions::cleansUp(Function.Does)) {
    const CallId Failed = M.Now.Mode.failedCall();
    Statuses.react(Failed, Status::Unfollowed);
    if (!Statuses.of(Failed).Reactions.has(Status::Complains))
      Statuses.react(Failed, Status::Retries);
    return std::nullopt;
  }
  Call C(M, Code, Arguments, Where, Calls.add(Code, Where));
  Statuses.begin(C);
  if (Function.enqueues())
    C.Queued = Commands.begin(C);
  const auto IsWrongOnPurpose = [this, Id = C.Id] {
    return Statuses.of(Id).Uses.has(Status::ExpectedToFail);
  };
  const llvm::SaveAndRestore Running(Report.RunningCall, {Where, IsWrongOnPurpose});
  Checks.raise<&Check::onCall>(C);
  if (Function.enqueues() && !Report.isMuted() && M.Now.Mode.isNormal())
    Depths.measure(C);

  Pointers.follow(C);
  const Value Made = perform(C);
  if (C.has(Role::Sources))
    Programs.forgetOpened();
  if (Function.enqueues())
    Commands.end(C);
  Statuses.end(C);
  if (Function.returnsStatus())
    return Statuses.value(C.Id);
  return M.V.transform(Made, [&](Value Each) { return M.V.outcome(C.Id, Each, M.V.constant(0)); });
}

/// Gives the handle or the pointer that the call returns if it succeeds.
Value Model::perform(const Call &C) {
  // These have many independent arguments, and divide into cases for each by itself.
  if (C.Function.Does == Action::Transfer)
    return Contents.transfer(C), Unknown;
  if (C.Function.Does == Action::Launch)
    return Kernels.launch(C), Unknown;
  if (C.Function.launches())
    return Kernels.record(C), Unknown;
  return M.evaluate([&] { return performCase(C); });
}

Value Model::performCase(const Call &C) {
  const auto OnFirst = [&](llvm::function_ref<void(Object &)> Step) {
    if (Object *First = Objects.edit(C.Arguments.front()))
      Step(*First);
  };
  switch (C.Function.Does) {
  case Action::Create:
    if (!C.Function.has(Role::ObjectsOut))
      return Objects.create(C);
    Objects.createList(C);
    break;
  case Action::Map:
    return Mappings.map(C);
  case Action::SvmAllocate:
    return Svm.allocate(C);
  case Action::Retain:
    References.retain(C);
    break;
  case Action::Release:
    OnFirst([&](const Object &O) { References.release(C, O); });
    break;
  case Action::Query:
    References.query(C);
    break;
  case Action::Reconfigure:
    OnFirst([&](Object &O) { Objects.forgetFlags(O); });
    break;
  case Action::SetArgument:
    Kernels.set(C);
    break;
  case Action::Build:
    Programs.build(C);
    break;
  case Action::Finish:
  case Action::Wait:
    Commands.wait(C);
    break;
  case Action::SignalEvent:
    OnFirst([&](const Object &Event) { Commands.signal(Event); });
    break;
  case Action::Unmap:
    Mappings.unmap(C);
    break;
  case Action::Migrate:
    Contents.migrate(C);
    break;
  case Action::Acquire:
  case Action::HandBack:
  case Action::Record:
  case Action::Command:
    Contents.handOver(C);
    break;
  case Action::Replay:
    Contents.replay();
    break;
  case Action::SvmFree:
    if (C.Function.Is == api::Trait::AwaitsOthers)
      Commands.drainAll();
    Svm.free(C);
    break;
  case Action::SvmMap:
    Svm.map(C);
    break;
  case Action::SvmUnmap:
    Svm.unmap(C);
    break;
  default:
    break;
  }
  return Unknown;
}

void Model::escape(Sym Id, Escape How) {
  Checks.raise<&Check::onEscape>(Id, How);
  const Object *O = Objects.known(Id);
  if (How == Escape::Written)
    return O ? Contents.forget(*O) : void();
  if (const Mapping *Region = Mappings.known(Id))
    return Mappings.escape(*Region, How);
  if (How != Escape::Shared)
    Contents.forgetStorage(Id);
  References.escape(Id);
  if (!O)
    return;
  Objects.edit(Id).Escaped |= !M.Now.Mode.thrownAt();
  Programs.takeAsBuilt(*O);
  if (O->Kind == api::ObjectKind::Kernel)
    Kernels.share(*O);
  // Shared virtual memory can be mapped through any copy of its pointer.
  if (How != Escape::Shared || O->isSvm())
    Mappings.forget(*O, /*EvenPrivate=*/O->memory().Storage != Absent);
  if (How == Escape::Shared)
    return;
  Contents.forget(*O);
  Kernels.forget(*O);
  Commands.escape(*O);
}

void Model::finish() {
  M.Now = {};
  Statuses.finish();
  Losses.finish();
  Checks.raise<&Check::onRootEnd>();
  Report.flush();
  Report.finish();
}

} // namespace cllint::opencl
