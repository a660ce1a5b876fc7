// --format=json.
#include "output/Report.h"

#include "output/Diagnostics.h"
#include "llvm/Support/JSON.h"

namespace cllint::tool {
namespace {

constexpr int FormatVersion = 1;

} // namespace

void writeCounts(const Summary &Seen, llvm::json::OStream &J) {
  J.attribute("callsSeen", Seen.CallsChecked);
  J.attribute("callsUnseen", Seen.CallsUnchecked);
  J.attribute("callsToExtensions", Seen.ExtensionCalls);
  using enum opencl::Depth::Command;
  for (const auto &[Key, Of] :
       {std::pair("unmaps", Unmap), {"transfers", Transfer}, {"launches", Launch}})
    J.attributeObject(Key, [&] {
      J.attribute("known", Seen.depth(Of).first);
      J.attribute("all", Seen.depth(Of).second);
    });
}

void printJson(const Report &All, llvm::raw_ostream &Out) {
  llvm::json::OStream J(Out, 2);
  const auto File = [&](llvm::StringRef Path) {
    J.attribute("file", asUnicode(All.relative(Path)));
  };
  const auto Place = [&](const Position &At) {
    File(At.File);
    J.attribute("line", At.Line);
    J.attribute("column", At.Column);
  };
  const auto Each = [&](llvm::StringRef Key, const auto &Items, const auto &Print) {
    J.attributeArray(Key, [&] {
      for (const auto &Item : Items)
        J.object([&] { Print(Item); });
    });
  };
  const auto Problem = [&](const Summary::Problem &P) {
    File(P.File);
    J.attribute("cause", asUnicode(P.Cause));
  };
  const Summary &Seen = All.Seen;
  J.object([&] {
    J.attribute("version", FormatVersion);
    Each("findings", All.Findings, [&](const Reported &R) {
      J.attribute("check", R.What.Check);
      J.attribute("category", nameOf(R.What.Kind));
      J.attribute("message", asUnicode(R.What.Message));
      Place(R.What.Where);
      J.attribute("function", asUnicode(R.What.place().Function));
      if (R.What.Kind == Category::Coverage)
        J.attribute("calls", R.Count);
      J.attribute("fingerprint", R.Fingerprint);
      Each("notes", R.What.Notes, [&](const Note &N) {
        J.attribute("message", asUnicode(N.Message));
        Place(N.Where);
      });
      if (const std::optional<Edit> &Fix = R.What.Fix)
        J.attributeObject("fix", [&] {
          Place(Fix->Where);
          J.attribute("old", asUnicode(Fix->Old));
          J.attribute("new", asUnicode(Fix->New));
        });
    });
    J.attributeObject("summary", [&] {
      J.attribute("suppressed", Seen.Suppressed);
      J.attribute("inBaseline", Seen.InBaseline);
      J.attribute("inRevision", Seen.InRevision);
      writeCounts(Seen, J);
      J.attribute("filesAnalysedFully", Seen.Full);
      Each("filesAnalysedPartly", Seen.Partial, Problem);
      Each("filesNotAnalysed", Seen.Failed, Problem);
      Each("missingHeaders", Seen.Missing, [&](const MissingHeader &Header) {
        J.attribute("name", asUnicode(Header.Name));
        J.attribute("calls", Header.Calls);
        J.attribute("callsUnseen", Header.Unchecked);
      });
      Each("staleBaselineEntries", Seen.staleEntries(), [&](const Identity &Entry) {
        J.attribute("file", Entry.File);
        J.attribute("check", Entry.Check);
        J.attribute("message", Entry.Message);
      });
    });
  });
  Out << '\n';
}

} // namespace cllint::tool
