#include "lint/Identity.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/SHA256.h"
#include <deque>

namespace cllint::tool {
namespace {

enum Part : uint8_t { File = 1, Function = 2, Code = 4, Message = 8 };

/// The parts that may differ, from the closest likeness to the loosest.
constexpr uint8_t Likenesses[] = {
    0, Message, Code, File, Function, File | Message, Function | Message};
constexpr size_t FingerprintBytes = 16;

std::string key(const Identity &Of, uint8_t Without) {
  const auto Kept = [&](Part Which, llvm::StringRef Text) { return Without & Which ? "" : Text; };
  return llvm::join_items('\0', Of.Check, Kept(File, Of.File), Kept(Function, Of.Function),
                          Kept(Code, Of.Code), Kept(Message, Of.Message));
}

} // namespace

Matching match(llvm::ArrayRef<Identity> Today, llvm::ArrayRef<Identity> Earlier,
               llvm::function_ref<bool(const Identity &)> HasLeft,
               llvm::function_ref<bool(const Identity &, size_t)> StandsBeside) {
  Matching Result{std::vector<bool>(Today.size()), std::vector<bool>(Earlier.size())};
  for (const uint8_t Without : Likenesses) {
    llvm::StringMap<std::deque<size_t>> Waiting;
    for (const auto &[Index, Each] : llvm::enumerate(Earlier))
      if (!Result.IsStillThere[Index] && (!(Without & (File | Function)) || HasLeft(Each)))
        Waiting[key(Each, Without)].push_back(Index);
    for (const auto &[Index, Each] : llvm::enumerate(Today)) {
      const auto Found = Result.IsKnown[Index] ? Waiting.end() : Waiting.find(key(Each, Without));
      if (Found == Waiting.end())
        continue;
      const auto Partner = llvm::find_if(Found->second, [&](size_t Old) {
        return !(Without & (Code | Message)) || !StandsBeside || !StandsBeside(Earlier[Old], Index);
      });
      if (Partner == Found->second.end())
        continue;
      Result.IsKnown[Index] = Result.IsStillThere[*Partner] = true;
      Found->second.erase(Partner);
    }
  }
  return Result;
}

void matchAlongRoutes(llvm::ArrayRef<llvm::ArrayRef<Identity>> Routes,
                      llvm::ArrayRef<Identity> Earlier, Matching &Pairs) {
  llvm::StringMap<std::vector<size_t>> Waiting;
  for (const auto &[Index, Each] : llvm::enumerate(Earlier))
    if (!Pairs.IsStillThere[Index])
      Waiting[key(Each, Code | Message)].push_back(Index);
  for (const auto &[Index, Route] : llvm::enumerate(Routes)) {
    const bool WasKnown = Pairs.IsKnown[Index];
    for (const Identity &Now : Route) {
      const auto Found = WasKnown ? Waiting.end() : Waiting.find(key(Now, Code | Message));
      if (Found == Waiting.end())
        continue;
      const auto Partner = llvm::find_if(Found->second, [&](size_t Old) {
        const Identity &Then = Earlier[Old];
        const bool IsFree = Then.Caller.empty()
                                ? !Now.Caller.empty() || !Pairs.IsStillThere[Old]
                                : Then.Caller == Now.Caller && !Pairs.IsStillThere[Old];
        return IsFree && (Then.Code == Now.Code || Then.Message == Now.Message);
      });
      if (Partner != Found->second.end())
        Pairs.IsKnown[Index] = Pairs.IsStillThere[*Partner] = true;
    }
  }
}

std::vector<std::string> fingerprints(llvm::ArrayRef<Identity> All) {
  std::vector<std::string> Found;
  llvm::StringMap<size_t> Seen;
  for (const Identity &Each : All) {
    const std::string Key = key(Each, Message);
    const auto Hash =
        llvm::SHA256::hash(llvm::arrayRefFromStringRef(Key + '\0' + std::to_string(Seen[Key]++)));
    Found.push_back(
        llvm::toHex(llvm::ArrayRef(Hash).take_front(FingerprintBytes), /*LowerCase=*/true));
  }
  return Found;
}

} // namespace cllint::tool
