#include "kernels/reader/Surroundings.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cllint::kernels {
namespace {

using llvm::StringRef;

bool isNameCharacter(char C) { return llvm::isAlnum(C) || C == '_'; }

StringRef firstWord(StringRef Text) { return Text.take_while(isNameCharacter); }

} // namespace

bool Surroundings::suggestsType() const {
  const StringRef Rest = After.ltrim("*& \t\r\n");
  const bool Starred = Rest.size() != After.size();
  if (!firstWord(After).empty() ||
      (Starred && (Rest.starts_with(")") || Rest.starts_with(">") || Rest.starts_with(","))))
    return true;
  // `T *p` starts a statement; in `f(N * n)` or `x = N * n` it is a product.
  if (Starred)
    return Before.empty() || StringRef(";{}/").contains(Before.back()) || Before.ends_with("const");
  // `(T) x` is a cast; `f(N) + 1` is not.
  const StringRef Outside = Before.drop_back(!Before.empty()).rtrim(),
                  Cast = After.substr(1).ltrim();
  return Before.ends_with("(") && After.starts_with(")") && !Outside.empty() &&
         (!isNameCharacter(Outside.back()) || Outside.ends_with("return")) && !Cast.empty() &&
         (isNameCharacter(Cast.front()) || Cast.front() == '(');
}

} // namespace cllint::kernels
