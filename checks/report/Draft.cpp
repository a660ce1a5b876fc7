#include "report/Draft.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::report {

std::string quoted(llvm::StringRef Name, llvm::StringRef Otherwise) {
  return Name.empty() ? Otherwise.str() : "'" + Name.str() + "'";
}

Draft &Draft::note(SiteId At, std::string Text) {
  if (At)
    Notes.emplace_back(At, std::move(Text));
  return *this;
}

Draft &Draft::note(const Position &At, std::string Text) {
  if (At.Line)
    KernelNotes.push_back({At, std::move(Text)});
  return *this;
}

Draft &Draft::category(Category Of) {
  Kind = Of;
  return *this;
}

Draft &Draft::onEveryPath() {
  Needs = EveryPath;
  return *this;
}

Draft &Draft::onChosenPath() {
  Needs = ChosenPath;
  return *this;
}

Draft &Draft::onPlainPath() {
  Needs = PlainPath;
  return *this;
}

Draft &Draft::causedBy(SiteId At) {
  Cause = At;
  return *this;
}

Draft &Draft::mendedAt(SiteId At) {
  IsMendedAtCause = true;
  return causedBy(At);
}

Draft &Draft::onePer(SiteId Made) {
  Subject = Made;
  return *this;
}

Draft &Draft::unless(std::function<bool()> Withdrawn) {
  Withdrawals.push_back(std::move(Withdrawn));
  return *this;
}

Draft &Draft::explains(SiteId Symptom) {
  Explains = Symptom;
  return *this;
}

Draft &Draft::unlessExplained(SiteId Symptom) {
  IsSymptomAt = Symptom;
  return *this;
}

Draft &Draft::fix(SiteId At, const ir::Instruction &Call, ir::Rewrite::Purpose For,
                  ir::TextId About) {
  for (const ir::Rewrite &Each : Call.Rewrites)
    if (Each.For == For && Each.Subject == About)
      std::tie(FixAt, Fix) = std::tuple(At, &Each);
  return *this;
}

llvm::SmallVector<SiteId, 8> Draft::sites() const {
  llvm::SmallVector<SiteId, 8> All{Where};
  llvm::append_range(All, llvm::make_first_range(Notes));
  return All;
}

} // namespace cllint::report
