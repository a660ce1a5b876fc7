#include "gate/Baseline.h"

#include "common/Choices.h"
#include "common/Errors.h"
#include "system/JsonFile.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::tool {
namespace {

namespace json = llvm::json;

constexpr int64_t FormatVersion = 1;
constexpr llvm::StringRef VersionKey = "cl-lint-baseline";
constexpr uint64_t LargestBaseline = uint64_t{64} << 20;

constexpr int64_t MostFindings = 4'000'000;

struct Entry : Identity {
  int64_t Calls = 1;
};

bool fromJSON(const json::Value &Given, Entry &Into, json::Path At) {
  json::ObjectMapper Fields(Given, At);
  return Fields && Fields.map("file", Into.File) && Fields.map("function", Into.Function) &&
         Fields.map("check", Into.Check) && Fields.map("code", Into.Code) &&
         Fields.map("message", Into.Message) && Fields.mapOptional("caller", Into.Caller) &&
         Fields.mapOptional("calls", Into.Calls);
}

llvm::Expected<std::vector<Identity>> read(llvm::StringRef Path) {
  llvm::Expected<json::Value> Whole = readJson(Path, LargestBaseline);
  if (!Whole)
    return Whole.takeError();
  const json::Object *Top = Whole->getAsObject();
  const std::optional<int64_t> Version = Top ? Top->getInteger(VersionKey) : std::nullopt;
  if (!Version || !Top->get("findings"))
    return failure("it is not a baseline; --write-baseline makes one");
  if (*Version != FormatVersion)
    return failure("it has version " + llvm::Twine(*Version) + ", but this cl-lint reads version " +
                   llvm::Twine(FormatVersion));
  std::vector<Entry> Entries;
  json::Path::Root At("findings");
  if (!fromJSON(*Top->get("findings"), Entries, At))
    return At.getError();
  std::vector<Identity> All;
  for (const Entry &Each : Entries) {
    if (Each.Calls < 1 || Each.Calls > MostFindings - std::ssize(All))
      return failure("an entry for '" + Each.File + "' has " + llvm::Twine(Each.Calls) + " calls");
    All.insert(All.end(), Each.Calls, Each);
  }
  return All;
}

} // namespace

llvm::Expected<std::vector<Identity>> readBaseline(llvm::StringRef Path) {
  llvm::Expected<std::vector<Identity>> Read = read(Path);
  if (!Read)
    return failure("cannot use the baseline '" + Path + "': " + toString(Read.takeError()));
  return Read;
}

std::string baselineText(std::vector<Identity> Findings) {
  llvm::sort(Findings);
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  Out << "{\n  \"" << VersionKey << "\": " << FormatVersion << ",\n  \"findings\": [";
  for (auto Each = Findings.begin(); Each != Findings.end();) {
    Out << (Each == Findings.begin() ? "" : ",") << "\n    {\"file\": " << json::Value(Each->File)
        << ", \"function\": " << json::Value(Each->Function)
        << ", \"check\": " << json::Value(Each->Check) << ", \"code\": " << json::Value(Each->Code)
        << ", \"message\": " << json::Value(Each->Message);
    if (!Each->Caller.empty())
      Out << ", \"caller\": " << json::Value(Each->Caller);
    const auto Next =
        Each->Check == UncheckedCode ? std::upper_bound(Each, Findings.end(), *Each) : Each + 1;
    if (Each->Check == UncheckedCode)
      Out << ", \"calls\": " << Next - Each;
    Out << '}';
    Each = Next;
  }
  Out << "\n  ]\n}\n";
  return Text;
}

} // namespace cllint::tool
