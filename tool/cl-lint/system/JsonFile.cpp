#include "system/JsonFile.h"

#include "common/Encoding.h"
#include "common/Errors.h"

namespace cllint::tool {
namespace {

/// Our files are three deep, and LLVM's parser recurses.
constexpr unsigned DeepestJson = 64;

bool isTooDeep(llvm::StringRef Json) {
  unsigned Depth = 0;
  bool InString = false;
  for (size_t At = 0; At < Json.size() && Depth <= DeepestJson; ++At) {
    const char C = Json[At];
    At += InString && C == '\\';
    InString ^= C == '"';
    if (!InString)
      Depth += C == '[' || C == '{' ? 1 : Depth && (C == ']' || C == '}') ? -1 : 0;
  }
  return Depth > DeepestJson;
}

} // namespace

llvm::Expected<llvm::json::Value> readJson(llvm::StringRef Path, uint64_t Largest) {
  llvm::Expected<std::string> Read = readUnicode(Path, Largest);
  if (!Read)
    return Read.takeError();
  const llvm::StringRef Text = *Read;
  if (Text.trim().empty())
    return failure("it is empty");
  if (isTooDeep(Text))
    return failure("it is nested too deeply");
  if (Text.contains("\n<<<<<<< "))
    return failure("it has the marks of a merge conflict");
  llvm::Expected<llvm::json::Value> Parsed = llvm::json::parse(Text);
  if (!Parsed)
    return failure("it is damaged or cut short: " + toString(Parsed.takeError()));
  return Parsed;
}

} // namespace cllint::tool
