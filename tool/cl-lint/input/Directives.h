// Keeps a scan's record of conditionals, and of the other directives that bear on them.
#pragma once

#include "input/Scan.h"

namespace cllint::tool {

class DirectiveLog {
public:
  explicit DirectiveLog(Scan &Into) : Into(Into) {}

  /// The words start with `if`, `elif`, `else` or the like. `Function` is the one that it lies in.
  void beginBranch(llvm::ArrayRef<llvm::StringRef> Words, uint32_t Line, Name Function);
  void endConditional(uint32_t Line);
  /// `Value` is empty for a macro with parameters.
  void define(llvm::StringRef Macro, llvm::ArrayRef<llvm::StringRef> Value);
  void add(Scan::Directive New);
  /// A function's definition has ended.
  void addFunction(Name Function);

  uint32_t current() const { return Open.empty() ? Scan::NoBranch : Open.back().Branch; }
  size_t depth() const { return Open.size(); }
  /// Under `#if 0`, or after `#if 1`.
  bool isDead() const { return !Open.empty() && Open.back().IsDead; }
  /// True directly under `#ifndef Macro`.
  bool asksAbsenceOf(llvm::StringRef Macro) const;

private:
  struct Conditional {
    uint32_t Branch = Scan::NoBranch;
    bool IsDead = false, IsSettled = false;
  };

  Scan &Into;
  std::vector<Conditional> Open;
};

} // namespace cllint::tool
