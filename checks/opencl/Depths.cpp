#include "opencl/Depths.h"

#include "opencl/Model.h"

namespace cllint::opencl {

using api::Action;

bool DepthMeter::mayBe(Value Given, llvm::function_ref<bool(const Object &)> Test) const {
  bool Found = false;
  forEachBase(Given, [&](Sym Id) {
    const Object *O = OpenCL.Objects.known(Id);
    Found = Found || (O && Test(*O));
  });
  return Found;
}

bool DepthMeter::isMappingKnown(const Call &C) const {
  const MappingTable &Mappings = OpenCL.Mappings;
  const auto WasMapped = [&](const Object &O) { return Mappings.timesMapped(O) != 0; };
  bool IsMapped = false, IsPlace = false;
  forEachBase(C[Role::MappedPointer], [&](Sym Id) {
    IsMapped |= Mappings.known(Id) && Mappings.known(Id)->MadeAt;
    IsPlace |= symbol(Id).isPlace();
  });
  // If the buffer's map was seen, the unmap counts as matched, whether its pointer is right or
  // wrong.
  return IsMapped || (IsPlace && mayBe(C[Role::Memory], WasMapped)) ||
         mayBe(C[Role::MappedPointer],
               [&](const Object &O) { return WasMapped(O) && O.memory().Storage; });
}

void DepthMeter::explain(const Call &C, Role Lost, Depth &Into) const {
  const std::string Name = quoted(C.spelling(Lost), "the argument");
  const Symbol *Last = nullptr;
  forEachBase(C[Lost], [&](Sym Id) { Last = &symbol(Id); });
  Into.LostAt = Into.Where;
  if (!Last || Last->isPlace()) {
    Into.Loss =
        Name + (C[Lost] == Unknown ? " has too many possible values" : " is no such object");
  } else if (!Last->Since) {
    SiteId Outermost = C.Where;
    while (M.site(Outermost).Caller)
      Outermost = M.site(Outermost).Caller;
    const ir::Function &Root = Stack.functionAt(Outermost);
    Into.LostAt = M.Program.position(Root.Where);
    Into.Loss = Name + " comes from outside " + quoted(M.text(Root.Name), "") +
                ", which is analysed without a caller";
  } else {
    Into.LostAt = M.Program.position(Last->Since->Where);
    Into.Loss =
        Name + (Last->Since->calls()
                    ? " comes from, or may be changed by, a call that is not followed"
                : Last->Since->Does == ir::Opcode::Api ? " is handed out by OpenCL"
                                                       : " has a value that is no longer known");
  }
  forEachBase(C[Role::Kernel], [&](Sym Id) {
    const Object *Kernel = OpenCL.Objects.known(Id);
    if (!Kernel || !Kernel->MadeAt)
      return;
    const std::string &Called = Kernel->kernel().Name;
    Into.LostAt = OpenCL.Report.position(Kernel->MadeAt);
    const kernels::Lookup *Sought = Kernel->kernel().InSource;
    Into.Loss = Sought ? "'" + Called + "': " + Sought->Why : "the kernel's name is not known";
  });
}

void DepthMeter::measure(const Call &C) {
  Depth::Command Of = Depth::Transfer;
  std::optional<Role> Lost;
  if (C.Function.Does == Action::Unmap || C.Function.Does == Action::SvmUnmap) {
    Of = Depth::Unmap;
    if (!isMappingKnown(C))
      Lost = Role::MappedPointer;
  } else if (C.Function.Does == Action::Launch && C.has(Role::Kernel)) {
    Of = Depth::Launch;
    if (!mayBe(C[Role::Kernel], [](const Object &O) { return O.kernel().signature() != nullptr; }))
      Lost = Role::Kernel;
  } else if (C.Function.Does == Action::Transfer && (C.has(Role::Source) || C.has(Role::Target))) {
    for (const Role Side : {Role::Source, Role::Target})
      if (C.has(Side) && !mayBe(C[Side], [](const Object &O) { return O.MadeAt != NoSite; }))
        Lost = Side;
  } else {
    return;
  }

  const auto [Entry, IsNew] = Entries.try_emplace(C.Where);
  if (IsNew || (!Lost && !Entry->second.Loss.empty()))
    Entry->second = {OpenCL.Report.position(C.Where), Of};
  if (IsNew && Lost)
    explain(C, *Lost, Entry->second);
}

} // namespace cllint::opencl
