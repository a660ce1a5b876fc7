#include "common/Choices.h"

#include "clang-tidy/GlobList.h"
#include "common/Errors.h"
#include "rules/Registry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLParser.h"

namespace cllint::tool {

llvm::Error unknownCheck(llvm::StringRef Name) {
  if (Name == UncheckedCode)
    return failure("'" + Name +
                   "' is always on; to let it pass, leave 'coverage' out of --fail-on, or use a "
                   "baseline, NOLINT or Exclude");
  const std::string Full = Name.starts_with("opencl-") ? Name.str() : "opencl-" + Name.str();
  std::vector<llvm::StringRef> Names;
  for (const rules::Rule &Each : rules::allRules())
    Names.push_back(Each.Name);
  const std::string Hint = suggestion(Full, Names);
  return failure("unknown check '" + Name + "'; " +
                 (Hint.empty() ? "--list-checks names them all" : Hint));
}

llvm::Error Choices::validate() const {
  for (llvm::StringRef Glob : llvm::split(Globs, ',')) {
    Glob = Glob.trim();
    Glob.consume_front("-");
    const clang::tidy::GlobList One(Glob);
    if (!Glob.empty() && llvm::none_of(rules::allRules(), [&](const rules::Rule &Rule) {
          return One.contains(Rule.Name);
        }))
      return unknownCheck(Glob.trim());
  }
  for (const llvm::StringRef Setting : Options) {
    const auto [Key, Text] = Setting.split('=');
    const auto [Name, Option] = Key.rsplit('.');
    const rules::Rule *Rule = rules::findRule(Name);
    if (!Rule)
      return unknownCheck(Name);
    if (!Rule->HasOptions || Option != "Strict")
      return failure("'" + Name + "' has no option '" + Option + "'; " +
                     (Rule->HasOptions ? "its one option is 'Strict'" : "it has none"));
    if (!llvm::yaml::parseBool(Text))
      return failure("'" + Key + "' takes true or false, not '" + Text + "'");
  }
  return llvm::Error::success();
}

bool Choices::enables(llvm::StringRef Check, bool Before) const {
  return Globs.empty() ? Before
                       : clang::tidy::GlobList((Before ? "*," : "-*,") + Globs).contains(Check);
}

bool Choices::isStrict(llvm::StringRef Check, bool Before) const {
  for (llvm::StringRef Setting : llvm::reverse(Options))
    if (Setting.consume_front(Check) && Setting.consume_front(".Strict="))
      return llvm::yaml::parseBool(Setting).value_or(false);
  return Before;
}

} // namespace cllint::tool
