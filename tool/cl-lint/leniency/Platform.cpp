#include "leniency/Platform.h"

#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cllint::tool {
namespace {

/// The command line defines the other platform's macros under names that start with this.
constexpr StringRef OtherPlatform = "__cl_lint_other";

class PlatformSwitch final : public PPCallbacks {
public:
  PlatformSwitch(Preprocessor &PP, const Macros &Switched) : PP(PP) {
    for (const std::string &Name : llvm::make_first_range(Switched))
      Pairs.emplace_back(PP.getIdentifierInfo(Name),
                         PP.getIdentifierInfo(OtherPlatform.str() + Name));
  }

  void FileChanged(SourceLocation At, FileChangeReason, SrcMgr::CharacteristicKind Kind,
                   FileID) override {
    const SourceManager &Sources = PP.getSourceManager();
    const bool IsUsers =
        !SrcMgr::isSystem(Kind) && Sources.getFileID(At) != PP.getPredefinesFileID();
    // The main file is entered before the predefined macros are.
    HasStarted |= Sources.getFileID(At) == PP.getPredefinesFileID();
    if (!HasStarted || std::exchange(IsSwitched, IsUsers) == IsUsers)
      return;
    for (const auto &[Name, Spare] : Pairs) {
      MacroInfo *const Present = PP.getMacroInfo(Name);
      set(*Name, PP.getMacroInfo(Spare), At);
      set(*Spare, Present, At);
    }
  }

private:
  void set(IdentifierInfo &Name, MacroInfo *Definition, SourceLocation At) {
    if (Definition)
      PP.appendDefMacroDirective(&Name, Definition, At);
    else if (Name.hasMacroDefinition())
      PP.appendMacroDirective(&Name, new (PP.getPreprocessorAllocator()) UndefMacroDirective(At));
  }

  Preprocessor &PP;
  std::vector<std::pair<IdentifierInfo *, IdentifierInfo *>> Pairs;
  bool HasStarted = false, IsSwitched = false;
};

} // namespace

std::vector<std::string> platformFlags(const Macros &Switched) {
  std::vector<std::string> Flags;
  for (const auto &[Name, Value] : Switched) {
    if (Value)
      Flags.push_back(("-D" + OtherPlatform + Name + "=" + *Value).str());
    if (Value && Name == "_WIN32")
      Flags.emplace_back("-fms-extensions");
  }
  return Flags;
}

void switchPlatform(Preprocessor &PP, const Macros &Switched) {
  if (!Switched.empty())
    PP.addPPCallbacks(std::make_unique<PlatformSwitch>(PP, Switched));
}

} // namespace cllint::tool
