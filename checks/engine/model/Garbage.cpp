// Follows what commands make of undefined contents. Tests and benchmarks often work on such data
// and never look at the result, which harms nobody.
#include "engine/model/Model.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::engine {

using api::Role;

Model::Origins Model::garbageIn(const Object &Memory) {
  const Object &Whole = Memory.whole();
  Origins Found = Garbage.lookup(Whole.Id);
  if (isUndefined(Whole))
    Found.insert(Whole.Id);
  return Found;
}

void Model::spread(const Origins &From, Sym To) {
  if (From.empty())
    return;
  for (const Sym Each : From)
    Objects.at(Each).IsDummy = !Observed.contains(Each);
  if (!To)
    return;
  Garbage[To].set_union(From);
  const auto Found = Objects.find(To);
  if (Found == Objects.end())
    Host.region(To).Watched = true;
  else if (const Value Storage = Found->second.Storage; Storage && !Found->second.IsSvm)
    spread(From, V.baseOf(Storage));
}

void Model::spreadByTransfer(const Call &C) {
  const Object *From = C.has(Role::Source) ? object(C[Role::Source]) : svmAt(C[Role::HostSource]);
  const Origins Carried =
      From ? garbageIn(*From) : Garbage.lookup(V.baseOf(M.pick(C[Role::HostSource])));
  if (Carried.empty())
    return;
  if (const CallId Last = From && C.has(Role::HostTarget) ? lastUse(*From) : 0)
    Objects.at(From->whole().Id).IsTakenForOutput |=
        From->Flags.has(api::mem::ReadOnly) && Calls[Last].Code->api().Does == api::Action::Launch;
  const Object *To = C.has(Role::Target) ? object(C[Role::Target]) : nullptr;
  spread(Carried, To ? To->whole().Id : V.baseOf(M.pick(C[Role::HostTarget])));
}

void Model::observe(const Origins &Seen) {
  for (const Sym Each : Seen) {
    Observed.insert(Each);
    Objects.at(Each).IsDummy = false;
  }
}

void Model::observe(Sym Carrier) {
  if (Garbage.empty())
    return;
  if (const auto Region = Mappings.find(Carrier); Region != Mappings.end() && Region->second.Buffer)
    observe(Region->second.Buffer->whole().Id);
  else if (const auto Part = Objects.find(Carrier); Part != Objects.end() && Part->second.Parent)
    observe(Part->second.whole().Id);
  observe(Garbage.lookup(Carrier));
}

/// What outlives the root may be looked at by its caller.
void Model::observeSurvivors() {
  for (const auto &[Carrier, From] : Garbage) {
    const auto Found = Objects.find(Carrier);
    if (Found != Objects.end()
            ? V.symbol(Carrier).Is != Symbol::Guess &&
                  (!Found->second.MadeAt || Found->second.Kept != Never)
            : V.symbol(Carrier).FromStart || V.symbol(Carrier).Is == Symbol::Global)
      observe(From);
  }
}

} // namespace cllint::engine
