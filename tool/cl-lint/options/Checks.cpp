#include "options/Checks.h"

#include "common/Paths.h"
#include "rules/Registry.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace cllint::tool {
namespace {

/// Each starts with its check's name as a heading.
constexpr llvm::StringRef Pages[] = {
#include "Pages.inc"
};

bool isOn(const rules::Rule &Rule, const Options &Given, const Config &Settings) {
  return Given.Checks.enables(Rule.Name, Settings.Checks.enables(Rule.Name, Rule.isOnByDefault()));
}

} // namespace

llvm::Expected<std::vector<opencl::EnabledCheck>> chooseChecks(const Options &Given,
                                                               const Configs &Settings) {
  std::vector<opencl::EnabledCheck> Chosen;
  for (const rules::Rule &Rule : rules::allRules()) {
    std::array<llvm::SmallPtrSet<const Config *, 2>, 2> ByStrictness;
    for (const Config &Each : llvm::make_second_range(Settings.all()))
      if (isOn(Rule, Given, Each))
        ByStrictness[Given.Checks.isStrict(Rule.Name, Each.Checks.isStrict(Rule.Name, false))]
            .insert(&Each);
    for (const bool Strict : {false, true})
      if (!ByStrictness[Strict].empty())
        Chosen.emplace_back(Rule.enable({Strict})).Covers =
            [&Settings, Wanting = ByStrictness[Strict]](llvm::StringRef File) {
              return Wanting.contains(&Settings.of(File)) && !Settings.excludes(File);
            };
  }
  if (Chosen.empty())
    return failure("no check is enabled by '" +
                   (Given.Checks.Globs.empty() ? Settings.of("").Checks : Given.Checks).Globs +
                   "'");
  return Chosen;
}

llvm::Error listChecks(const Options &Given, llvm::raw_ostream &Out) {
  llvm::SmallString<256> Real;
  if (const std::error_code Error = llvm::sys::fs::real_path(Given.Paths.front(), Real))
    return failure("cannot read '" + Given.Paths.front() + "': " + Error.message());
  Configs All;
  if (llvm::Error Broken = All.addFolder(
          llvm::sys::fs::is_directory(Real) ? Real.str() : llvm::sys::path::parent_path(Real)))
    return Broken;
  if (llvm::Error None = chooseChecks(Given, All).takeError())
    return None;
  const Config &Settings = All.of(Real);
  for (const rules::Rule &Rule : rules::allRules()) {
    const bool On = isOn(Rule, Given, Settings);
    if (On || Given.Checks.Globs.empty())
      Out << llvm::formatv("{0,-32} {1,-12} {2}{3}\n", Rule.Name, nameOf(Rule.Kind), Rule.Summary,
                           On                     ? ""
                           : Rule.isOnByDefault() ? " (off in " + displayPath(Settings.Path) + ")"
                                                  : " (off by default)");
  }
  return llvm::Error::success();
}

llvm::StringRef pageOf(llvm::StringRef Name) {
  for (const llvm::StringRef Page : Pages)
    for (const char *Prefix : {"# ", "# opencl-", "# cl-lint-"})
      if (Page.starts_with((Prefix + Name + "\n").str()))
        return Page;
  return "";
}

llvm::Error explainCheck(llvm::StringRef Name, llvm::raw_ostream &Out) {
  const llvm::StringRef Page = pageOf(Name);
  if (Page.empty() && rules::findRule(Name))
    return failure("'" + Name + "' has no page in docs/checks; add one, and build again");
  Out << Page;
  return Page.empty() ? unknownCheck(Name) : llvm::Error::success();
}

} // namespace cllint::tool
