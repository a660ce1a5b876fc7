// Findings for people, in the form of a compiler's warnings.
#include "launcher/Formats.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <sstream>

namespace run::launcher {
namespace {

constexpr size_t LongestQuote = 300;

std::string counted(size_t Count, const std::string &Noun) {
  return std::to_string(Count) + " " + Noun + (Count == 1 ? "" : "s");
}

void quote(std::ostream &Out, const Frame &At) {
  if (std::error_code Ignored; !At.Line || !std::filesystem::is_regular_file(At.File, Ignored))
    return;
  std::ifstream Source(At.File);
  std::string Line;
  for (int Number = 0; Number < At.Line; ++Number)
    if (!std::getline(Source, Line))
      return;
  if (Line.ends_with('\r'))
    Line.pop_back();
  if (Line.size() > LongestQuote)
    return;
  // The caret moves by one for each character, and by the same tabs.
  std::string Lead;
  for (const char Each : printable(Line.substr(0, std::max(At.Column, 1) - 1)))
    if ((Each & 0xC0) != 0x80)
      Lead += Each == '\t' ? '\t' : ' ';
  Out << std::setw(5) << At.Line << " | " << printable(Line) << "\n      | " << Lead << "^\n";
}

void print(std::ostream &Out, const Remark &Said, const char *Kind, const std::string &Suffix) {
  Out << printable(Said.place().place()) << ": " << Kind << ": " << printable(Said.Text) << Suffix
      << '\n';
  quote(Out, Said.place());
  for (size_t Depth = 0; Said.Stack.size() > 1 && Depth < Said.Stack.size(); ++Depth) {
    const Frame &Each = Said.Stack[Depth];
    Out << "    #" << Depth << ' ' << printable(Each.Function.empty() ? "?" : Each.Function)
        << " at " << printable(Each.place()) << '\n';
  }
}

} // namespace

std::string printable(std::string_view Text) {
  std::string Plain(Text);
  std::ranges::replace_if(
      Plain, [](unsigned char Each) { return std::iscntrl(Each) && Each != '\t'; }, '?');
  return Plain;
}

std::string textOf(const Finding &Found) {
  std::ostringstream Out;
  print(Out, Found.Remarks.front(), "warning", " [" + Found.name() + "]");
  for (size_t Index = 1; Index < Found.Remarks.size(); ++Index)
    print(Out, Found.Remarks[Index], "note", "");
  return Out.str();
}

std::string summaryOf(const Run &Ended, const Options &Given) {
  std::string Text;
  const auto Say = [&](const std::string &Line) {
    Text += "cl-lint-run: " + printable(Line) + "\n";
  };
  const std::vector<const Finding *> Shown = Ended.shown();
  for (const Finding *Each : Shown)
    if (Each->Count > 1)
      Say(Each->Remarks.front().place().place() + ": " + Each->name() + " was seen " +
          counted(Each->Count, "time"));
  if (std::ranges::any_of(Shown,
                          [](const Finding *Each) { return !Each->Remarks.front().place().Line; }))
    Say("build the program with -g to get files and lines");
  for (const std::string &Each : Ended.Gaps)
    Say("not checked: " + Each);
  for (const bool IsConfirmed : {false, true})
    for (const StaticFinding &Each : Ended.Static)
      if (const StaticFinding::Place &At = Each.Places.front(); Each.IsConfirmed == IsConfirmed)
        Say((IsConfirmed ? "confirmed: " : "not seen in this run: ") + At.File + ":" +
            std::to_string(At.Line) + ":" + std::to_string(At.Column) + ": " + Each.Message + " [" +
            Each.Check + "]");
  if (!Given.Confirm.empty())
    Say(std::to_string(std::ranges::count_if(Ended.Static, &StaticFinding::IsConfirmed)) + " of " +
        counted(Ended.Static.size(), "static finding") + " confirmed");
  if (Ended.Calls)
    Say(counted(Shown.size(), "finding") +
        (Ended.hidden() ? ", and " + std::to_string(Ended.hidden()) + " more with --strict" : "") +
        "; " + counted(Ended.Calls, "OpenCL call") + " checked");
  if (const std::string Cause = Ended.failure(); !Cause.empty())
    Say("error: " + Cause);
  return Text;
}

} // namespace run::launcher
