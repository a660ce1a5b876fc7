#include "Checks.h"
#include "gate/Gate.h"
#include "output/Files.h"
#include "output/Fixes.h"
#include "output/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/WithColor.h"
#include <malloc.h>

using namespace cllint;
using namespace cllint::tool;

namespace {

enum ExitCode { Clean = 0, Findings = 1, Trouble = 2 };

/// One fix can bring the next fault of its kind to light.
constexpr unsigned MostFixRounds = 8;

void complain(llvm::Error Cause) {
  if (const std::string Text = toString(std::move(Cause)); !Text.empty())
    llvm::WithColor::error(llvm::errs(), "cl-lint") << printable(Text) << '\n';
}

void print(const Report &All, Format As, llvm::ArrayRef<engine::EnabledCheck> Checks, Sources &Text,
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
  }
}

llvm::Expected<ExitCode> conclude(const Report &All, const Options &Given,
                                  llvm::ArrayRef<engine::EnabledCheck> Checks, Sources &Text) {
  // With a report in a file, the log still shows what failed the run.
  if (Given.Output.empty() || Given.As != Format::Text)
    print(All, Given.Output.empty() ? Given.As : Format::Text, Checks, Text, llvm::outs());
  llvm::outs().flush();
  if (Given.Statistics)
    All.Seen.printSavings(llvm::errs());
  All.Seen.print(llvm::errs(), Given.Verbose);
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
  if (!Seen.Failed.empty() || (Given.RequireComplete && (!Seen.Partial.empty() || !Seen.SawCall)))
    return Trouble;
  return llvm::any_of(All.Findings, [](const Reported &Each) { return Each.Fails; }) ? Findings
                                                                                     : Clean;
}

llvm::Expected<ExitCode> lintAndReport(const Options &Given) {
  size_t Fixed = 0;
  for (unsigned Round = 1;; ++Round) {
    llvm::Expected<Project> Input = Project::open(Given);
    if (!Input)
      return Input.takeError();
    llvm::Expected<std::vector<engine::EnabledCheck>> Checks = chooseChecks(Given, Input->Settings);
    if (!Checks)
      return Checks.takeError();
    if (Given.Shard) {
      if (llvm::Error Unfilled = fillShard(*Input, Given, llvm::errs()))
        return Unfilled;
      return Clean;
    }
    Sources Text;
    llvm::Expected<Report> All = runGate(*Input, Given, *Checks, Text);
    if (!All)
      return All.takeError();
    llvm::Expected<size_t> Edits = Given.Fix && Round <= MostFixRounds ? applyFixes(*All) : 0;
    if (!Edits)
      return Edits.takeError();
    All->Seen.Fixed = Fixed += *Edits;
    if (!*Edits)
      return conclude(*All, Given, *Checks, Text);
  }
}

llvm::Expected<ExitCode> run(llvm::ArrayRef<const char *> Words) {
  llvm::Expected<Options> Given = parseOptions(Words);
  if (!Given)
    return Given.takeError();
  if (!Given->Explain.empty()) {
    if (llvm::Error Unknown = explainCheck(Given->Explain, llvm::outs()))
      return Unknown;
    return Clean;
  }
  if (!Given->ListChecks)
    return lintAndReport(*Given);
  llvm::Expected<std::vector<engine::EnabledCheck>> Checks = chooseChecks(*Given, Config());
  if (!Checks)
    return Checks.takeError();
  listChecks(*Checks, !Given->Checks.empty(), llvm::outs());
  return Clean;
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
