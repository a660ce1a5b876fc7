// Findings for programs: JSON with the keys of cl-lint's, and SARIF 2.1.0.
#include "launcher/Formats.h"

#include <nlohmann/json.hpp>
#include <sys/wait.h>

namespace run::launcher {
namespace {

using Json = nlohmann::ordered_json;

std::string dump(const Json &Whole) {
  return Whole.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json placeOf(const Frame &At) {
  return {{"file", shownPath(At.File)},
          {"line", At.Line},
          {"column", At.Column},
          {"function", At.Function}};
}

Json entryOf(const Remark &Said) {
  Json Entry{{"message", Said.Text}};
  Entry.update(placeOf(Said.place()));
  for (const Frame &Each : Said.Stack) {
    Entry["stack"].push_back(placeOf(Each));
    Entry["stack"].back().update({{"module", shownPath(Each.Module)}, {"address", Each.Address}});
  }
  return Entry;
}

Json artifactOf(const std::string &Path) {
  const std::string Shown = shownPath(Path);
  std::string Uri = Shown.starts_with('/') ? "file://" : "";
  for (const unsigned char Each : Shown)
    if (std::isalnum(Each) || std::string_view("/-._~").find(Each) != std::string_view::npos)
      Uri += Each;
    else
      Uri += {'%', "0123456789ABCDEF"[Each >> 4], "0123456789ABCDEF"[Each & 15]};
  return {{"uri", Uri}};
}

Json locationOf(const Frame &At) {
  Json Physical{{"artifactLocation", artifactOf(At.Line ? At.File : At.Module)}};
  if (At.Line)
    Physical["region"] = {{"startLine", At.Line}, {"startColumn", std::max(At.Column, 1)}};
  else
    Physical["address"] = {{"relativeAddress", At.Address}};
  Json Location{{"physicalLocation", Physical}};
  if (!At.Function.empty())
    Location["logicalLocations"].push_back({{"name", At.Function}, {"kind", "function"}});
  return Location;
}

Json resultOf(const Finding &Found) {
  Json Result{{"ruleId", Found.name()},
              {"level", Found.Category == "correctness"   ? "error"
                        : Found.Category == "performance" ? "note"
                                                          : "warning"},
              {"message", {{"text", Found.Remarks.front().Text}}},
              {"occurrenceCount", Found.Count},
              {"properties", {{"category", Found.Category}}}};
  for (size_t Index = 0; Index < Found.Remarks.size(); ++Index) {
    const Remark &Said = Found.Remarks[Index];
    Json Location = locationOf(Said.place()), Stack{{"message", {{"text", Said.Text}}}};
    if (Index > 0)
      Location.update({{"id", Index}, {"message", Stack["message"]}});
    Result[Index > 0 ? "relatedLocations" : "locations"].push_back(Location);
    for (const Frame &Each : Said.Stack)
      Stack["frames"].push_back(
          {{"location", locationOf(Each)}, {"module", shownPath(Each.Module)}});
    Result["stacks"].push_back(Stack);
  }
  return Result;
}

Json verdictsOf(const Run &Ended) {
  Json Verdicts = Json::array();
  for (const StaticFinding &Each : Ended.Static) {
    const StaticFinding::Place &At = Each.Places.front();
    Verdicts.push_back({{"check", Each.Check},
                        {"message", Each.Message},
                        {"file", At.File},
                        {"line", At.Line},
                        {"column", At.Column},
                        {"confirmed", Each.IsConfirmed}});
  }
  return Verdicts;
}

} // namespace

std::string jsonOf(const Run &Ended, const Options &Given, int Status) {
  Json Report{{"version", 1}, {"findings", Json::array()}};
  for (const Finding *Each : Ended.shown()) {
    Json Entry{{"check", Each->name()}, {"category", Each->Category}, {"count", Each->Count}};
    Entry.update(entryOf(Each->Remarks.front()));
    Entry["notes"] = Json::array();
    for (size_t Index = 1; Index < Each->Remarks.size(); ++Index)
      Entry["notes"].push_back(entryOf(Each->Remarks[Index]));
    Report["findings"].push_back(Entry);
  }
  if (!Given.Confirm.empty())
    Report["staticFindings"] = verdictsOf(Ended);
  Json &Summary = Report["summary"] = {
      {"callsSeen", Ended.Calls}, {"onlyWithStrict", Ended.hidden()}, {"notChecked", Ended.Gaps}};
  Summary[WIFEXITED(Status) ? "exitStatus" : "signal"] =
      WIFEXITED(Status) ? WEXITSTATUS(Status) : WTERMSIG(Status);
  if (const std::string Cause = Ended.failure(); !Cause.empty())
    Summary["error"] = Cause;
  return dump(Report);
}

std::string sarifOf(const Run &Ended, int Status) {
  Json Rules = Json::array(), Results = Json::array(), Notifications = Json::array();
  for (const auto &[Name, Category] : CheckNames)
    Rules.push_back({{"id", Name}, {"properties", {{"tags", {Category}}}}});
  for (const Finding *Each : Ended.shown())
    Results.push_back(resultOf(*Each));
  for (const std::string &Each : Ended.Gaps)
    Notifications.push_back(
        {{"level", "warning"}, {"message", {{"text", "not checked: " + Each}}}});
  const std::string Cause = Ended.failure();
  if (!Cause.empty())
    Notifications.push_back({{"level", "error"}, {"message", {{"text", Cause}}}});
  Json Invocation{{"executionSuccessful", Cause.empty()},
                  {"toolExecutionNotifications", Notifications}};
  Invocation[WIFEXITED(Status) ? "exitCode" : "exitSignalNumber"] =
      WIFEXITED(Status) ? WEXITSTATUS(Status) : WTERMSIG(Status);
  const Json Own{
      {"tool",
       {{"driver",
         {{"name", "cl-lint-run"}, {"semanticVersion", CL_LINT_VERSION}, {"rules", Rules}}}}},
      {"invocations", Json::array({Invocation})},
      {"properties", {{"callsSeen", Ended.Calls}, {"staticFindings", verdictsOf(Ended)}}},
      {"results", Results}};
  return dump({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
               {"version", "2.1.0"},
               {"runs", Json::array({Own})}});
}

} // namespace run::launcher
