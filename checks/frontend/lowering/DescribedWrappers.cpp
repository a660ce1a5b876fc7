// Calls to the wrappers that a project's configuration describes.
#include "frontend/lowering/ApiCall.h"

#include "frontend/matchers/ApiCalls.h"
#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Spelling.h"
#include "frontend/matchers/Types.h"

using namespace clang;

namespace cllint::frontend {

using Source = api::Wrapper::Source;

std::optional<Operand> lowerWrapper(Lowering &L, const CallExpr &Call) {
  const auto *Callee = dyn_cast_or_null<NamedDecl>(Call.getCalleeDecl());
  const api::Wrapper *Described = describedAs(Callee, L.Module.Given.Wrappers);
  const auto IsGiven = [&](const Source &Each) {
    return Each.Is < Source::Argument || Each.Number < Call.getNumArgs();
  };
  if (!Described)
    return std::nullopt;
  if (!llvm::all_of(Described->Arguments, IsGiven) ||
      (Described->ResultThrough && *Described->ResultThrough >= Call.getNumArgs())) {
    *L.Module.Given.Misfit = "'" + Described->Name + "' is called with " +
                             std::to_string(Call.getNumArgs()) +
                             " argument(s), but .cl-lint.yaml names a later one";
    return std::nullopt;
  }

  // A reference is an address already, and stands for its value where a value is wanted.
  const auto Values = L.lowerArguments({.Arguments = {Call.getArgs(), Call.getNumArgs()}});
  L.locate(&Call);
  ApiCall Api(L, *Described->Calls);
  for (const auto &[Plays, From] :
       llvm::zip_equal(Described->Calls->Parameters, Described->Arguments)) {
    if (From.Is < Source::Argument) {
      Api.add(Plays, From.Is == Source::Constant ? Operand::constant(From.Number) : Operand{});
      continue;
    }
    const Expr *Given = Call.getArg(From.Number);
    const ir::Type Ty = L.Module.type(Given->getType());
    const bool InMemory = Given->isGLValue() || isAggregate(Given->getType());
    Operand Value = Values[From.Number];
    if (From.Is == Source::Argument && InMemory) {
      Value = L.Code.load(Value, Ty);
    } else if (From.Is == Source::AddressOfArgument && !InMemory) {
      const Operand Copy = L.Code.addTemporary(Ty.Size);
      L.Code.store(Copy, std::exchange(Value, Copy), Ty);
    }
    Api.add(Plays, Value, From.Is == Source::Argument ? Given : nullptr);
  }
  const Operand Result = Api.emit(ir::Origin::Direct, plainName(Callee));
  if (!Described->ResultThrough)
    return Result;
  const ir::Type Ty = Described->Calls->returnsStatus() ? ir::Type{.Size = 4} : Address;
  const Expr *Target = Call.getArg(*Described->ResultThrough);
  L.Code.store(Values[*Described->ResultThrough], Result, Ty, L.Module.text(spell(Target)));
  return L.escape({});
}

} // namespace cllint::frontend
