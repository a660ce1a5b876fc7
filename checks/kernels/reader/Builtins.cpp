#include "kernels/reader/Builtins.h"

#include "clang/Lex/Token.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cllint::kernels {
namespace {

constexpr unsigned ManyCalls = 16;

bool wasCalled(const NamedDecl *Overload) { return Overload->isThisDeclarationReferenced(); }

} // namespace

void Builtins::watch(const Token &Next) {
  if (std::exchange(Function, Semantics.CurContext) != Semantics.CurContext)
    for (NamedDecl *Each : std::exchange(Withheld, {}))
      Semantics.IdResolver.AddDecl(Each);
  if (Previous && Next.is(tok::l_paren))
    call(*Previous);
  Previous = Next.is(tok::identifier) ? Next.getIdentifierInfo() : nullptr;
}

void Builtins::call(IdentifierInfo &Name) {
  Callee &Called = Callees[&Name];
  // The first mention may be the source's own definition of the name.
  if (++Called.Calls == 2)
    keep(Name, Called);
  if (std::exchange(Called.LastCaller, Function) != Function)
    Called.CallsInFunction = 0;
  if (++Called.CallsInFunction == ManyCalls && isa<FunctionDecl>(Function) &&
      !Exempt.contains(caller()))
    narrow(Called);
}

std::string Builtins::caller() const { return cast<FunctionDecl>(Function)->getNameAsString(); }

void Builtins::keep(IdentifierInfo &Name, Callee &Into) {
  if (Name.getBuiltinID() || Semantics.IdResolver.begin(&Name) != Semantics.IdResolver.end())
    return;
  LookupResult Found(Semantics, &Name, {}, Sema::LookupOrdinaryName);
  Found.suppressDiagnostics();
  if (!Semantics.LookupBuiltin(Found))
    return;
  Into.Overloads.assign(Found.begin(), Found.end());
  for (NamedDecl *Each : Into.Overloads) {
    Semantics.TUScope->AddDecl(Each);
    Semantics.IdResolver.AddDecl(Each);
  }
}

void Builtins::narrow(const Callee &Called) {
  // The source's own declaration may have taken an overload's place.
  const auto IsInScope = [&](NamedDecl *Each) { return Semantics.TUScope->isDeclScope(Each); };
  if (llvm::none_of(Called.Overloads, wasCalled) || !llvm::all_of(Called.Overloads, IsInScope))
    return;
  for (NamedDecl *Each : Called.Overloads)
    if (!wasCalled(Each)) {
      Semantics.IdResolver.RemoveDecl(Each);
      Withheld.push_back(Each);
    }
}

} // namespace cllint::kernels
