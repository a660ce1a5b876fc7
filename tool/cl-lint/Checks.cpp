#include "Checks.h"

#include "clang-tidy/GlobList.h"
#include "output/Sources.h"
#include "rules/Registry.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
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
  std::vector<llvm::StringRef> Names;
  for (const rules::Rule &Each : rules::allRules())
    Names.push_back(Each.Name);
  const std::string Hint = suggestion(Full, Names);
  return failure("unknown check '" + Name + "'; " +
                 (Hint.empty() ? "--list-checks names them all" : Hint));
}

llvm::Error readChoices(llvm::StringRef Globs, llvm::ArrayRef<std::string> Settings,
                        llvm::StringMap<bool> &Strict) {
  for (llvm::StringRef Glob : llvm::split(Globs, ',')) {
    Glob = Glob.trim();
    Glob.consume_front("-");
    const clang::tidy::GlobList One(Glob);
    if (!Glob.empty() && llvm::none_of(rules::allRules(), [&](const rules::Rule &Rule) {
          return One.contains(Rule.Name);
        }))
      return unknownCheck(Glob.trim());
  }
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
  return llvm::Error::success();
}

} // namespace

llvm::Expected<std::vector<engine::EnabledCheck>> chooseChecks(const Options &Given,
                                                               const Config &Settings) {
  llvm::StringMap<bool> Strict;
  if (llvm::Error Unknown = readChoices(Settings.Checks, Settings.CheckOptions, Strict))
    return failure(displayPath(Settings.Path) + ": " + toString(std::move(Unknown)));
  if (llvm::Error Unknown = readChoices(Given.Checks, Given.CheckOptions, Strict))
    return Unknown;
  std::string Globs = "*";
  for (const rules::Rule &Rule : rules::allRules())
    if (!Rule.OnByDefault)
      Globs += ",-" + Rule.Name;
  const clang::tidy::GlobList Wanted(Globs + "," + Settings.Checks + "," + Given.Checks);
  std::vector<engine::EnabledCheck> Chosen;
  for (const rules::Rule &Rule : rules::allRules())
    if (Wanted.contains(Rule.Name))
      Chosen.push_back(Rule.enable(Strict.lookup(Rule.Name)));
  if (Chosen.empty())
    return failure("no check is enabled by '" +
                   (Given.Checks.empty() ? Settings.Checks : Given.Checks) + "'");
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

llvm::StringRef pageOf(llvm::StringRef Name) {
  for (const auto &[Check, Page] : Pages)
    if (Check == Name || Check == "opencl-" + Name.str())
      return Page;
  return "";
}

llvm::Error explainCheck(llvm::StringRef Name, llvm::raw_ostream &Out) {
  Out << pageOf(Name);
  return pageOf(Name).empty() ? unknownCheck(Name) : llvm::Error::success();
}

} // namespace cllint::tool
