// SARIF 2.1.0, within what GitHub's code scanning takes.
#include "output/Report.h"

#include "options/Checks.h"
#include "output/Diagnostics.h"
#include "rules/Registry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Regex.h"

namespace cllint::tool {
namespace {

using llvm::json::Array;
using llvm::json::Object;

/// GitHub refuses a run with more results, keeps only so many of them, and shows no more locations
/// for one.
constexpr size_t MostResults = 25'000, KeptResults = 5'000, MostLocations = 100;

/// A single brace would start a placeholder.
std::string withDoubledBraces(llvm::StringRef Text) {
  std::string Safe;
  for (const char Each : Text)
    Safe.append(Each == '{' || Each == '}' ? 2 : 1, Each);
  return Safe;
}

/// `[a](b)` would be a link.
Object message(llvm::StringRef Text) {
  const bool LooksLinked = Text.contains("](");
  std::string Safe;
  for (const char Each : printable(Text)) {
    if (LooksLinked && llvm::StringRef("[]\\").contains(Each))
      Safe += '\\';
    Safe += Each;
  }
  return Object{{"text", withDoubledBraces(Safe)}};
}

/// A check's page. Its links to other pages would lead nowhere, so only their words are kept.
Object help(llvm::StringRef Page) {
  static const llvm::Regex Link(R"(\[([^]]*)\]\([^):]*\))");
  std::string Markdown = Page.str(), Plain;
  while (Link.match(Markdown))
    Markdown = Link.sub("\\1", Markdown);
  bool InCode = false;
  for (const llvm::StringRef Line : llvm::split(llvm::StringRef(Markdown).rtrim(), '\n')) {
    if (Line.starts_with("```"))
      InCode = !InCode;
    else if (InCode)
      Plain += "    " + Line.str() + "\n";
    else
      llvm::copy_if((Line.starts_with("#") ? Line.ltrim("# ") : Line).str() + "\n",
                    std::back_inserter(Plain), [](char Each) { return Each != '`'; });
  }
  return Object{{"text", withDoubledBraces(Plain)}, {"markdown", withDoubledBraces(Markdown)}};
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

/// From the most severe.
constexpr const char *Levels[] = {"error", "warning", "note"};

size_t rankOf(Category Kind) {
  return Kind == Category::Correctness                                 ? 0
         : Kind <= Category::Portability || Kind == Category::Coverage ? 1
                                                                       : 2;
}

/// A tree of JSON values takes many times the room of its text, so one result is built at a time.
class Writer {
public:
  Writer(const Report &All, llvm::ArrayRef<opencl::EnabledCheck> Checks, Sources &Text)
      : All(All), Text(Text) {
    for (const opencl::EnabledCheck &Each : Checks)
      addRule(Each.Name, Each.Kind, rules::findRule(Each.Name)->Summary, pageOf(Each.Name));
    addRule(UncheckedCode, Category::Coverage, "OpenCL code was not checked",
            pageOf(UncheckedCode));
    for (const Reported &Each : All.Findings) {
      Listed.push_back(&Each);
      if (Each.What.Check == UnusedSuppression)
        addRule(UnusedSuppression, Category::Suppression, "A NOLINT comment suppresses nothing",
                "Remove the comment, or correct the name in it.");
    }
    if (Listed.size() > MostResults) {
      std::ranges::sort(Listed, {}, [](const Reported *Each) {
        return std::pair(rankOf(Each->What.Kind), Each);
      });
      Listed.resize(MostResults);
    }
  }

  void write(llvm::json::OStream &J) {
    J.attribute("tool", Object{{"driver", Object{{"name", "cl-lint"},
                                                 {"semanticVersion", CL_LINT_VERSION},
                                                 {"rules", std::move(Rules)}}}});
    J.attribute("columnKind", "unicodeCodePoints");
    J.attribute("originalUriBaseIds",
                Object{{"SRCROOT", Object{{"description", message("The root of the project")}}}});
    J.attribute("invocations", Array{invocation()});
    J.attributeObject("properties", [&] { writeCounts(All.Seen, J); });
    J.attributeArray("results", [&] {
      for (const Reported *Each : Listed)
        J.value(result(*Each));
    });
  }

private:
  void addRule(llvm::StringRef Name, Category Kind, llvm::StringRef Summary, llvm::StringRef Page) {
    if (Indexes.try_emplace(Name, Rules.size()).second)
      Rules.push_back(Object{{"id", Name},
                             {"shortDescription", message(Summary)},
                             {"fullDescription", message((Summary + ".").str())},
                             {"help", help(Page)},
                             {"defaultConfiguration", Object{{"level", Levels[rankOf(Kind)]}}},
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
    Array Related;
    std::map<uint32_t, Object> Events{{F.Step, location(F.Where, F.Message)}};
    for (const Note &N : llvm::ArrayRef(F.Notes).take_front(MostLocations - 1)) {
      Object Where = location(N.Where, N.Message);
      if (N.Step)
        Events.emplace(N.Step, Where);
      Where["id"] = Related.size() + 1;
      Related.push_back(std::move(Where));
    }
    Object Result{
        {"ruleId", F.Check},
        {"ruleIndex", Indexes.lookup(F.Check)},
        {"level", Levels[rankOf(F.Kind)]},
        {"message", message(F.Message)},
        {"locations", Array{location(F.Where)}},
        // The first is the one that GitHub goes by.
        {"partialFingerprints", Object{{"primaryLocationLineHash", Each.Fingerprint + ":1"},
                                       {"clLint/v1", Each.Fingerprint}}},
        {"properties", Object{{"category", nameOf(F.Kind)}}}};
    if (!Related.empty())
      Result["relatedLocations"] = std::move(Related);
    if (Events.size() > 1) {
      Array Steps;
      for (Object &Where : llvm::make_second_range(Events))
        Steps.push_back(
            Object{{"location", std::move(Where)}, {"executionOrder", Steps.size() + 1}});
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
    const bool FailsToCheck = !All.Seen.CallsChecked && All.Seen.CallsUnchecked;
    const auto Notify = [&](const char *Level, const std::string &What) {
      Notices.push_back(Object{{"level", Level}, {"message", message(What)}});
    };
    if (FailsToCheck)
      Notify("error", "there are OpenCL calls, but none could be checked");
    else if (!All.Seen.CallsChecked)
      Notify("warning", "no OpenCL call was seen, so nothing was checked");
    if (All.Findings.size() > MostResults)
      Notify("error", llvm::formatv("only the {0} most severe of {1} findings are listed",
                                    MostResults, All.Findings.size()));
    if (Listed.size() > KeptResults)
      Notify("warning", llvm::formatv("GitHub keeps only the {0} most severe of these {1} results",
                                      KeptResults, Listed.size()));
    return Object{{"executionSuccessful", All.Seen.Failed.empty() && !FailsToCheck},
                  {"toolExecutionNotifications", std::move(Notices)}};
  }

  const Report &All;
  Sources &Text;
  std::vector<const Reported *> Listed;
  Array Rules;
  llvm::StringMap<size_t> Indexes;
};

} // namespace

void printSarif(const Report &All, llvm::ArrayRef<opencl::EnabledCheck> Checks, Sources &Text,
                llvm::raw_ostream &Out) {
  llvm::json::OStream J(Out, 1);
  J.object([&] {
    J.attribute("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    J.attribute("version", "2.1.0");
    J.attributeArray("runs", [&] { J.object([&] { Writer(All, Checks, Text).write(J); }); });
  });
  Out << '\n';
}

} // namespace cllint::tool
