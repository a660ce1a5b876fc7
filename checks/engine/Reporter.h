// Turns what checks say about single cases into findings.
#pragma once

#include "engine/Analysis.h"
#include "engine/core/Machine.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FormatVariadic.h"

namespace cllint::engine {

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
  /// One fault gives one finding: the check says nothing more that has this cause.
  Draft &causedBy(SiteId Cause);
  /// Likewise, whichever callers lead to that place, as it is the one that needs the change.
  Draft &mendedAt(SiteId Cause);
  /// Of the findings about one subject that are not taken back, only the first is kept.
  Draft &onePer(SiteId Made);
  /// Takes the finding back if the flag is set by the time that the root ends.
  Draft &unless(const bool &Excused);
  /// Offers to replace an argument's text. Does nothing if it cannot be edited, or `New` is empty.
  Draft &fix(const ir::Argument *Given, std::string New);
  /// Offers to put text in front of a call.
  Draft &fix(const ir::Instruction &Call, std::string Before);

private:
  friend class Reporter;
  const EnabledCheck *By = nullptr;
  SiteId Where = 0, Cause = 0, Subject = 0;
  bool IsMendedAtCause = false;
  std::string Message;
  std::vector<std::pair<SiteId, std::string>> Notes;
  std::vector<Note> KernelNotes;
  Category Kind = Category::Correctness;
  enum : uint8_t { SomePath, PlainPath, EveryPath } Needs = SomePath;
  llvm::SmallVector<const bool *, 2> Excuses;
  ir::Location FixAt;
  ir::TextId Old = 0;
  std::string New;
  Guard When = Never;
};

class Reporter {
public:
  Reporter(Machine &M, llvm::ArrayRef<EnabledCheck> Checks, std::vector<Finding> &Findings)
      : M(M), Checks(Checks), Findings(Findings) {}

  template <typename... Arguments>
  Draft &operator()(SiteId Where, const char *Format, Arguments &&...Values) {
#if LLVM_VERSION_MAJOR >= 20
    // A message need not use every value.
    return add(Where, llvm::formatv(false, Format, std::forward<Arguments>(Values)...).str());
#else
    return add(Where, llvm::formatv(Format, std::forward<Arguments>(Values)...).str());
#endif
  }

  /// Gives an event to every check, unless muted.
  void raise(llvm::function_ref<void(const Check &)> Handler);
  /// Decides on what was said during one instruction.
  void flush() {
    if (!Drafts.empty())
      decide();
  }

  /// The root has ended, so every excuse is known.
  void finish();

  Position position(SiteId At) const;

  /// Above 0 while a loop's widened state is not yet stable.
  unsigned Muted = 0;
  /// The running call, and the flag that shows the program to expect it to be wrong.
  std::pair<SiteId, const bool *> Excuse;

private:
  Draft &add(SiteId Where, std::string Message);
  void decide();
  bool stands(const Draft &D, Guard Faulty);
  Guard withoutEmptyLoops(Guard When);
  Finding publish(const Draft &D) const;
  SiteId inUserCode(SiteId At) const;

  Machine &M;
  llvm::ArrayRef<EnabledCheck> Checks;
  std::vector<Finding> &Findings;
  const EnabledCheck *Running = nullptr;
  std::vector<Draft> Drafts, Decided;
  llvm::DenseSet<std::pair<const EnabledCheck *, SiteId>> Causes;
};

} // namespace cllint::engine
