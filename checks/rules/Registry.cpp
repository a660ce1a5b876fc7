#include "rules/Registry.h"

#include "engine/Check.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::rules {
namespace {

std::vector<Rule> &table() {
  static std::vector<Rule> Rules;
  return Rules;
}

} // namespace

engine::EnabledCheck Rule::enable(bool Strict) const {
  std::unique_ptr<engine::Check> Instance = Make();
  Instance->Strict = Strict;
  return {Name, Kind, std::move(Instance)};
}

llvm::ArrayRef<Rule> allRules() { return table(); }

const Rule *findRule(llvm::StringRef Name) {
  const auto Found = llvm::find_if(table(), [&](const Rule &Each) { return Each.Name == Name; });
  return Found == table().end() ? nullptr : &*Found;
}

void addRule(Rule New) {
  const auto After =
      llvm::partition_point(table(), [&](const Rule &Each) { return Each.Name < New.Name; });
  table().insert(After, std::move(New));
}

} // namespace cllint::rules
