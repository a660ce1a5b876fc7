#include "Checks.h"
#include "Lint.h"
#include "output/Text.h"
#include "llvm/Support/WithColor.h"

using namespace cllint;
using namespace cllint::tool;

namespace {

enum ExitCode { Clean = 0, Findings = 1, Trouble = 2 };

void complain(llvm::Error Cause) {
  if (const std::string Text = toString(std::move(Cause)); !Text.empty())
    llvm::WithColor::error(llvm::errs(), "cl-lint") << printable(Text) << '\n';
}

llvm::Expected<ExitCode> lintAndReport(const Options &Given,
                                       llvm::ArrayRef<engine::EnabledCheck> Checks) {
  llvm::Expected<Project> Input = Project::open(Given);
  if (!Input)
    return Input.takeError();
  auto [Found, Seen] = lint(*Input, Given, Checks);
  Sources Text;
  Seen.Suppressed = std::erase_if(Found, [&](const Finding &F) { return Text.isSuppressed(F); });
  for (const auto &[File, Complaint] : Text.unmatchedBlocks())
    Seen.Failed.push_back({File, Complaint});
  Seen.Findings = Found.size();
  for (const Finding &F : Found)
    printText(F, Text, llvm::outs());
  llvm::outs().flush();
  Seen.print(llvm::errs(), Given.Verbose);
  if (!Seen.Failed.empty() || (Given.RequireComplete && (!Seen.Partial.empty() || !Seen.SawCall)))
    return Trouble;
  return Found.empty() ? Clean : Findings;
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
  llvm::Expected<std::vector<engine::EnabledCheck>> Checks = chooseChecks(*Given);
  if (!Checks)
    return Checks.takeError();
  if (!Given->ListChecks)
    return lintAndReport(*Given, *Checks);
  listChecks(*Checks, !Given->Checks.empty(), llvm::outs());
  return Clean;
}

} // namespace

int main(int Count, const char **Words) {
  llvm::Expected<ExitCode> Code = run({Words, Words + Count});
  llvm::outs().flush();
  const std::error_code Unwritten = llvm::outs().error();
  llvm::outs().clear_error();
  if (Code && !Unwritten)
    return *Code;
  complain(Code ? failure("cannot write the output: " + Unwritten.message()) : Code.takeError());
  return Trouble;
}
