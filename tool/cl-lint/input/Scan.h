// What a file's text shows without parsing it. This decides which files can matter, and later
// tells which of their OpenCL calls the parser never saw.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace cllint::tool {

/// The hash of an identifier.
using Name = uint64_t;

struct Scan {
  /// In place of a branch's index: outside all conditionals, or the first of one.
  static constexpr uint32_t NoBranch = UINT32_MAX;

  /// An `#if`, `#elif` or `#else`.
  struct Branch {
    /// Of its directive, and of the one that ends it.
    uint32_t Line = 0, LastLine = 0;
    /// As a message cites it: "'#ifdef A'", or "the #else of '#ifdef A'".
    std::string Text;
    /// As an `#if` would have it, with one space between tokens.
    std::string Condition;
    /// The branch around it, and the one before it in its conditional.
    uint32_t Within = NoBranch, Earlier = NoBranch;
    bool IsIncludeGuard = false;
    /// The function that it lies in, or those that it holds.
    std::vector<Name> Functions = {};
  };
  struct Directive {
    enum Kind : uint8_t { Branch, Define, Undefine, Include, Error };
    Kind Is = Error;
    uint32_t Within = NoBranch;
    /// Of the branch or the include.
    uint32_t Index = 0;
    /// The value is spaced like a condition.
    std::string Macro = {}, Value = {};
  };
  struct Call {
    enum Form : uint8_t {
      Function,
      Extension,
      /// It is OpenCL only if its object is one of the bindings.
      Method,
      /// It may be no call: a use of a macro that has one, a constructor of the bindings, or a
      /// function's name outside any body.
      Likely,
    };
    Form Is = Function;
    /// Of its name.
    uint32_t Line = 0, Column = 0;
    /// The lines of its statement.
    uint32_t FirstLine = 0, LastLine = 0;
    uint32_t Within = NoBranch;
    /// The macro whose definition holds it, and the one that it is a use of.
    Name InMacro = 0, OfMacro = 0;
  };
  /// A function, or a macro.
  struct Definition {
    Name Called = 0;
    /// Only files that include this one can use it.
    bool IsStatic = false;
    bool IsMacro = false;
    bool UsesOpenCL = false;
    /// A macro that makes an OpenCL call itself, or is another name for the function.
    bool HasCall = false;
    /// Sorted.
    std::vector<Name> Uses = {};
  };

  struct Include {
    std::string Name;
    bool IsAngled = false;
    bool IsOpenCL = false;
    uint32_t Line = 0;
    uint32_t Within = NoBranch;
    /// The project's file that it most likely means, by index. The project fills this in.
    std::optional<size_t> File = std::nullopt;
  };

  /// True if that branch, or one around it, is more than an include guard.
  bool isConditional(uint32_t Within) const;
  /// The innermost around the line.
  uint32_t branchAt(uint32_t Line) const;

  std::vector<Include> Includes;
  /// How many of them come before anything else but a condition around the whole file, or the
  /// definitions of macros; and how many of the directives those definitions are.
  size_t Opening = 0, LeadingMacros = 0;
  /// A second inclusion adds nothing.
  bool IsGuarded = false;
  size_t Bytes = 0;
  std::vector<Branch> Branches;
  std::vector<Directive> Directives;
  std::vector<Call> Calls;
  std::vector<Definition> Definitions;
  /// It names an OpenCL type, function or header.
  bool MentionsOpenCL = false;
  /// It may hold nothing but a kernel's source, as a constant.
  bool MentionsKernel = false;
  bool UsesBindings = false;
  /// It is a copy of the C++ bindings.
  bool IsBindings = false;
  bool CatchesBindingErrors = false;
  /// It has C++ outside any test of `__cplusplus`.
  bool IsCxx = false;
  bool IsCxx20 = false;
  bool IsBinary = false;
  /// The deepest nesting of brackets of any kind.
  unsigned Nesting = 0;
};

void fields(auto &Each, Scan::Branch &B) {
  Each(B.Line, B.LastLine, B.Text, B.Condition, B.Within, B.Earlier, B.IsIncludeGuard, B.Functions);
}
void fields(auto &Each, Scan::Directive &D) { Each(D.Is, D.Within, D.Index, D.Macro, D.Value); }
void fields(auto &Each, Scan::Call &C) {
  Each(C.Is, C.Line, C.Column, C.FirstLine, C.LastLine, C.Within, C.InMacro, C.OfMacro);
}
void fields(auto &Each, Scan::Definition &D) {
  Each(D.Called, D.IsStatic, D.IsMacro, D.UsesOpenCL, D.HasCall, D.Uses);
}
void fields(auto &Each, Scan::Include &I) {
  Each(I.Name, I.IsAngled, I.IsOpenCL, I.Line, I.Within);
}
void fields(auto &Each, Scan &S) {
  Each(S.Includes, S.Opening, S.LeadingMacros, S.IsGuarded, S.Bytes, S.Branches, S.Directives,
       S.Calls, S.Definitions, S.MentionsOpenCL, S.MentionsKernel, S.UsesBindings, S.IsBindings,
       S.CatchesBindingErrors, S.IsCxx, S.IsCxx20, S.IsBinary, S.Nesting);
}

/// The text must be followed by a null character. `CallingMacros`, which is sorted, has the macros
/// that expand to an OpenCL call.
Scan scanText(llvm::StringRef Text, llvm::ArrayRef<Name> CallingMacros = {});

} // namespace cllint::tool
