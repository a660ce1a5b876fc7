// --format=html. This writes the data; the script in page/ draws it.
#include "output/Report.h"

#include "options/Checks.h"
#include "output/Closing.h"
#include "output/Diagnostics.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SHA256.h"
#include <map>
#include <set>

namespace cllint::tool {
namespace {

#include "Html.inc"

/// How many lines are shown on either side of a step's, and how many bytes of one.
constexpr uint32_t ContextLines = 2;
constexpr size_t WidestLine = 300;

class PageData {
public:
  PageData(const Report &All, Sources &Text, llvm::raw_ostream &Out)
      : All(All), Text(Text), J(Out) {}

  void write() {
    J.object([&] {
      J.attribute("project", asUnicode(llvm::sys::path::filename(All.Root)));
      J.attribute("headline", headline(All.Seen));
      J.attribute("context", ContextLines);
      J.attributeArray("findings", [&] {
        for (const Reported &Each : All.Findings)
          J.object([&] { writeFinding(Each.What); });
      });
      J.attributeArray("files", [&] { writeFiles(); });
      J.attributeObject("pages", [&] {
        for (const llvm::StringRef Check : Checks)
          J.attribute(Check, pageOf(Check));
      });
      J.attributeArray("gaps", [&] { writeGaps(All.Seen); });
    });
  }

private:
  struct Excerpts {
    std::string Path;
    std::set<uint32_t> Lines = {};
  };

  void writeFinding(const Finding &F) {
    Checks.insert(F.Check);
    J.attribute("check", F.Check);
    J.attribute("category", nameOf(F.Kind));
    J.attribute("function", asUnicode(F.place().Function));
    const Note Fault{F.Where, F.Message, F.Step, F.Does};
    std::vector<const Note *> Steps{&Fault}, Remarks;
    for (const Note &Each : F.Notes)
      (Each.Step ? Steps : Remarks).push_back(&Each);
    std::ranges::sort(Steps, {}, &Note::Step);
    for (const auto &Group : {std::pair("steps", &Steps), {"remarks", &Remarks}})
      J.attributeArray(Group.first, [&] {
        for (const Note *Each : *Group.second)
          J.object([&] { writeStep(*Each, Each == &Fault); });
      });
    if (const std::optional<Edit> &Fix = F.Fix)
      J.attributeObject("fix", [&] {
        const llvm::StringRef Line = Text.line(Fix->Where);
        const size_t Start = Fix->Where.Column - 1;
        J.attribute("old", asUnicode(Line));
        J.attribute("new", asUnicode(Line.take_front(Start).str() + Fix->New +
                                     Line.substr(Start + Fix->Old.size()).str()));
      });
  }

  void writeStep(const Note &Step, bool IsFault) {
    constexpr llvm::StringRef Handovers[] = {"",    "create", "transfer", "launch",
                                             "map", "unmap",  "release"};
    const Position &At = Step.Where;
    const auto [Entry, IsNew] = FileNumbers.try_emplace(At.File, Files.size());
    if (IsNew)
      Files.push_back({At.File});
    for (uint32_t Near = std::max(At.Line, ContextLines + 1) - ContextLines;
         Near <= At.Line + ContextLines; ++Near)
      Files[Entry->second].Lines.insert(Near);
    J.attribute("message", asUnicode(Step.Message));
    J.attribute("isFault", IsFault);
    J.attribute("handover", Handovers[static_cast<size_t>(Step.Does)]);
    J.attribute("file", Entry->second);
    J.attribute("line", At.Line);
    const llvm::StringRef Line = Text.line(At), Rest = Line.substr(At.Column - 1);
    const size_t Marked = Text.extent(At);
    J.attribute("before", asUnicode(Line.drop_back(Rest.size()).take_back(WidestLine)));
    J.attribute("marked", asUnicode(Rest.take_front(std::min(Marked, WidestLine))));
    J.attribute("after", asUnicode(Rest.take_front(WidestLine).substr(Marked)));
  }

