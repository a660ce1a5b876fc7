// The formats of two CI services: GitHub's workflow commands, and GitLab's Code Quality report.
#include "output/Report.h"

#include "output/Diagnostics.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace cllint::tool {
namespace {

/// A command ends at a line end; a property also at a comma or a colon.
std::string escaped(llvm::StringRef Text, bool IsProperty) {
  std::string Safe;
  for (const char Each : asUnicode(Text))
    if (llvm::StringRef(IsProperty ? "%\r\n:," : "%\r\n").contains(Each))
      Safe += llvm::formatv("%{0:X-2}", +Each).str();
    else
      Safe += Each;
  return Safe;
}

std::string withNotes(const Report &All, const Finding &F) {
  std::string Text = printable(F.Message);
  for (const Note &N : F.Notes)
    Text += "\n" + printable(llvm::formatv("{0}:{1}: {2}", All.relative(N.Where.File), N.Where.Line,
                                           N.Message)
                                 .str());
  return Text;
}

} // namespace

void printGitHub(const Report &All, Sources &Text, llvm::raw_ostream &Out) {
  const auto Annotate = [&](llvm::StringRef Level, llvm::StringRef File,
                            const std::string &Properties, llvm::StringRef Message) {
    Out << "::" << Level << " file=" << escaped(printable(asUnicode(All.relative(File))), true)
        << Properties << "::" << escaped(Message, false) << '\n';
  };
  // A step shows only its first ten annotations of each level.
  for (const Summary::Problem &Each : All.Seen.Failed)
    Annotate("error", Each.File, ",title=cl-lint", "not analysed: " + printable(Each.Cause));
  for (const Reported &Each : All.Findings) {
    const Finding &F = Each.What;
    Annotate(Each.Fails ? "error" : "warning", F.Where.File,
             llvm::formatv(",line={0},col={1},title={2}", F.Where.Line, Text.character(F.Where),
                           F.Check),
             withNotes(All, F));
  }
  for (const Summary::Problem &Each : All.Seen.Partial)
    Annotate("notice", Each.File, ",title=cl-lint", "partly analysed: " + printable(Each.Cause));
}

void printGitLab(const Report &All, llvm::raw_ostream &Out) {
  llvm::json::Array Issues;
  const auto Add = [&](llvm::StringRef Check, llvm::StringRef Message,
                       const std::string &Fingerprint, llvm::StringRef Severity,
                       const Position &At) {
    Issues.push_back(llvm::json::Object{
        {"description", printable(Message)},
        {"check_name", Check},
        {"fingerprint", Fingerprint},
        {"severity", Severity},
        {"location", llvm::json::Object{{"path", asUnicode(All.relative(At.File))},
                                        {"lines", llvm::json::Object{{"begin", At.Line}}}}}});
  };
  for (const Reported &Each : All.Findings) {
    const Category Kind = Each.What.Kind;
    Add(Each.What.Check, Each.What.Message, Each.Fingerprint,
        Kind == Category::Correctness                              ? "critical"
        : Kind == Category::Resource || Kind == Category::Coverage ? "major"
        : Kind == Category::Suppression                            ? "info"
                                                                   : "minor",
        Each.What.Where);
  }
  constexpr llvm::StringRef NotAnalysed = "cl-lint-not-analysed";
  std::vector<Identity> Failures;
  Failures.reserve(All.Seen.Failed.size());
  for (const Summary::Problem &Each : All.Seen.Failed)
    Failures.push_back({All.relative(Each.File), "", NotAnalysed.str(), "", ""});
  for (const auto &[Each, Fingerprint] : llvm::zip_equal(All.Seen.Failed, fingerprints(Failures)))
    Add(NotAnalysed, "not analysed: " + Each.Cause, Fingerprint, "blocker", {Each.File, 1, 1});
  Out << llvm::formatv("{0:2}\n", llvm::json::Value(std::move(Issues)));
}

} // namespace cllint::tool
