#include "input/Directives.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cllint::tool {
namespace {

using llvm::StringRef;

/// No condition is likely to use a macro of more tokens.
constexpr size_t LongestValue = 32;

/// "'#ifdef A'".
std::string cite(llvm::ArrayRef<StringRef> Words) {
  std::string Text = "'#";
  for (const StringRef &Each : Words)
    Text += (&Each == Words.begin() || (&Each - 1)->end() == Each.begin() ? "" : " ") + Each.str();
  return Text + "'";
}

std::string joinTokens(llvm::ArrayRef<StringRef> Words) {
  // A token that starts a continued line has the line break in it.
  return llvm::join(llvm::map_range(Words, [](StringRef Each) { return Each.ltrim("\\\r\n"); }),
                    " ");
}

std::string conditionOf(llvm::ArrayRef<StringRef> Words) {
  if (Words[0] == "else")
    return "1";
  if (!Words[0].ends_with("def"))
    return joinTokens(Words.drop_front());
  return (Words[0].ends_with("ndef") ? "! defined " : "defined ") +
         joinTokens(Words.drop_front().take_front());
}

} // namespace

void DirectiveLog::beginBranch(llvm::ArrayRef<StringRef> Words, uint32_t Line, Name Function) {
  Conditional Own;
  if (!Words[0].starts_with("if")) {
    Own = Open.back();
    endConditional(Line);
  }
  Scan::Branch New{Line,
                   UINT32_MAX,
                   Words[0] == "else" ? "the #else of " + Into.Branches[Own.Branch].Text
                                      : cite(Words),
                   conditionOf(Words),
                   current(),
                   Own.Branch};
  if (Function)
    New.Functions.push_back(Function);
  Own.Branch = Into.Branches.size();
  Own.IsDead = isDead() || Own.IsSettled || New.Condition == "0";
  Own.IsSettled |= New.Condition == "1";
  Into.Branches.push_back(std::move(New));
  add({.Is = Scan::Directive::Branch, .Index = Own.Branch});
  Open.push_back(Own);
}

void DirectiveLog::endConditional(uint32_t Line) {
  Into.Branches[current()].LastLine = Line;
  Open.pop_back();
}

void DirectiveLog::define(StringRef Macro, llvm::ArrayRef<StringRef> Value) {
  if (asksAbsenceOf(Macro) && Into.Directives.back().Is == Scan::Directive::Branch)
    Into.Branches[current()].IsIncludeGuard =
        Value.empty() || (!current() && (Macro.starts_with("_") || Macro.contains("_H")));
  add({.Is = Scan::Directive::Define,
       .Macro = Macro.str(),
       .Value = Value.size() > LongestValue ? "" : joinTokens(Value)});
}

void DirectiveLog::add(Scan::Directive New) {
  New.Within = current();
  if (!isDead())
    Into.Directives.push_back(std::move(New));
}

void DirectiveLog::addFunction(Name Function) {
  for (const Conditional &Each : Open)
    if (Scan::Branch &Around = Into.Branches[Each.Branch]; Function && !Around.IsIncludeGuard)
      Around.Functions.push_back(Function);
}

bool DirectiveLog::asksAbsenceOf(StringRef Macro) const {
  StringRef Condition = Open.empty() ? StringRef() : Into.Branches[current()].Condition;
  return Condition.consume_front("! defined ") && Condition.trim("( )") == Macro;
}

bool Scan::isConditional(uint32_t Within) const {
  return Within != NoBranch &&
         (!Branches[Within].IsIncludeGuard || isConditional(Branches[Within].Within));
}

uint32_t Scan::branchAt(uint32_t Line) const {
  const auto Next =
      llvm::partition_point(Branches, [&](const Branch &Each) { return Each.Line < Line; });
  uint32_t Found = Next == Branches.begin() ? NoBranch : Next - Branches.begin() - 1;
  while (Found != NoBranch && Branches[Found].LastLine < Line)
    Found = Branches[Found].Within;
  return Found;
}

} // namespace cllint::tool