  void writeFiles() {
    for (const Excerpts &Each : Files)
      J.object([&] {
        J.attribute("path", asUnicode(All.relative(Each.Path)));
        J.attributeObject("lines", [&] {
          for (const uint32_t Line : Each.Lines)
            J.attribute(std::to_string(Line),
                        asUnicode(Text.line({Each.Path, Line, 1}).take_front(WidestLine)));
        });
      });
  }

  std::string place(const Position &At) const {
    return All.relative(At.File) + ':' + std::to_string(At.Line);
  }

  void row(llvm::StringRef Where, llvm::StringRef Cause) {
    J.value(llvm::json::Array{asUnicode(Where), asUnicode(Cause)});
  }

  void gap(llvm::StringRef Title, const auto &Items, const auto &Write) {
    J.object([&] {
      J.attribute("title", Title);
      J.attributeArray("rows", [&] { llvm::for_each(Items, Write); });
    });
  }

  void writeGaps(const Summary &Seen) {
    const auto File = [&](const Summary::Problem &Each) {
      row(All.relative(Each.File), Each.Cause);
    };
    gap("No OpenCL call was checked", llvm::ArrayRef(All.Root), [&](llvm::StringRef Root) {
      if (!Seen.CallsChecked)
        row(llvm::sys::path::filename(Root),
            Seen.CallsUnchecked ? "has calls, but none could be read" : "has none that was seen");
    });
    gap("Files not analysed", Seen.Failed, File);
    gap("Files partly analysed", Seen.Partial, File);
    gap("Headers not found", Seen.Missing, [&](const MissingHeader &Each) {
      row(Each.Name, "the files that lack it have " + counted(Each.Calls, "OpenCL call") + ", " +
                         std::to_string(Each.Unchecked) + " not checked");
    });
    gap("Kernels with no known source", Seen.Kernels, [&](const opencl::KernelUse &Each) {
      if (Each.Is != opencl::KernelUse::Resolved)
        row(place(Each.Where), whyUnresolved(Each));
    });
    gap("Commands whose buffer, map or kernel is not known", Seen.Depths,
        [&](const opencl::Depth &Each) {
          if (!Each.Loss.empty())
            row(place(Each.Where), "lost at " + place(Each.LostAt) + ": " + Each.Loss);
        });
    gap("Budgets hit, so that some facts became unknown", Seen.Budgets,
        [&](const interpreter::BudgetHit &Each) {
          row(place(Each.Where), std::string(Each.Budget) + " in '" + Each.Function + "'");
        });
    gap("Remarks", Seen.Remarks, [&](llvm::StringRef Each) { row("", Each); });
  }

  const Report &All;
  Sources &Text;
  llvm::json::OStream J;
  std::vector<Excerpts> Files;
  std::map<std::string, size_t> FileNumbers;
  std::set<llvm::StringRef> Checks;
};

} // namespace

void printHtml(const Report &All, Sources &Text, llvm::raw_ostream &Out) {
  std::string Data;
  llvm::raw_string_ostream Stream(Data);
  PageData(All, Text, Stream).write();
  Out << "<!DOCTYPE html>\n<html lang='en'>\n<meta charset='utf-8'>\n"
         "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
         "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; "
         "style-src 'unsafe-inline'; script-src 'sha256-"
      << llvm::encodeBase64(llvm::SHA256::hash(llvm::arrayRefFromStringRef(HtmlScript)))
      << "'\">\n<title>cl-lint</title>\n<style>\n"
      << HtmlStyle
      << "</style>\n"
      // Only a '<' could end the element that holds the data.
      << HtmlBody << "<script id='data' type='application/json'>"
      << llvm::join(llvm::split(Data, '<'), "\\u003c") << "</script>\n<script>" << HtmlScript
      << "</script>\n</html>\n";
}

} // namespace cllint::tool
