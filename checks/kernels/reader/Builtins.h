// Makes calls of the built-in functions of OpenCL C cheap to parse.
#pragma once

#include "llvm/ADT/DenseMap.h"
#include <set>
#include <string>
#include <vector>

namespace clang {
class DeclContext;
class IdentifierInfo;
class NamedDecl;
class Sema;
class Token;
} // namespace clang

namespace cllint::kernels {

/// Clang declares all the overloads of a built-in anew at each call, and weighs them all. That is
/// most of the time that it takes on a kernel. So they are kept declared; and once a function has
/// made many calls of one, only the overloads that have been called are offered to it.
class Builtins {
public:
  /// The functions of those names are offered all overloads throughout.
  Builtins(clang::Sema &Semantics, std::set<std::string> Exempt)
      : Semantics(Semantics), Exempt(std::move(Exempt)) {}

  /// Takes each token before the parser does.
  void watch(const clang::Token &Next);
  /// True if an error here may be for want of an overload.
  bool isNarrowed() const { return !Withheld.empty(); }
  /// The name of the function that is being parsed.
  std::string caller() const;

private:
  struct Callee {
    unsigned Calls = 0, CallsInFunction = 0;
    const clang::DeclContext *LastCaller = nullptr;
    std::vector<clang::NamedDecl *> Overloads;
  };

  void call(clang::IdentifierInfo &Name);
  void keep(clang::IdentifierInfo &Name, Callee &Into);
  void narrow(const Callee &Called);

  clang::Sema &Semantics;
  const std::set<std::string> Exempt;
  clang::IdentifierInfo *Previous = nullptr;
  const clang::DeclContext *Function = nullptr;
  llvm::DenseMap<const clang::IdentifierInfo *, Callee> Callees;
  std::vector<clang::NamedDecl *> Withheld;
};

} // namespace cllint::kernels
