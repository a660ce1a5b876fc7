// Takes what checks say about single cases, and decides which of it stands.
#pragma once

#include "engine/Analysis.h"
#include "engine/core/Machine.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FormatVariadic.h"

namespace cllint::engine {

/// 'name' in quotes, or `Otherwise` if there is no name.
std::string quoted(llvm::StringRef Name, llvm::StringRef Otherwise);

/// A fault, told from others across runs: its check, its statement, and the calls that lead there.
struct Trace {
  const EnabledCheck *By;
  std::vector<ir::Location> Stack;
  auto operator<=>(const Trace &) const = default;
};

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

  const EnabledCheck *By = nullptr;
  SiteId Where = 0, Cause = 0, Subject = 0;
  bool IsMendedAtCause = false;
  std::string Message;
  std::vector<std::pair<SiteId, std::string>> Notes;
  std::vector<Note> KernelNotes;
  Category Kind = Category::Correctness;
  enum : uint8_t { SomePath, PlainPath, EveryPath } Needs = SomePath;
  llvm::SmallVector<const bool *, 2> Excuses;
  SiteId FixAt = 0;
  const ir::Rewrite *Fix = nullptr;
  /// Of its sites, the one that had run last when it was made.
  SiteId Latest = 0;
  Guard When = Never;
};

class Reporter {
public:
  Reporter(Machine &M, llvm::ArrayRef<EnabledCheck> Checks) : M(M), Checks(Checks) {}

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
  /// After that, what stands.
  llvm::ArrayRef<Draft> drafts() const { return Decided; }
  std::vector<Trace> traces() const;

  /// Each finding that cites this kernel's source is to say that it was matched by its name alone.
  void guessKernel(const kernels::Signature &Found, SiteId Made);

  Position position(SiteId At) const;

  /// Above 0 while a loop's widened state is not yet stable.
  unsigned Muted = 0;
  /// The running call, and the flag that shows the program to expect it to be wrong.
  std::pair<SiteId, const bool *> Excuse;

private:
  friend class Publisher;
  Draft &add(SiteId Where, std::string Message);
  void decide();
  bool stands(const Draft &D, Guard Faulty);
  Guard withoutEmptyLoops(Guard When);
  SiteId inUserCode(SiteId At) const;

  Machine &M;
  llvm::ArrayRef<EnabledCheck> Checks;
  const EnabledCheck *Running = nullptr;
  std::vector<Draft> Drafts, Decided;
  llvm::DenseSet<std::pair<const EnabledCheck *, SiteId>> Causes;
  /// By where each kernel is defined.
  std::map<Position, Note> GuessedKernels;
};

} // namespace cllint::engine
