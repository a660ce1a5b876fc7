#include "macros/Walk.h"

#include "macros/Condition.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::tool {
namespace {

/// For a header with no guard, and for the depth of inclusion.
constexpr unsigned MostEntries = 4, DeepestInclusion = 200;

} // namespace

Walk::Walk(const Project &P, size_t Main, Macros Given) : P(P), Start(std::move(Given)) {
  for (const auto &[Name, Value] : Start)
    if (Value)
      set(Name, *Value, std::nullopt);
  enter(Main, 0);
}

std::optional<Walk::Time> Walk::whenTested(Stretch Branch) const {
  const auto Found = Tested.find(Branch);
  return Found == Tested.end() ? std::nullopt : std::optional(Found->second);
}

Walk::Setting Walk::setting(llvm::StringRef Macro, Time At) const {
  if (const auto Found = History.find(Macro); Found != History.end())
    for (const Setting &Each : llvm::reverse(Found->second))
      if (Each.Since <= At)
        return Each;
  return {};
}

void Walk::set(llvm::StringRef Macro, std::optional<llvm::StringRef> Value,
               std::optional<Stretch> By) {
  History[Macro].push_back({++Now, Value, By});
}

/// The installed headers define the macros of the version that they are asked for.
void Walk::includeInstalledApi() {
  const Setting Plain = setting("CL_TARGET_OPENCL_VERSION", Now);
  const Setting Asked = Plain.Value ? Plain : setting("CL_HPP_TARGET_OPENCL_VERSION", Now);
  const std::string Flag = "-DCL_TARGET_OPENCL_VERSION=" + Asked.Value.value_or("300").str();
  for (const MacroGroup &Version : macroGroups())
    if (Version.Flag == Flag)
      for (const auto &[Name, Value] : Version.Members)
        if (Name.starts_with("CL_VERSION_") || Name.starts_with("CL_TARGET_"))
          set(Name, Value, Asked.By);
}

void Walk::enter(uint32_t File, unsigned Depth) {
  const Scan &Text = P.Files[File].Text;
  if (Entries[File]++ >= (Text.IsGuarded ? 1 : MostEntries) || Depth == DeepestInclusion)
    return;
  On.emplace(File, Scan::NoBranch);
  // A branch is settled if it, or one before it in its conditional, is taken.
  llvm::BitVector Taken(Text.Branches.size()), Settled(Text.Branches.size());
  const auto ValueOf = [&](llvm::StringRef Macro) { return setting(Macro, Now).Value; };
  for (const Scan::Directive &Each : Text.Directives) {
    if (Each.Within != Scan::NoBranch && !Taken[Each.Within])
      continue;
    switch (Each.Is) {
    case Scan::Directive::Branch: {
      const Scan::Branch &Next = Text.Branches[Each.Index];
      const bool IsLate = Next.Earlier != Scan::NoBranch && Settled[Next.Earlier];
      Taken[Each.Index] = !IsLate && holds(Next.Condition, ValueOf);
      Settled[Each.Index] = IsLate || Taken[Each.Index];
      if (!IsLate)
        Tested.try_emplace({File, Each.Index}, Now);
      if (Taken[Each.Index])
        On.emplace(File, Each.Index);
      break;
    }
    case Scan::Directive::Define:
      set(Each.Macro, Each.Value, Stretch(File, Each.Within));
      break;
    case Scan::Directive::Undefine:
      set(Each.Macro, std::nullopt, Stretch(File, Each.Within));
      break;
    case Scan::Directive::Include:
      if (const Scan::Include &Named = Text.Includes[Each.Index]; Named.File)
        enter(*Named.File, Depth + 1);
      else if (Named.IsOpenCL)
        includeInstalledApi();
      break;
    case Scan::Directive::Error:
      Stops.emplace(File, Each.Within);
    }
  }
}

} // namespace cllint::tool
