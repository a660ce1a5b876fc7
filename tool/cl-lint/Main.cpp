#include "Checks.h"
#include "output/Text.h"
#include "parse/Parse.h"
#include "llvm/Support/WithColor.h"

using namespace cllint;
using namespace cllint::tool;

namespace {

enum ExitCode { Clean = 0, Findings = 1, Trouble = 2 };

void complain(llvm::Error Cause) {
  llvm::WithColor::error(llvm::errs(), "cl-lint") << printable(toString(std::move(Cause))) << '\n';
}

llvm::Expected<ExitCode> lint(const Options &Given, llvm::ArrayRef<engine::EnabledCheck> Checks) {
  llvm::Expected<std::vector<Job>> Jobs = planJobs(Given);
  if (!Jobs)
    return Jobs.takeError();
  engine::Result All;
  size_t Failed = 0;
  for (const Job &Each : *Jobs) {
    llvm::Expected<ir::Module> Module = parse(Each);
    if (!Module) {
      complain(failure("cannot analyse '" + displayPath(Each.File) +
                       "': " + toString(Module.takeError())));
      ++Failed;
    } else if (Given.DumpIR) {
      ir::dump(*Module, llvm::outs());
    } else {
      engine::Result One = engine::analyze(*Module, Checks);
      llvm::append_range(All.Findings, One.Findings);
      llvm::append_range(All.Budgets, One.Budgets);
    }
  }
  Sources Text;
  normalize(All.Findings);
  llvm::erase_if(All.Findings, [&](const Finding &F) { return Text.isSuppressed(F); });
  for (const Finding &F : All.Findings)
    printText(F, Text, llvm::outs());
  llvm::outs().flush();
  for (const engine::BudgetHit &Hit : All.Budgets)
    llvm::errs() << "cl-lint: budget hit (" << Hit.Budget << ") in '" << Hit.Function << "'\n";
  llvm::errs() << "cl-lint: findings: " << All.Findings.size()
               << "; files analysed: " << Jobs->size() - Failed << " of " << Jobs->size() << '\n';
  return Failed ? Trouble : All.Findings.empty() ? Clean : Findings;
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
    return lint(*Given, *Checks);
  listChecks(*Checks, !Given->Checks.empty(), llvm::outs());
  return Clean;
}

} // namespace

int main(int Count, const char **Words) {
  llvm::Expected<ExitCode> Code = run({Words, Words + Count});
  if (Code)
    return *Code;
  complain(Code.takeError());
  return Trouble;
}
