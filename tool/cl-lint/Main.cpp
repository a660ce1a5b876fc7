#include "common/Paths.h"
#include "fix/Fixes.h"
#include "lsp/Server.h"
#include "options/Checks.h"
#include "options/Overwrites.h"
#include "output/Closing.h"
#include "output/Diagnostics.h"
#include "system/Writing.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"
#include <malloc.h>

using namespace cllint;
using namespace cllint::tool;

namespace {

enum ExitCode { Clean = 0, Findings = 1, Trouble = 2 };

void complain(llvm::Error Cause) {
  if (const std::string Text = toString(std::move(Cause)); !Text.empty())
    llvm::WithColor::error(llvm::errs(), "cl-lint") << printable(Text) << '\n';
}

llvm::Expected<ExitCode> cleanUnless(llvm::Error Cause) {
  return Cause ? llvm::Expected<ExitCode>(std::move(Cause)) : Clean;
}

void print(const Report &All, Format As, llvm::ArrayRef<opencl::EnabledCheck> Checks, Sources &Text,
           llvm::raw_ostream &Out) {
  switch (As) {
  case Format::Text:
    for (const Reported &Each : All.Findings)
      printText(Each.What, Text, Out);
    return;
  case Format::Json:
    return printJson(All, Out);
  case Format::Sarif:
    return printSarif(All, Checks, Text, Out);
  case Format::GitHub:
    return printGitHub(All, Text, Out);
  case Format::GitLab:
    return printGitLab(All, Out);
  case Format::Html:
    return printHtml(All, Text, Out);
  }
}

llvm::Expected<ExitCode> conclude(const Report &All, const Options &Given,
                                  llvm::ArrayRef<opencl::EnabledCheck> Checks, Sources &Text) {
  for (const llvm::StringRef Trace : All.Seen.Traces)
    for (const llvm::StringRef Line : llvm::split(Trace, '\n'))
      llvm::errs() << printable(Line) << '\n';
  // With a report in a file, the log still shows what failed the run.
  if (Given.Output.empty() || Given.As != Format::Text)
    print(All, Given.Output.empty() ? Given.As : Format::Text, Checks, Text, llvm::outs());
  llvm::outs().flush();
  if (Given.CacheStatistics)
    printSavings(All.Seen, llvm::errs());
  if (Given.Statistics)
    printStatistics(All, llvm::errs());
  printClosing(All, Given, llvm::errs());
  if (!Given.Output.empty()) {
    std::string Bytes;
    llvm::raw_string_ostream Out(Bytes);
    print(All, Given.As, Checks, Text, Out);
    if (llvm::Error Unwritten = replaceFile(Given.Output, Bytes))
      return Unwritten;
  }
  if (!Given.ExportFixes.empty())
    if (llvm::Error Unwritten = replaceFile(Given.ExportFixes, exportedFixes(All)))
      return Unwritten;
  const Summary &Seen = All.Seen;
  if (!Seen.Failed.empty() || (!Seen.CallsChecked && Seen.CallsUnchecked) ||
      (Given.RequireComplete && (!Seen.Partial.empty() || !Seen.CallsChecked)))
    return Trouble;
  return llvm::any_of(All.Findings, [](const Reported &Each) { return Each.Fails; }) ? Findings
                                                                                     : Clean;
}

/// Makes the fixes, and gives all the findings that are left.
llvm::Expected<Report> fix(const Project &P, const Options &Given, Gate &Judge,
                           const Report &Before) {
  llvm::Expected<Fixed> Made = applyFixes(P, Judge, Before);
  if (!Made)
    return Made.takeError();
  if (!Made->Left) {
    llvm::Expected<Project> Changed = Project::open(Given);
    if (!Changed)
      return Changed.takeError();
    Sources Text;
    Made->Left = Judge.collect(*Changed, Text);
  }
  Report &Left = *Made->Left;
  Left.Seen.Fixed = Made->Edits;
  for (const auto &[Path, Why] : Made->Withdrawn)
    Left.Seen.Remarks.push_back("'" + displayPath(Path) + "' is not fixed, since " + Why);
  for (Reported &Each : Left.Findings)
    if (Each.What.Fix && Made->Withdrawn.contains(Each.What.Fix->Where.File))
      Each.What.Fix.reset();
  return std::move(Left);
}

std::vector<std::string> inputsOf(const Project &P) {
  std::vector<std::string> Inputs = P.Commands.Paths;
  for (const SourceFile &Each : P.Files)
    Inputs.push_back(Each.Path);
  return Inputs;
}

/// Only the run shows what else the sources include, and which files hold their kernels.
std::vector<std::string> inputsOf(const Extent &Run) {
  std::vector<std::string> Inputs = Run.Kernels;
  llvm::append_range(Inputs, llvm::make_first_range(Run.Read));
  return Inputs;
}

llvm::Expected<ExitCode> lintAndReport(const Project &P, const Options &Given) {
  llvm::Expected<std::vector<opencl::EnabledCheck>> Checks = chooseChecks(Given, P.Settings);
  if (!Checks)
    return Checks.takeError();
  llvm::Expected<Gate> Judge = Gate::open(P, Given, *Checks);
  if (!Judge)
    return Judge.takeError();
  std::optional<Sources> Text(std::in_place);
  Report All = Judge->collect(P, *Text);
  if (llvm::Error Refused = refuseOverwrites(Given, inputsOf(All.Reach)))
    return Refused;
  if (Given.Fix) {
    if (llvm::Error Unfixed = fix(P, Given, *Judge, All).moveInto(All))
      return Unfixed;
    Text.emplace();
  }
  llvm::Expected<Report> Left = Judge->settle(std::move(All), *Text);
  return Left ? conclude(*Left, Given, *Checks, *Text) : Left.takeError();
}

llvm::Expected<ExitCode> work(const Options &Given) {
  llvm::Expected<Project> P = Project::open(Given);
  if (!P)
    return P.takeError();
  if (llvm::Error Refused = refuseOverwrites(Given, inputsOf(*P)))
    return Refused;
  if (Given.Shard)
    return cleanUnless(fillShard(*P, Given, llvm::errs()));
  if (!Given.DumpIR)
    return lintAndReport(*P, Given);
  const Summary Seen = dumpProgram(*P, Given, llvm::outs());
  printFailures(Seen, llvm::errs());
  return Seen.Failed.empty() ? Clean : Trouble;
}

llvm::Expected<ExitCode> run(llvm::ArrayRef<const char *> Words) {
  llvm::Expected<Options> Given = parseOptions(Words);
  if (!Given)
    return Given.takeError();
  if (!Given->Explain.empty())
    return cleanUnless(explainCheck(Given->Explain, llvm::outs()));
  if (Given->Serves)
    return cleanUnless(serve(*Given));
  return Given->ListChecks ? cleanUnless(listChecks(*Given, llvm::outs())) : work(*Given);
}

} // namespace

int main(int Count, const char **Words) {
  // A worker runs in a thread, which would otherwise get a heap that grows a page at a time.
  mallopt(M_ARENA_MAX, 1);
  llvm::Expected<ExitCode> Code = run({Words, Words + Count});
  llvm::outs().flush();
  const std::error_code Unwritten = llvm::outs().error();
  llvm::outs().clear_error();
  if (Code && !Unwritten)
    return *Code;
  complain(Code ? failure("cannot write the output: " + Unwritten.message()) : Code.takeError());
  return Trouble;
}
