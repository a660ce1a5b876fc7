// Instantiates a template that the program never does.
#pragma once

namespace clang {
class FunctionDecl;
class Sema;
} // namespace clang

namespace cllint::tool {

/// For a function template or a member of a class template, the instance with `trialType` for each
/// parameter that has no default. Null if one of those is no type. It may report errors.
const clang::FunctionDecl *instantiateOnTrial(const clang::FunctionDecl &Pattern,
                                              clang::Sema &Semantics);

} // namespace cllint::tool
