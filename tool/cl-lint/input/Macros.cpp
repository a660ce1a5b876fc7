#include "input/Macros.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <vector>

namespace cllint::tool {
namespace {

/// Each list gives a group, named after its first macro, in which those of the others are
/// undefined.
void addRivals(std::initializer_list<llvm::StringRef> Lists, std::vector<MacroGroup> &Into) {
  Macros None;
  for (const llvm::StringRef List : Lists)
    for (const llvm::StringRef Each : llvm::split(List, ' '))
      None[Each.split('=').first.str()];
  for (const llvm::StringRef List : Lists) {
    MacroGroup &New = Into.emplace_back("-D" + List.split(' ').first.split('=').first.str(), None);
    for (const llvm::StringRef Each : llvm::split(List, ' ')) {
      const auto [Name, Value] = Each.split('=');
      New.Members[Name.str()] = Value.empty() ? "1" : Value.str();
    }
  }
}

void addVersions(std::vector<MacroGroup> &Into) {
  static constexpr int Versions[] = {300, 220, 210, 200, 120, 110, 100};
  for (const int Target : llvm::drop_end(Versions)) {
    const std::string Number = std::to_string(Target);
    MacroGroup &New = Into.emplace_back("-DCL_TARGET_OPENCL_VERSION=" + Number,
                                        Macros{{"CL_TARGET_OPENCL_VERSION", Number},
                                               {"CL_HPP_TARGET_OPENCL_VERSION", Number},
                                               {"CL_HPP_MINIMUM_OPENCL_VERSION", "110"}},
                                        /*IsPlatform=*/false);
    for (const int Each : Versions)
      New.Members["CL_VERSION_" + std::to_string(Each / 100) + "_" +
                  std::to_string(Each / 10 % 10)] =
          Each <= Target ? std::optional("1") : std::nullopt;
  }
}

} // namespace

Macros macrosIn(llvm::ArrayRef<std::string> Flags) {
  Macros Found;
  for (size_t At = 0; At < Flags.size(); ++At) {
    const llvm::StringRef Option = llvm::StringRef(Flags[At]).take_front(2);
    if (Option != "-D" && Option != "-U")
      continue;
    const llvm::StringRef Text = Flags[At] == Option && At + 1 < Flags.size()
                                     ? llvm::StringRef(Flags[++At])
                                     : llvm::StringRef(Flags[At]).substr(2);
    const auto [Name, Value] = Text.split('=');
    Found[Name.split('(').first.str()] =
        Option == "-U" ? std::nullopt : std::optional(Text.contains('=') ? Value.str() : "1");
  }
  return Found;
}

Macros changed(Macros Base, const Macros &Changes) {
  for (const auto &[Name, Value] : Changes)
    Base[Name] = Value;
  return Base;
}

llvm::ArrayRef<MacroGroup> macroGroups() {
  static const std::vector<MacroGroup> All = [] {
    std::vector<MacroGroup> Made;
    addRivals({"__linux__ __linux linux __gnu_linux__ __unix__ __unix unix",
               "_WIN32 _WIN64 WIN32 WIN64 __WIN32__ __MINGW32__ __MINGW64__",
               "_MSC_VER=1930 _WIN32 _WIN64 WIN32 WIN64", "__APPLE__ __MACH__",
               "__ANDROID__ __linux__ __linux linux __unix__ __unix unix",
               "__FreeBSD__=14 __unix__ __unix unix"},
              Made);
    addRivals(
        {"__x86_64__ __x86_64 __amd64__ __amd64", "__aarch64__", "__arm__", "__i386__ __i386"},
        Made);
    addVersions(Made);
    return Made;
  }();
  return All;
}

const Macros &macroGroup(llvm::StringRef Flag) {
  const llvm::ArrayRef<MacroGroup> All = macroGroups();
  return std::ranges::find(All, Flag, &MacroGroup::Flag)->Members;
}

bool isPlatformMacro(llvm::StringRef Name) {
  return llvm::any_of(macroGroups(), [&](const MacroGroup &Each) {
    return Each.IsPlatform && Each.Members.contains(Name);
  });
}

} // namespace cllint::tool
