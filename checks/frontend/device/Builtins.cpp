#include "frontend/device/Builtins.h"

#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cllint::frontend {
namespace {

class Keeper {
public:
  explicit Keeper(Sema &Semantics) : Semantics(Semantics) {}

  void operator()(const Token &Next) {
    // The first mention may be the source's own definition of the name.
    if (Previous && Next.is(tok::l_paren) && ++Calls[Previous] == 2)
      keep(*Previous);
    Previous = Next.is(tok::identifier) ? Next.getIdentifierInfo() : nullptr;
  }

private:
  void keep(IdentifierInfo &Name) {
    if (Name.getBuiltinID() || Semantics.IdResolver.begin(&Name) != Semantics.IdResolver.end())
      return;
    LookupResult Found(Semantics, &Name, {}, Sema::LookupOrdinaryName);
    Found.suppressDiagnostics();
    if (Semantics.LookupBuiltin(Found))
      for (NamedDecl *Each : Found) {
        Semantics.TUScope->AddDecl(Each);
        Semantics.IdResolver.AddDecl(Each);
      }
  }

  Sema &Semantics;
  IdentifierInfo *Previous = nullptr;
  llvm::DenseMap<const IdentifierInfo *, unsigned> Calls;
};

} // namespace

void keepBuiltins(Sema &Semantics) {
  Semantics.getPreprocessor().setTokenWatcher(Keeper(Semantics));
}

} // namespace cllint::frontend
