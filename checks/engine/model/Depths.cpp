// How deep the check goes: whether a command's objects are known, and where they were lost if not.
#include "engine/model/Model.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::engine {

using api::Action;
using api::Role;

bool Model::mayBe(Value Given, llvm::function_ref<bool(Sym)> Test) const {
  bool Found = false;
  V.forEachBase(Given, [&](Sym Id) { Found = Found || Test(Id); });
  return Found;
}

void Model::explainLoss(const Call &C, Role Lost, Depth &Into) const {
  const std::string Name = quoted(C.spelling(Lost), "the argument");
  const Symbol *Last = nullptr;
  V.forEachBase(C[Lost], [&](Sym Id) { Last = &V.symbol(Id); });
  Into.LostAt = Into.Where;
  if (!Last || Last->isPlace()) {
    Into.Loss =
        Name + (C[Lost] == Unknown ? " has too many possible values" : " is no such object");
  } else if (!Last->Since) {
    SiteId Root = C.Where;
    while (M.site(Root).Caller)
      Root = M.site(Root).Caller;
    Into.LostAt = positionOf(M.site(Root).In->Where, M.Program);
    Into.Loss = Name + " comes from outside " + quoted(M.text(M.site(Root).In->Name), "") +
                ", which is analysed without a caller";
  } else {
    Into.LostAt = positionOf(Last->Since->Where, M.Program);
    Into.Loss =
        Name + (Last->Since->calls()
                    ? " comes from, or may be changed by, a call that is not followed"
                : Last->Since->Does == ir::Opcode::Api ? " is handed out by OpenCL"
                                                       : " has a value that is no longer known");
  }
}

void Model::measureDepth(const Call &C) {
  const auto ObjectIs = [&](auto Test) {
    return [this, Test](Sym Id) {
      const auto Found = Objects.find(Id);
      return Found != Objects.end() && Test(Found->second);
    };
  };
  const auto IsMade = ObjectIs([](const Object &O) { return O.MadeAt != 0; });
  const auto IsMapped = [&](Sym Id) {
    return (Mappings.contains(Id) && Mappings.at(Id).MadeAt) ||
           ObjectIs([](const Object &O) { return O.Maps && O.Storage; })(Id);
  };

  Depth::Command Of = Depth::Transfer;
  std::optional<Role> Lost;
  if (C.Function.Does == Action::Unmap || C.Function.Does == Action::SvmUnmap) {
    Of = Depth::Unmap;
    // The pointer of a buffer that has had a map is right or wrong, and either is known.
    if (!mayBe(C[Role::MappedPointer], IsMapped) &&
        !(mayBe(C[Role::Memory], ObjectIs([](const Object &O) { return O.Maps != 0; })) &&
          mayBe(C[Role::MappedPointer], [&](Sym Id) { return V.symbol(Id).isPlace(); })))
      Lost = Role::MappedPointer;
  } else if (C.Function.Does == Action::Launch && C.has(Role::Kernel)) {
    Of = Depth::Launch;
    if (!mayBe(C[Role::Kernel], ObjectIs([](const Object &O) { return O.signature(); })))
      Lost = Role::Kernel;
  } else if (C.Function.Does == Action::Transfer && (C.has(Role::Source) || C.has(Role::Target))) {
    for (const Role Side : {Role::Source, Role::Target})
      if (C.has(Side) && !mayBe(C[Side], IsMade))
        Lost = Side;
  } else {
    return;
  }

  const auto [Entry, IsNew] = Depths.try_emplace(C.Where);
  Depth &Known = Entry->second;
  if (IsNew || (!Lost && !Known.Loss.empty()))
    Known = {Report.position(C.Where), Of};
  if (!IsNew || !Lost)
    return;
  explainLoss(C, *Lost, Known);
  V.forEachBase(C[Role::Kernel], [&](Sym Id) {
    if (!IsMade(Id))
      return;
    const Object &Kernel = Objects.at(Id);
    Known.LostAt = Report.position(Kernel.MadeAt);
    Known.Loss = Kernel.Name.empty() ? "the kernel's name is not known"
                                     : "no source of '" + Kernel.Name + "' was found that parses";
  });
}

} // namespace cllint::engine
