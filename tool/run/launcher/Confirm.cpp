#include "launcher/Confirm.h"

#include <fstream>
#include <nlohmann/json.hpp>

namespace run::launcher {
namespace {

/// cl-lint gives paths from the project's root, which is not known here.
bool isAt(const Frame &Seen, const StaticFinding::Place &Place) {
  return Seen.Line && Seen.Line == Place.Line &&
         (Seen.File == Place.File || Seen.File.ends_with("/" + Place.File));
}

bool passesThrough(const Remark &Seen, const StaticFinding::Place &Place) {
  return std::ranges::any_of(Seen.Stack, [&](const Frame &Each) { return isAt(Each, Place); });
}

bool runsIn(const Remark &Seen, const std::string &Function) {
  return std::ranges::any_of(Seen.Stack, [&](const Frame &Each) {
    return Function == Each.Function || Function.ends_with("::" + Each.Function);
  });
}

/// The two may blame different steps of one fault, such as an argument and the launch behind it.
/// But a step in a helper is shared by all its callers, and a leak's later steps make other
/// objects.
bool confirms(const Finding &Seen, const StaticFinding &Static) {
  const Remark &Fault = Seen.Remarks.front();
  if (Seen.By == Check::FailedCall)
    return isAt(Fault.place(), Static.Places.front());
  const auto Any = [&](auto Test) { return std::ranges::any_of(Seen.Remarks, Test); };
  return Seen.name() == Static.Check &&
         (Any([&](const Remark &Each) { return passesThrough(Each, Static.Places.front()); }) ||
          (Seen.By != Check::Leak &&
           Any([&](const Remark &Each) { return runsIn(Each, Static.Function); }) &&
           std::ranges::any_of(Static.Places,
                               [&](const auto &Each) { return isAt(Fault.place(), Each); })));
}

StaticFinding::Place placeIn(const nlohmann::json &Entry) {
  return {Entry.at("file"), Entry.at("line"), Entry.at("column")};
}

} // namespace

std::vector<StaticFinding> readReport(const std::string &Path) {
  std::ifstream File(Path);
  if (!File)
    throw systemError("cannot read '" + Path + "'");
  std::vector<StaticFinding> All;
  try {
    for (const nlohmann::json Report = nlohmann::json::parse(File);
         const nlohmann::json &Each : Report.at("findings")) {
      if (Each.at("category") == "coverage")
        continue;
      All.push_back(
          {Each.at("check"), Each.at("message"), Each.value("function", ""), {placeIn(Each)}});
      for (const nlohmann::json &Note : Each.at("notes"))
        All.back().Places.push_back(placeIn(Note));
    }
  } catch (const std::exception &Cause) {
    throw Error("'" + Path + "' is no report of 'cl-lint --format=json': " + Cause.what());
  }
  return All;
}

bool confirm(std::vector<StaticFinding> &All, const Finding &Seen) {
  bool Any = false;
  for (StaticFinding &Each : All)
    if (confirms(Seen, Each))
      Any = Each.IsConfirmed = true;
  return Any;
}

} // namespace run::launcher
