// SARIF 2.1.0, within what GitHub's code scanning takes.
#include "output/Report.h"

#include "Checks.h"
#include "output/Text.h"
#include "rules/Registry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace cllint::tool {
namespace {

using llvm::json::Array;
using llvm::json::Object;

/// GitHub refuses a run with more results, and shows no more locations for one.
constexpr size_t MostResults = 25'000, MostLocations = 100;

/// Braces would be placeholders, and `[a](b)` a link.
Object message(llvm::StringRef Text) {
  const bool LooksLinked = Text.contains("](");
  std::string Safe;
  for (const char Each : printable(Text)) {
    if (Each == '{' || Each == '}')
      Safe += Each;
    else if (LooksLinked && llvm::StringRef("[]\\").contains(Each))
      Safe += '\\';
    Safe += Each;
  }
  return Object{{"text", std::move(Safe)}};
}

std::string uri(llvm::StringRef Path) {
  std::string Encoded = Path.starts_with("/") ? "file://" : "";
  for (const char Each : Path)
    if (llvm::isAlnum(Each) || llvm::StringRef("/-._~").contains(Each))
      Encoded += Each;
    else
      Encoded += "%" + llvm::toHex(llvm::StringRef(&Each, 1));
  return Encoded;
}

const char *level(Category Kind) {
  return Kind == Category::Correctness   ? "error"
         : Kind <= Category::Portability ? "warning"
                                         : "note";
}

class Writer {
public:
  Writer(const Report &All, llvm::ArrayRef<engine::EnabledCheck> Checks, Sources &Text)
      : All(All), Text(Text) {
    for (const engine::EnabledCheck &Each : Checks)
      addRule(Each.Name, Each.Kind, rules::findRule(Each.Name)->Summary, pageOf(Each.Name));
  }

  Object log() {
    Array Results;
    for (const Reported &Each : llvm::ArrayRef(All.Findings).take_front(MostResults))
      Results.push_back(result(Each));
    Object Driver{
        {"name", "cl-lint"}, {"semanticVersion", CL_LINT_VERSION}, {"rules", std::move(Rules)}};
    Object Run{{"tool", Object{{"driver", std::move(Driver)}}},
               {"columnKind", "unicodeCodePoints"},
               {"originalUriBaseIds",
                Object{{"SRCROOT", Object{{"description", message("The root of the project")}}}}},
               {"invocations", Array{invocation()}},
               {"results", std::move(Results)}};
    return Object{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                  {"version", "2.1.0"},
                  {"runs", Array{std::move(Run)}}};
  }

private:
  void addRule(llvm::StringRef Name, Category Kind, llvm::StringRef Summary, llvm::StringRef Page) {
    Indexes[Name] = Rules.size();
    Rules.push_back(Object{{"id", Name},
                           {"shortDescription", message(Summary)},
                           {"fullDescription", message((Summary + ".").str())},
                           {"help", Object{{"text", Page}, {"markdown", Page}}},
                           {"defaultConfiguration", Object{{"level", level(Kind)}}},
                           {"properties", Object{{"tags", Array{nameOf(Kind)}}}}});
  }

  Object artifact(llvm::StringRef File) const {
    const std::string Path = All.relative(File);
    Object Where{{"uri", uri(Path)}};
    if (!llvm::StringRef(Path).starts_with("/"))
      Where["uriBaseId"] = "SRCROOT";
    return Where;
  }

  Object region(const Position &At, size_t Bytes) {
    return Object{{"startLine", At.Line},
                  {"startColumn", Text.character(At)},
                  {"endLine", At.Line},
                  {"endColumn",
                   Text.character({At.File, At.Line, static_cast<uint32_t>(At.Column + Bytes)})}};
  }

