#include "output/Diagnostics.h"

#include "common/Paths.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/WithColor.h"

namespace cllint::tool {
namespace {

using llvm::HighlightColor;
using llvm::WithColor;

/// A generated line can be megabytes long.
constexpr size_t ContextBytes = 160;

void printLine(const Position &At, Sources &Text, llvm::raw_ostream &Out) {
  llvm::StringRef Line = Text.line(At);
  if (Line.empty())
    return;
  llvm::StringRef Before = Line.take_front(At.Column - 1);
  const llvm::StringRef After = Line.drop_front(Before.size());
  Before.consume_front("\xEF\xBB\xBF");
  const std::string Left =
      (Before.size() > ContextBytes ? "..." : "") + printable(Before.take_back(ContextBytes));
  Out << llvm::formatv("{0,5} | ", At.Line) << Left << printable(After.take_front(ContextBytes))
      << (After.size() > ContextBytes ? "...\n" : "\n");
  Out << "      | ";
  Out.indent(std::max(0, llvm::sys::unicode::columnWidthUTF8(Left)));
  const int Width = llvm::sys::unicode::columnWidthUTF8(
      printable(After.take_front(std::min(Text.extent(At), ContextBytes))));
  WithColor(Out, llvm::raw_ostream::GREEN, true) << '^' << std::string(std::max(Width, 1) - 1, '~');
  Out << '\n';
}

void printMessage(const Position &At, HighlightColor Color, llvm::StringRef Label,
                  const std::string &Message, Sources &Text, llvm::raw_ostream &Out) {
  WithColor(Out, llvm::raw_ostream::SAVEDCOLOR, true)
      << printable(displayPath(At.File)) << ':' << At.Line << ':' << At.Column << ": ";
  WithColor(Out, Color) << Label;
  WithColor(Out, llvm::raw_ostream::SAVEDCOLOR, Color == HighlightColor::Warning)
      << printable(Message);
  Out << '\n';
  printLine(At, Text, Out);
}

} // namespace

std::string printable(llvm::StringRef Text) {
  std::string Shown;
  for (const auto *At = Text.bytes_begin(); At != Text.bytes_end();) {
    const llvm::UTF8 *Next = At;
    llvm::UTF32 Point = 0;
    const bool Decoded = llvm::convertUTF8Sequence(&Next, Text.bytes_end(), &Point,
                                                   llvm::strictConversion) == llvm::conversionOK;
    Next = Decoded ? Next : At + 1;
    if (*At == '\t')
      Shown += "    ";
    else if (Decoded && llvm::sys::unicode::isPrintable(Point))
      Shown.append(At, Next);
    else
      Shown += Decoded ? llvm::formatv("<U+{0:X-4}>", Point).str()
                       : llvm::formatv("<{0:X-2}>", +*At).str();
    At = Next;
  }
  return Shown;
}

std::string asUnicode(llvm::StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

std::string describe(const Edit &Fix) {
  return Fix.Old.empty() ? "insert '" + Fix.New + "'"
                         : "replace '" + Fix.Old + "' with '" + Fix.New + "'";
}

void printText(const Finding &F, Sources &Text, llvm::raw_ostream &Out) {
  printMessage(F.Where, HighlightColor::Warning, "warning: ", F.Message + " [" + F.Check + "]",
               Text, Out);
  for (const Note &N : F.Notes)
    printMessage(N.Where, HighlightColor::Note, "note: ", N.Message, Text, Out);
  if (F.Fix)
    printMessage(F.Fix->Where, HighlightColor::Note, "note: ", "fix: " + describe(*F.Fix), Text,
                 Out);
}

} // namespace cllint::tool
