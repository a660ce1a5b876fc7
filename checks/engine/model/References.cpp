// Counting references, and the queries that hand them out.
#include "engine/model/Model.h"

#include "api/Queries.h"
#include "engine/Check.h"

namespace cllint::engine {

using api::ObjectKind;
using api::Role;

void Model::retain(const Call &C) {
  Object *O = find(C.Arguments.front());
  if (O && C.has(Role::Number) && isZero(C[Role::Number]))
    O->AdoptedBy = C.Id;
  else if (O && C.has(Role::Number) && !isNonZero(C[Role::Number]))
    escape(O->Id, Escape::Shared);
  else if (O)
    count(C, *O, 1);
}

/// An object from outside has a count that is not known, but the root has one reference at most.
void Model::balance(const Call &C, Object &O, int Change) {
  const Value Before = M.pick(M.fact(O.Id, Fact::Balance));
  // Releasing a root device does nothing.
  if (Before == Unknown || V.symbol(O.Id).Is == Symbol::Guess || C.has(Role::Device))
    return;
  const int64_t After = V.asConstant(Before).value_or(0) + Change;
  set(O.Id, Fact::Balance, After);
  // An object that the bindings drop may well have other owners among them.
  if (After == -1 && Change < 0 && (C.Code.From != ir::Origin::Implicit || O.AdoptedBy))
    set(O.Id, Fact::Released, C.Id);
}

void Model::count(const Call &C, Object &O, int Change) {
  if (O.MadeBy && O.MadeBy == M.Now.Failed)
    return;
  O.Raw |= Change > 0 && C.Code.From == ir::Origin::Direct;
  if (Change < 0 && !M.Now.Failed && C.Code.From == ir::Origin::Direct)
    O.Released = M.gather(O.Released, M.Now.Condition, O.Released);
  if (!O.MadeAt)
    return balance(C, O, Change);
  const Value Before = M.pick(M.fact(O.Id, Fact::References));
  const int64_t Count = V.asConstant(Before).value_or(0);
  if (Count > 0)
    set(O.Id, Fact::References, Count + Change);
  if (Change > 0 || (Count != 1 && Before != Unknown))
    return;
  if (Count == 1) {
    set(O.Id, Fact::Released, C.Id);
    settle(O, M.Now.Condition);
    for (const Mapping *Region : openMappings(O).Known)
      if (!O.IsSvm || !Region->Shared)
        lose(Mappings.at(Region->Id), {C.Where, M.Now.Condition, Never, false, false, true});
  }
  Report.raise([&](const Check &Each) { Each.onEnd(O, *this, Report); });
}

/// Stores the handle that a query answers with: the object that is known, or a borrowed one.
void Model::lend(const Call &C, Value Handle, ObjectKind Kind) {
  if (!C.has(Role::QueryOut) || C.Code.From != ir::Origin::Direct || Kind == ObjectKind::None)
    return;
  if (!object(Handle)) {
    Handle = V.fresh(Symbol::Input, {ir::Type::Handle, Kind});
    find(Handle)->BorrowedBy = C.Id;
  } else if (const Object &Known = *object(Handle); releasedBy(Known)) {
    // The object that was asked has kept it alive.
    M.setFact(Known.Id, Fact::Released, Absent);
    M.setFact(Known.Id, Known.MadeAt ? Fact::References : Fact::Balance, Unknown);
  }
  storeThrough(C, Role::QueryOut, Handle, {ir::Type::Handle, Kind});
}

/// A query can hand back an object under a new name, or tell the program how things stand.
void Model::query(const Call &C) {
  const Object *Asked = C.Arguments.empty() ? nullptr : object(C.Arguments.front());
  const std::optional<int64_t> Name = constant(C[Role::QueryName]);
  const api::Query *Row = Name ? api::findQuery(*Name) : nullptr;
  // Polling is no synchronisation point, but the specification offers it as the way to find out.
  if (C.has(Role::Event) && (!Row || Row->answer() == api::Answer::ExecutionStatus))
    return Asked && Asked->Signals ? complete(*Asked->Signals) : drain(nullptr);
  if (!Asked || !Row || Row->Function != C.Function.Name)
    return;
  const ObjectKind Kind = api::objectWithTag("_" + Row->Type.str());
  switch (Row->answer()) {
  case api::Answer::Context:
    return lend(C, Asked->Context, Kind);
  case api::Answer::Source:
    return lend(C, Asked->Source, Kind);
  case api::Answer::Parent:
    return Asked->Parent ? lend(C, V.of(Asked->Parent->Id), Kind) : void();
  case api::Answer::ReferenceCount:
    return escape(Asked->Id, Escape::Shared);
  case api::Answer::BuildStatus:
    return M.setFact(Asked->Id, Fact::Unbuilt, Absent);
  case api::Answer::ParameterCount:
    // A program that asks goes by the answer, and not by the source.
    Objects.at(Asked->Id).InSource = nullptr;
    return;
  case api::Answer::Flags:
    // What the program does next may depend on the answer.
    if (Asked->Flags.is(Asked->Flags.Ones, UINT64_MAX) && !Asked->Parent && Row->Count == 1 &&
        C.Code.From == ir::Origin::Direct)
      return storeThrough(C, Role::QueryOut, V.constant(Asked->Flags.Ones), {ir::Type::Unsigned});
    Objects.at(Asked->Id).Flags = {};
    return;
  default:
    return;
  }
}

} // namespace cllint::engine