  Object location(const Position &At, llvm::StringRef Message = "") {
    const llvm::StringRef Word = Text.line(At).substr(At.Column - 1).take_while([](char Each) {
      return llvm::isAlnum(Each) || Each == '_';
    });
    Object Physical{{"artifactLocation", artifact(At.File)}};
    if (At.Line)
      Physical["region"] = region(At, std::max<size_t>(Word.size(), 1));
    Object Where{{"physicalLocation", std::move(Physical)}};
    if (!Message.empty())
      Where["message"] = message(Message);
    return Where;
  }

  Object result(const Reported &Each) {
    const Finding &F = Each.What;
    if (!Indexes.contains(F.Check))
      addRule(F.Check, F.Kind, "A NOLINT comment suppresses nothing",
              "Remove the comment, or correct the name in it.");
    Array Related, Steps;
    for (const Note &N : llvm::ArrayRef(F.Notes).take_front(MostLocations - 1)) {
      Object Where = location(N.Where, N.Message);
      Where["id"] = Related.size() + 1;
      Related.push_back(std::move(Where));
      Steps.push_back(Object{{"location", location(N.Where, N.Message)}});
    }
    Object Result{
        {"ruleId", F.Check},
        {"ruleIndex", Indexes.lookup(F.Check)},
        {"level", level(F.Kind)},
        {"message", message(F.Message)},
        {"locations", Array{location(F.Where)}},
        // The first is the one that GitHub goes by.
        {"partialFingerprints", Object{{"primaryLocationLineHash", Each.Fingerprint + ":1"},
                                       {"clLint/v1", Each.Fingerprint}}},
        {"properties", Object{{"category", nameOf(F.Kind)}}}};
    if (!Steps.empty()) {
      Steps.push_back(Object{{"location", location(F.Where, F.Message)}});
      Result["relatedLocations"] = std::move(Related);
      Result["codeFlows"] =
          Array{Object{{"threadFlows", Array{Object{{"locations", std::move(Steps)}}}}}};
    }
    if (F.Fix) {
      Object Change{{"deletedRegion", region(F.Fix->Where, F.Fix->Old.size())},
                    {"insertedContent", Object{{"text", asUnicode(F.Fix->New)}}}};
      Result["fixes"] = Array{
          Object{{"description", message(describe(*F.Fix))},
                 {"artifactChanges", Array{Object{{"artifactLocation", artifact(F.Fix->Where.File)},
                                                  {"replacements", Array{std::move(Change)}}}}}}};
    }
    return Result;
  }

  Object invocation() {
    Array Notices;
    for (const Summary::Problem &Each : All.Seen.Failed)
      Notices.push_back(Object{{"level", "error"},
                               {"message", message("not analysed: " + Each.Cause)},
                               {"locations", Array{location({Each.File, 0, 1})}}});
    for (const Summary::Problem &Each : All.Seen.Partial)
      Notices.push_back(Object{{"level", "warning"},
                               {"message", message("partly analysed: " + Each.Cause)},
                               {"locations", Array{location({Each.File, 0, 1})}}});
    if (!All.Seen.SawCall)
      Notices.push_back(
          Object{{"level", "warning"},
                 {"message", message("no OpenCL call was seen, so nothing was checked")}});
    if (All.Findings.size() > MostResults)
      Notices.push_back(
          Object{{"level", "error"},
                 {"message", message(llvm::formatv("only the first {0} of {1} findings are listed",
                                                   MostResults, All.Findings.size())
                                         .str())}});
    return Object{{"executionSuccessful", All.Seen.Failed.empty()},
                  {"toolExecutionNotifications", std::move(Notices)}};
  }

  const Report &All;
  Sources &Text;
  Array Rules;
  llvm::StringMap<size_t> Indexes;
};

} // namespace

void printSarif(const Report &All, llvm::ArrayRef<engine::EnabledCheck> Checks, Sources &Text,
                llvm::raw_ostream &Out) {
  Out << llvm::formatv("{0:2}\n", llvm::json::Value(Writer(All, Checks, Text).log()));
}

} // namespace cllint::tool
