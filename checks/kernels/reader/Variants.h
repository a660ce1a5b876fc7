// Which parts of an OpenCL C source may differ from one build or device to another.
#pragma once

#include "kernels/Parser.h"
#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/StringSet.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace cllint::kernels {

/// A conditional is *open* if it tests a macro that the device defines, or that the build may. A
/// name is *loose* if an open conditional decides what it means.
class Variants final : public clang::PPCallbacks {
public:
  struct Conditional {
    clang::SourceRange Range;
    bool IsOpen = false;
    /// A macro that it only asks the presence of; nothing if it compares values.
    std::string Macro = {};
    /// If it does: definitions under which its tests may come out differently.
    std::vector<std::string> Settings = {};
  };

  Variants(clang::Preprocessor &PP, const Request &Given) : PP(PP), Given(Given) {}

  void loosen(llvm::StringRef Name) { Loose.insert(Name); }
  bool isLoose(llvm::StringRef Name);
  /// What the first branch of an open conditional that defines the macro makes of it, or nothing.
  llvm::StringRef someDefinition(llvm::StringRef Name) const { return Definitions.lookup(Name); }
  /// True if another build may have a macro of that name.
  bool mayBeDefined(llvm::StringRef Name) const {
    return !Given.HasAllFlags || Definitions.contains(Name);
  }
  /// True if the text uses a loose name, or an open conditional starts or ends in it.
  bool varies(clang::SourceRange Text);
  /// The open conditional that starts or ends in the text, or null.
  const Conditional *cutting(clang::SourceRange Text) const;
  /// No variant of the text has more.
  size_t mostCommas(clang::SourceRange Text);
  /// True if the place is under an open conditional, or in a loose macro, that `Within` is not.
  bool isOptional(clang::SourceLocation At, clang::SourceRange Within);
  /// Calls `Each` with the words of the text as it is written, and where each is.
  void forEachWord(clang::SourceRange Text,
                   llvm::function_ref<void(llvm::StringRef, clang::SourceLocation)> Each) const;
  /// Calls `Each` with the text that open conditionals have left out.
  void forEachSkipped(llvm::function_ref<void(llvm::StringRef, const Conditional &)> Each) const;

  void If(clang::SourceLocation At, clang::SourceRange Test, ConditionValueKind) override;
  void Elif(clang::SourceLocation, clang::SourceRange Test, ConditionValueKind Value,
            clang::SourceLocation) override;
  void Ifdef(clang::SourceLocation At, const clang::Token &Name,
             const clang::MacroDefinition &) override;
  void Ifndef(clang::SourceLocation At, const clang::Token &Name,
              const clang::MacroDefinition &) override;
  void Endif(clang::SourceLocation At, clang::SourceLocation) override;
  void SourceRangeSkipped(clang::SourceRange Range, clang::SourceLocation) override {
    Skipped.push_back(Range);
  }

private:
  llvm::StringRef text(clang::SourceRange Of) const;
  bool isOpen(llvm::StringRef Macro, unsigned Depth = 0);
  void test(clang::SourceRange Condition);
  bool holds(clang::SourceRange Outer, clang::SourceLocation At) const;

  clang::Preprocessor &PP;
  const Request &Given;
  std::vector<Conditional> Nesting, Open;
  std::vector<clang::SourceRange> Skipped;
  llvm::StringSet<> Loose, Expanding;
  llvm::StringMap<llvm::StringRef> Definitions;
  /// For a loose macro, the commas in the conditionals that define it.
  llvm::StringMap<size_t> Commas;
};

} // namespace cllint::kernels
