#include "frontend/matchers/Matchers.h"

using namespace clang;

namespace cllint::frontend {
namespace {

class PartsMatcher final : public ast_matchers::internal::MatcherInterface<Stmt> {
public:
  PartsMatcher(ArrayRef<Matcher<Stmt>> Patterns, std::optional<Matcher<Stmt>> Barrier)
      : Patterns(Patterns.begin(), Patterns.end()), Kinds(Patterns.begin(), Patterns.end()),
        Barrier(std::move(Barrier)) {}

  bool matches(const Stmt &Whole, ast_matchers::internal::ASTMatchFinder *Finder,
               ast_matchers::internal::BoundNodesTreeBuilder *Builder) const override {
    EachMatch Found(Finder, Builder);
    // Generated code nests too deeply for recursion.
    for (llvm::SmallVector<const Stmt *, 64> Waiting{&Whole}; !Waiting.empty();) {
      const Stmt *Part = Waiting.pop_back_val();
      if (ast_matchers::internal::BoundNodesTreeBuilder Unused;
          !Part || (Barrier && Barrier->matches(*Part, Finder, &Unused)))
        continue;
      const ASTNodeKind Kind = ASTNodeKind::getFromNode(*Part);
      for (const auto &[Pattern, Typed] : llvm::zip_equal(Patterns, Kinds))
        if (Typed.canMatchNodesOfKind(Kind))
          Found.add(Pattern, Part);
      llvm::append_range(Waiting, Part->children());
    }
    return Found.finish();
  }

private:
  const std::vector<Matcher<Stmt>> Patterns;
  /// The same, in the form that tells quickly whether a kind of node can fit.
  const std::vector<ast_matchers::internal::DynTypedMatcher> Kinds;
  const std::optional<Matcher<Stmt>> Barrier;
};

} // namespace

Matcher<Stmt> forEachPart(ArrayRef<Matcher<Stmt>> Patterns, std::optional<Matcher<Stmt>> Barrier) {
  return Matcher<Stmt>(new PartsMatcher(Patterns, std::move(Barrier)));
}

} // namespace cllint::frontend
