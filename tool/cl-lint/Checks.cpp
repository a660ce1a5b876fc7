#include "Checks.h"

#include "clang-tidy/GlobList.h"
#include "rules/Registry.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/YAMLParser.h"

namespace cllint::tool {
namespace {

constexpr std::pair<llvm::StringRef, llvm::StringRef> Pages[] = {
#include "Pages.inc"
};

llvm::Error unknownCheck(llvm::StringRef Name) {
  const std::string Full = Name.starts_with("opencl-") ? Name.str() : "opencl-" + Name.str();
  const auto Distance = [&](const rules::Rule &R) {
    return llvm::StringRef(R.Name).edit_distance(Full);
  };
  const rules::Rule Nearest = std::ranges::min(rules::allRules(), {}, Distance);
  return failure("unknown check '" + Name + "'; " +
                 (Distance(Nearest) <= 4 ? "did you mean '" + Nearest.Name + "'?"
                                         : "--list-checks names them all"));
}

llvm::Expected<llvm::StringMap<bool>> strictness(llvm::ArrayRef<std::string> Settings) {
  llvm::StringMap<bool> Strict;
  for (const llvm::StringRef Setting : Settings) {
    const auto [Key, Text] = Setting.split('=');
    const auto [Name, Option] = Key.rsplit('.');
    const rules::Rule *Rule = rules::findRule(Name);
    if (!Rule)
      return unknownCheck(Name);
    if (!Rule->HasStrict || Option != "Strict")
      return failure("'" + Name + "' has no option '" + Option + "'; " +
                     (Rule->HasStrict ? "its one option is 'Strict'" : "it has none"));
    const std::optional<bool> Value = llvm::yaml::parseBool(Text);
    if (!Value)
      return failure("'" + Key + "' takes true or false, not '" + Text + "'");
    Strict[Name] = *Value;
  }
  return Strict;
}

} // namespace

llvm::Expected<std::vector<engine::EnabledCheck>> chooseChecks(const Options &Given) {
  std::string Globs = "*";
  for (const rules::Rule &Rule : rules::allRules())
    if (!Rule.OnByDefault)
      Globs += ",-" + Rule.Name;
  Globs += "," + Given.Checks;
  const clang::tidy::GlobList Wanted(Globs);
  for (const auto &Glob : Wanted.getItems())
    if (!Glob.Text.empty() && llvm::none_of(rules::allRules(), [&](const rules::Rule &Rule) {
          return Glob.Regex.match(Rule.Name);
        }))
      return unknownCheck(Glob.Text);

  llvm::Expected<llvm::StringMap<bool>> Strict = strictness(Given.CheckOptions);
  if (!Strict)
    return Strict.takeError();
  std::vector<engine::EnabledCheck> Chosen;
  for (const rules::Rule &Rule : rules::allRules())
    if (Wanted.contains(Rule.Name))
      Chosen.push_back(Rule.enable(Strict->lookup(Rule.Name)));
  if (Chosen.empty())
    return failure("no check is enabled by '" + Given.Checks + "'");
  return Chosen;
}

void listChecks(llvm::ArrayRef<engine::EnabledCheck> Chosen, bool OnlyChosen,
                llvm::raw_ostream &Out) {
  for (const rules::Rule &Rule : rules::allRules()) {
    const bool On = llvm::any_of(Chosen, [&](const auto &Each) { return Each.Name == Rule.Name; });
    if (On || !OnlyChosen)
      Out << llvm::formatv("{0,-32} {1,-12} {2}{3}\n", Rule.Name, nameOf(Rule.Kind), Rule.Summary,
                           On ? "" : " (off by default)");
  }
}

llvm::Error explainCheck(llvm::StringRef Name, llvm::raw_ostream &Out) {
  for (const auto &[Check, Page] : Pages) {
    if (Check == Name || Check == "opencl-" + Name.str()) {
      Out << Page;
      return llvm::Error::success();
    }
  }
  return unknownCheck(Name);
}

} // namespace cllint::tool
