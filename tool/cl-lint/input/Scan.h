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
  /// An `#if`, `#elif` or `#else`.
  struct Branch {
    uint32_t Line = 0;
    /// As a message cites it: "'#ifdef A'", or "the #else of '#ifdef A'".
    std::string Text;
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
    /// The macros that must be defined for the call to be compiled.
    std::vector<std::string> Guards = {};
    /// Those that it lies in, outermost first, by index.
    std::vector<uint32_t> Branches = {};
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
    std::vector<uint32_t> Branches = {};
    /// The project's file that it most likely means, by index. The project fills this in.
    std::optional<size_t> File = std::nullopt;
  };

  std::vector<Include> Includes;
  /// How many of them come before anything else but a condition around the whole file.
  size_t Opening = 0;
  /// A second inclusion adds nothing.
  bool IsGuarded = false;
  size_t Bytes = 0;
  std::vector<Branch> Branches;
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

void fields(auto &Each, Scan::Branch &B) { Each(B.Line, B.Text); }
void fields(auto &Each, Scan::Call &C) {
  Each(C.Is, C.Line, C.Column, C.FirstLine, C.LastLine, C.Guards, C.Branches, C.InMacro, C.OfMacro);
}
void fields(auto &Each, Scan::Definition &D) {
  Each(D.Called, D.IsStatic, D.IsMacro, D.UsesOpenCL, D.HasCall, D.Uses);
}
void fields(auto &Each, Scan::Include &I) {
  Each(I.Name, I.IsAngled, I.IsOpenCL, I.Line, I.Branches);
}
void fields(auto &Each, Scan &S) {
  Each(S.Includes, S.Opening, S.IsGuarded, S.Bytes, S.Branches, S.Calls, S.Definitions,
       S.MentionsOpenCL, S.MentionsKernel, S.UsesBindings, S.IsBindings, S.CatchesBindingErrors,
       S.IsCxx, S.IsCxx20, S.IsBinary, S.Nesting);
}

/// The text must be followed by a null character. `CallingMacros`, which is sorted, has the macros
/// that expand to an OpenCL call.
Scan scanText(llvm::StringRef Text, llvm::ArrayRef<Name> CallingMacros = {});

} // namespace cllint::tool
