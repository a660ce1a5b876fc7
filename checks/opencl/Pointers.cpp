#include "opencl/Pointers.h"

#include "opencl/Model.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::opencl {

using api::Action;

void PointerArguments::follow(const Call &C) {
  for (const auto &[Given, Argument] : llvm::zip_equal(C.Code.Arguments, C.Arguments)) {
    if (api::objectOf(Given.Plays) == api::ObjectKind::Memory && Given.Spelling)
      M.cases([&] {
        if (Object *Named = OpenCL.Objects.edit(Argument); Named && !Named->Spelling)
          Named->Spelling = Given.Spelling;
      });
    if (api::shapeOf(Given.Plays) == api::Shape::Pointer && !V.asConstant(Argument))
      follow(C, Given, Argument);
  }
}

void PointerArguments::follow(const Call &C, const ir::Argument &Given, Value Pointer) {
  const auto Touch = [&](HostAccess::Kind How, Value Size) {
    M.cases([&] { touch(C, Given, Pointer, How, Size); });
  };
  switch (Given.Plays) {
  case Role::Out:
  case Role::ListOut:
  case Role::CountOut:
  case Role::SizeOut:
  case Role::RowPitchOut:
  case Role::BinaryStatus:
    return Touch(HostAccess::Write, Unknown);
  case Role::QueryOut:
    return Touch(HostAccess::Write, Given.Extent ? Unknown : C[Role::QuerySize]);
  case Role::HostTarget:
    return Touch(HostAccess::Write, C[Role::Size]);
  case Role::HostSource:
    return Touch(HostAccess::Read, C[Role::Size]);
  case Role::HostPointer:
    return M.cases([&] {
      const bool Copies = flags(C, Role::MemoryFlags).has(api::mem::CopyHostPtr);
      Touch(Copies ? HostAccess::Read : HostAccess::Pass, C[Role::Size]);
    });
  case Role::SvmPointer:
    if (C.Function.Does == Action::SvmFree)
      return;
    Touch(HostAccess::Pass, Unknown);
    return M.cases([&] { OpenCL.Svm.pass(Pointer); });
  case Role::In:
  case Role::SourceOrigin:
  case Role::TargetOrigin:
  case Role::Region:
  case Role::Pattern:
  case Role::ArgumentValue:
    return Touch(HostAccess::Read, C[Role::ArgumentSize]);
  case Role::UserData:
    Host.escape(Pointer, Escape::Used);
    return forEachBase(Pointer, [&](Sym Base) { Host.region(Base).Aliased = true; });
  case Role::PromptCallback:
    forEachBase(Pointer, [&](Sym Base) {
      if (symbol(Base).Is == Symbol::Function)
        Callbacks.try_emplace(symbol(Base).Index,
                              Registration{M.site(C.Where), V.asConstant(C[Role::UserData]),
                                           !C.Function.has(Role::Event)});
    });
    // The callback is given the event, often releases it, and may tell the program of its
    // completion.
    return Host.escape(C[Role::Event], Escape::Used);
  default:
    return;
  }
}

/// The platforms and their devices are the same whenever they are listed.
Value PointerArguments::versionOf(const Call &C) {
  if (C.Function.Does != Action::Query || C.Function.has(Role::QueryName) ||
      C.Function.has(Role::Device))
    return Absent;
  uint64_t Key = mixOrigin(0, C.Where);
  for (const Value Argument : C.Arguments)
    Key = M.pick(Argument) == Unknown ? mixOrigin(Key, V.nextSymbol())
                                      : mixOrigin(Key, M.pick(Argument));
  Value &Known = Listings[Key];
  return Known = Known ? Known : V.fresh(Symbol::Input, {});
}

void PointerArguments::touch(const Call &C, const ir::Argument &Given, Value Pointer,
                             HostAccess::Kind How, Value Size) {
  MemoryContents &Contents = OpenCL.Contents;
  const Value Address = M.pick(Pointer);
  const Value Bytes = isKnown(Size)  ? M.pick(Size)
                      : Given.Extent ? V.constant(Given.Extent)
                                     : Unknown;
  if (Contents.isWatched(Address) && !Contents.isOwnStorage(C, Given.Plays))
    Contents.access({How, Address, Bytes, C.Where, M.text(Given.Spelling), &C, Given.Plays});
  const Object *Svm = OpenCL.Svm.at(Address);
  if (How == HostAccess::Write)
    Host.overwrite(Address, Bytes, versionOf(C));
  else if (Given.Pointee.Is != ir::Type::Handle && C.Function.Does != Action::SvmMap &&
           (How == HostAccess::Pass || !Svm))
    OpenCL.Svm.show(V.baseOf(Address));
  if ((Given.Plays != Role::HostSource && Given.Plays != Role::HostTarget) ||
      kindOf(Address) != api::ObjectKind::None)
    return;
  // A rectangle may start anywhere in the host's memory.
  const bool Starts = !C.has(Role::SourceOrigin) || !C.has(Role::TargetOrigin);
  if (Svm)
    Contents.countUse(*Svm);
  OpenCL.Commands.use(C,
                      {Use::Transfer, C.Queued, Svm, Starts ? V.offsetOf(Address) : Unknown,
                       M.pick(Size), How == HostAccess::Read, How == HostAccess::Write,
                       quoted(M.text(Given.Spelling), "host memory")},
                      V.baseOf(Address));
}

} // namespace cllint::opencl
