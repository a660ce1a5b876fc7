#include "opencl/Undefined.h"

#include "opencl/Model.h"

namespace cllint::opencl {

Origins UndefinedContents::readFrom(const Object &Memory) const {
  Origins Found = Carriers.lookup(Memory.whole().Id);
  if (isIn(Memory))
    Found.insert(Memory.whole().Id);
  return Found;
}

void UndefinedContents::write(const HostAccess &Access) {
  if (const Mapping *Region = OpenCL.Mappings.at(Access.Address)) {
    fill(*Region);
    if (Region->Buffer)
      fill(Region->Buffer->whole());
  }
  for (const Borrower &Each : OpenCL.Contents.borrowers(Access)) {
    fill(*Each.Buffer);
    for (const Mapping *Region : Each.Through.Known)
      fill(*Region);
  }
}

void UndefinedContents::transfer(const Call &C) {
  const Object *From =
      C.has(Role::Source) ? OpenCL.Objects.of(C[Role::Source]) : OpenCL.Svm.at(C[Role::HostSource]);
  const Origins Carried = From ? readFrom(*From) : Carriers.lookup(baseOf(C[Role::HostSource]));
  if (Carried.empty())
    return;
  const Object *To = C.has(Role::Target) ? OpenCL.Objects.of(C[Role::Target]) : nullptr;
  spread({C, Carried, To ? To->whole().Id : baseOf(C[Role::HostTarget])});
}

void UndefinedContents::spread(const UndefinedFlow &Flow) {
  if (Flow.From.empty())
    return;
  OpenCL.Checks.raise<&Check::onUndefinedFlow>(Flow);
  // What goes into a USE_HOST_PTR object goes into its host memory too.
  for (Sym To = Flow.To; To;) {
    Carriers[To].set_union(Flow.From);
    const Object *Memory = OpenCL.Objects.known(To);
    if (!Memory)
      Host.region(To).Watched = true;
    const Sym Next = Memory ? V.baseOf(Memory->memory().Storage) : NoSym;
    To = Next == To ? NoSym : Next;
  }
}

} // namespace cllint::opencl
