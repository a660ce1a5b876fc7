#include "rules/Registry.h"

#include "opencl/Check.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::rules {
namespace {

std::vector<Rule> &table() {
  static std::vector<Rule> Rules;
  return Rules;
}

} // namespace

EnabledCheck Rule::enable(const Options &Given) const {
  return {{Name, Kind},
          std::bind_front(Make, Given),
          Given.Strict && Is == StrictSeeksLossesAfterFailure};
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

std::vector<EnabledCheck> withAllOthers(llvm::ArrayRef<EnabledCheck> Chosen) {
  std::vector<EnabledCheck> All;
  for (const Rule &Each : table()) {
    const size_t Before = All.size();
    llvm::copy_if(Chosen, std::back_inserter(All),
                  [&](const EnabledCheck &Check) { return Check.Name == Each.Name; });
    if (All.size() == Before)
      All.emplace_back(Each.enable({})).IsSilent = true;
  }
  return All;
}

} // namespace cllint::rules
