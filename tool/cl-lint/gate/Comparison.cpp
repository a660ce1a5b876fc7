#include "gate/Comparison.h"

#include "llvm/ADT/StringExtras.h"

namespace cllint::tool {
namespace {

using llvm::StringRef;

bool isInName(char Letter) {
  return llvm::isAlnum(Letter) || Letter == '_' || !llvm::isASCII(Letter);
}

/// How often the text has the code, other than as a part of a longer name.
size_t occurrences(StringRef Code, StringRef Text) {
  size_t Count = 0;
  for (size_t At = 0; !Code.empty() && (At = Text.find(Code, At)) != StringRef::npos; ++At) {
    const StringRef Rest = Text.substr(At + Code.size());
    Count += !(At && isInName(Text[At - 1]) && isInName(Code.front())) &&
             !(!Rest.empty() && isInName(Rest.front()) && isInName(Code.back()));
  }
  return Count;
}

/// If the old call or variable is still there, the finding is a new one and no edit of the old.
bool standsBeside(const Identity &Old, const Reported &New, Sources &Text) {
  return llvm::any_of(New.What.Route, [&](const Place &At) {
    const StringRef Function = Text.code(At.Where.File, {At.FirstLine, At.LastLine});
    if (Old.Code != New.Is.Code)
      return occurrences(Old.Code, Function) > occurrences(Old.Code, New.Is.Code);
    // A message has the user's names in quotes.
    const std::string Message = " " + Old.Message;
    for (StringRef Rest = Message, Name; !Rest.empty();) {
      std::tie(Name, Rest) = Rest.split(" '").second.split('\'');
      if (!occurrences(Name, New.Is.Message) && occurrences(Name, Function))
        return true;
    }
    return false;
  });
}

} // namespace

std::vector<Identity> identities(const Report &Of) {
  std::vector<Identity> All;
  for (const Reported &Each : Of.Findings)
    All.insert(All.end(), Each.Count, Each.Is);
  return All;
}

Matching compare(const Report &Today, llvm::ArrayRef<Identity> Earlier, Sources &Text) {
  std::vector<const Reported *> Owners;
  std::vector<llvm::ArrayRef<Identity>> Routes;
  for (const Reported &Each : Today.Findings) {
    Owners.insert(Owners.end(), Each.Count, &Each);
    Routes.insert(Routes.end(), Each.Count, Each.Along);
  }
  Matching Pairs = match(
      identities(Today), Earlier,
      [&](const Identity &Entry) {
        return !Text.mayDefine(Today.absolute(Entry.File),
                               StringRef(Entry.Function).substr(Entry.Function.rfind(':') + 1));
      },
      [&](const Identity &Old, size_t New) { return standsBeside(Old, *Owners[New], Text); });
  matchAlongRoutes(Routes, Earlier, Pairs);
  std::vector<bool> ByFinding(Today.Findings.size(), true);
  for (const auto &[Owner, IsKnown] : llvm::zip_equal(Owners, Pairs.IsKnown))
    if (!IsKnown)
      ByFinding[Owner - Today.Findings.data()] = false;
  Pairs.IsKnown = std::move(ByFinding);
  return Pairs;
}

} // namespace cllint::tool
