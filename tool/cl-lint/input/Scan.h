// What a file's text shows without parsing it. This decides which files can matter, and later
// tells which of their OpenCL calls the parser never saw.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace cllint::tool {

/// The hash of an identifier.
using Name = uint64_t;

struct Scan {
  struct Call {
    uint32_t Line;
    /// The macros that must be defined for the call to be compiled.
    std::vector<std::string> Guards;
    bool InMacro;
  };
  /// A function, or a macro.
  struct Definition {
    Name Called = 0;
    /// Only files that include this one can use it.
    bool IsStatic = false;
    bool UsesOpenCL = false;
    /// Sorted.
    std::vector<Name> Uses = {};
  };

  struct Include {
    std::string Name;
    bool IsAngled = false;
    /// The project's file that it most likely means, by index. The project fills this in.
    std::optional<size_t> File = std::nullopt;
  };

  std::vector<Include> Includes;
  /// How many of them come before anything else but a condition around the whole file.
  size_t Opening = 0;
  /// A second inclusion adds nothing.
  bool IsGuarded = false;
  size_t Bytes = 0;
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

void fields(auto &Each, Scan::Call &C) { Each(C.Line, C.Guards, C.InMacro); }
void fields(auto &Each, Scan::Definition &D) { Each(D.Called, D.IsStatic, D.UsesOpenCL, D.Uses); }
void fields(auto &Each, Scan::Include &I) { Each(I.Name, I.IsAngled); }
void fields(auto &Each, Scan &S) {
  Each(S.Includes, S.Opening, S.IsGuarded, S.Bytes, S.Calls, S.Definitions, S.MentionsOpenCL,
       S.MentionsKernel, S.UsesBindings, S.IsBindings, S.CatchesBindingErrors, S.IsCxx, S.IsCxx20,
       S.IsBinary, S.Nesting);
}

/// The text must be followed by a null character.
Scan scanText(llvm::StringRef Text);

} // namespace cllint::tool
