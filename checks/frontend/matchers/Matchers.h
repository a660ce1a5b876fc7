// The project's own AST matchers, to combine with Clang's. Clang's header is slow to compile, so
// only this folder includes it, and offers plain functions to the others.
#pragma once

#include "api/Spellings.h"
#include "frontend/matchers/ApiCalls.h"
#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Spelling.h"
#include "frontend/matchers/Types.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"
#include "clang/ASTMatchers/ASTMatchers.h"

namespace cllint::frontend {

using clang::ast_matchers::internal::Matcher;

/// What Clang keeps of an expression that has an error.
inline const clang::ast_matchers::internal::VariadicDynCastAllOfMatcher<clang::Stmt,
                                                                        clang::RecoveryExpr>
    recoveryExpr; // NOLINT(readability-identifier-naming): named as Clang names its matchers

/// Gives one match for each pattern that fits the statement or a part of it, outer parts first.
/// Unlike `findAll`, it keeps to the code that the statement runs: it enters no type, default
/// argument or local class, and nothing that is a `Barrier`.
Matcher<clang::Stmt> forEachPart(llvm::ArrayRef<Matcher<clang::Stmt>> Patterns,
                                 std::optional<Matcher<clang::Stmt>> Barrier = std::nullopt);

/// A function, or a pointer to one, that may stand for a function of the API table.
AST_MATCHER(clang::Decl, isApiFunction) { return apiFunction(&Node); }

/// An OpenCL call under any spelling, even if it is undeclared, dependent or broken.
AST_MATCHER_P(clang::Expr, callsOpenCL, llvm::ArrayRef<api::Wrapper>, Wrappers) {
  const std::optional<NamedCall> Call = namedCall(Node);
  return Call && (api::looksLikeCall(Call->Name) || apiFunction(*Call) ||
                  describedAs(Call->Callee, Wrappers));
}

/// As `callee`, but also for a call that Clang could not finish.
AST_MATCHER_P(clang::Expr, hasCallee, Matcher<clang::Decl>, Inner) {
  const std::optional<NamedCall> Call = namedCall(Node);
  return Call && Call->Callee && Inner.matches(*Call->Callee, Finder, Builder);
}

/// A variable or a member, behind any parentheses and casts.
AST_MATCHER_P(clang::Expr, namesDeclaration, Matcher<clang::Decl>, Inner) {
  const clang::ValueDecl *Named = declarationOf(&Node);
  return Named && Inner.matches(*Named, Finder, Builder);
}

AST_MATCHER_P(clang::Expr, isWrittenAs, llvm::StringRef, Macro) {
  return macroName(Node, Finder->getASTContext()) == Macro;
}

AST_MATCHER(clang::Decl, isInBindings) { return inBindings(Node); }
AST_MATCHER(clang::Decl, isStandard) { return inStandardLibrary(Node); }
AST_MATCHER(clang::QualType, isHandle) { return handleKind(Node) != api::ObjectKind::None; }

/// For a matcher of the `forEach` kind: gathers one match for each node that fits.
class EachMatch {
public:
  EachMatch(clang::ast_matchers::internal::ASTMatchFinder *Finder,
            clang::ast_matchers::internal::BoundNodesTreeBuilder *Builder)
      : Finder(Finder), Builder(Builder) {}

  /// Takes pairs of a matcher and a node, which may be null. They make a match if all of them fit.
  void add(const auto &...Pairs) {
    auto Bound = *Builder;
    if (fit(Bound, Pairs...)) {
      Found.addMatch(Bound);
      HasMatch = true;
    }
  }

  /// The matcher's result.
  bool finish() {
    *Builder = std::move(Found);
    return HasMatch;
  }

private:
  bool fit(auto &) const { return true; }
  bool fit(auto &Bound, const auto &Pattern, const auto *Node, const auto &...Rest) const {
    return Node && Pattern.matches(*Node, Finder, &Bound) && fit(Bound, Rest...);
  }

  clang::ast_matchers::internal::ASTMatchFinder *Finder;
  clang::ast_matchers::internal::BoundNodesTreeBuilder *Builder, Found;
  bool HasMatch = false;
};

/// Gives a node the meaning of the first row whose pattern it fits.
template <typename Node, typename Meaning> class MatchTable {
public:
  MatchTable(std::initializer_list<std::pair<Meaning, Matcher<Node>>> Rows) : Any(anyRow(Rows)) {
    for (const auto &Row : Rows)
      Meanings.push_back(Row.first);
  }

  std::optional<std::pair<Meaning, clang::ast_matchers::BoundNodes>>
  find(const Node &Given, clang::ASTContext &Context) const {
    auto Found = clang::ast_matchers::match(Any, Given, Context);
    if (Found.empty())
      return std::nullopt;
    // A row binds its node to its number, and digits sort before the letters of other names.
    const size_t Row = std::stoul(Found.front().getMap().begin()->first);
    return std::pair(Meanings[Row], std::move(Found.front()));
  }

private:
  using Dynamic = clang::ast_matchers::internal::DynTypedMatcher;

  static Matcher<Node> anyRow(llvm::ArrayRef<std::pair<Meaning, Matcher<Node>>> Rows) {
    std::vector<Dynamic> Numbered;
    for (const auto &Row : Rows) {
      Dynamic Pattern = Row.second;
      Pattern.setAllowBind(true);
      Numbered.push_back(*Pattern.tryBind(std::to_string(Numbered.size())));
    }
    return Dynamic::constructVariadic(Dynamic::VO_AnyOf,
                                      clang::ASTNodeKind::getFromNodeKind<Node>(), Numbered)
        .template convertTo<Node>();
  }

  Matcher<Node> Any;
  std::vector<Meaning> Meanings;
};

} // namespace cllint::frontend
