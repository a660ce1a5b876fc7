// What a check says about one case, before the reporter has decided whether it stands.
#pragma once

#include "ir/IR.h"
#include "report/Author.h"
#include "support/Ids.h"
#include "symbolic/Guards.h"

namespace cllint::report {

/// 'name' in quotes, or `Otherwise` if there is no name.
std::string quoted(llvm::StringRef Name, llvm::StringRef Otherwise);

class Draft {
public:
  /// Does nothing if the site is not known.
  Draft &note(SiteId Where, std::string Message);
  /// A note in a kernel's source.
  Draft &note(const Position &Where, std::string Message);
  Draft &category(Category Of);
  /// Reports only if every path to here has the fault.
  Draft &onEveryPath();
  /// Also reports if one plain condition decides it, and no other condition has been passed since.
  Draft &onPlainPath();
  /// Reports only if the root's caller can choose a path with the fault. What a call gives or
  /// fills in later may be tied to other values in ways that are not seen.
  Draft &onChosenPath();
  /// One fault gives one finding: the check says nothing more that has this cause.
  Draft &causedBy(SiteId Cause);
  /// Likewise, whichever callers lead to that place, as it is the one that needs the change.
  Draft &mendedAt(SiteId Cause);
  /// Of the findings about one subject that are not withdrawn, only the first is kept.
  Draft &onePer(SiteId Made);
  /// Withdraws the finding if the test holds when the root has ended.
  Draft &unless(std::function<bool()> Withdrawn);
  /// For two checks that see one fault: a draft that `explains` a site silences each that is made
  /// `unlessExplained` for it, at the same event or later.
  Draft &explains(SiteId Symptom);
  Draft &unlessExplained(SiteId Symptom);
  /// Offers an edit of the call at that site. Does nothing if its syntax does not allow it.
  Draft &fix(SiteId At, const ir::Instruction &Call, ir::Rewrite::Purpose For,
             ir::TextId Subject = 0);
  /// The same for a `Call` or a `CallRecord`.
  Draft &fix(const auto &Made, ir::Rewrite::Purpose For, ir::TextId Subject = 0) {
    return fix(Made.Where, Made.code(), For, Subject);
  }

private:
  friend class Reporter;
  friend class Publisher;
  /// Its own, and those of its notes.
  llvm::SmallVector<SiteId, 8> sites() const;

  const Author *By = nullptr;
  SiteId Where = NoSite, Cause = NoSite, Subject = NoSite;
  SiteId Explains = NoSite, IsSymptomAt = NoSite;
  bool IsMendedAtCause = false;
  std::string Message;
  std::vector<std::pair<SiteId, std::string>> Notes;
  std::vector<Note> KernelNotes;
  Category Kind = Category::Correctness;
  enum : uint8_t { SomePath, ChosenPath, PlainPath, EveryPath } Needs = SomePath;
  std::vector<std::function<bool()>> Withdrawals;
  SiteId FixAt = NoSite;
  const ir::Rewrite *Fix = nullptr;
  /// Of its sites, the one that had run last when it was made.
  SiteId Latest = NoSite;
  symbolic::Guard When = symbolic::Never;
};

} // namespace cllint::report
