// Turns what checks say about single cases into findings.
#pragma once

#include "engine/Analysis.h"
#include "engine/core/Machine.h"
#include "llvm/Support/FormatVariadic.h"

namespace cllint::engine {

/// 'name' in quotes, or `Otherwise` if there is no name.
std::string quoted(llvm::StringRef Name, llvm::StringRef Otherwise);

class Draft {
public:
  /// Does nothing if the site is not known.
  Draft &note(SiteId Where, std::string Message);
  Draft &category(Category Of);
  /// Reports only if every path to here has the fault.
  Draft &onEveryPath();
  /// One fault gives one finding: the check says nothing more that has this cause.
  Draft &causedBy(SiteId Cause);

private:
  friend class Reporter;
  const EnabledCheck *By = nullptr;
  SiteId Where = 0, Cause = 0;
  std::string Message;
  std::vector<std::pair<SiteId, std::string>> Notes;
  Category Kind = Category::Correctness;
  bool EveryPath = false;
  Guard When = Never;
};

class Reporter {
public:
  Reporter(Machine &M, llvm::ArrayRef<EnabledCheck> Checks, std::vector<Finding> &Findings)
      : M(M), Checks(Checks), Findings(Findings) {}

  template <typename... Arguments>
  Draft &operator()(SiteId Where, const char *Format, Arguments &&...Values) {
    return add(Where, llvm::formatv(false, Format, std::forward<Arguments>(Values)...).str());
  }

  /// Gives an event to every check, unless muted.
  void raise(llvm::function_ref<void(const Check &)> Handler);
  /// Decides on what was said during one instruction.
  void flush() {
    if (!Drafts.empty())
      decide();
  }

  /// Above 0 while a loop's widened state is not yet stable.
  unsigned Muted = 0;

private:
  Draft &add(SiteId Where, std::string Message);
  void decide();
  void publish(const Draft &D);
  SiteId inUserCode(SiteId At) const;
  Position position(SiteId At) const;

  Machine &M;
  llvm::ArrayRef<EnabledCheck> Checks;
  std::vector<Finding> &Findings;
  const EnabledCheck *Running = nullptr;
  std::vector<Draft> Drafts;
  llvm::DenseSet<std::pair<const EnabledCheck *, SiteId>> Causes;
};

} // namespace cllint::engine
