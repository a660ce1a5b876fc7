// Follows the directives of a file, and of the project's headers that it includes, as the
// preprocessor would. It needs no parse, so many sets of macros can be tried.
#pragma once

#include "input/Macros.h"
#include "input/SourceFile.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include <set>

namespace cllint::tool {

/// A branch of an #if, or with `Scan::NoBranch` what a file has outside all of them.
using Stretch = std::pair<uint32_t, uint32_t>;

class Walk {
public:
  /// Counts the changes of macros.
  using Time = uint32_t;
  struct Setting {
    Time Since = 0;
    std::optional<llvm::StringRef> Value;
    /// Where the #define or #undef is; nothing if it comes from outside the project.
    std::optional<Stretch> By;
  };

  Walk(llvm::ArrayRef<SourceFile> Files, size_t Main, Macros Start);
  Walk(const Walk &) = delete;

  bool isOn(Stretch Which) const { return Course.On.contains(Which); }
  /// Those with an #error that was reached.
  const std::set<Stretch> &stops() const { return Course.Stops; }
  /// When its conditional first came to the branch; nothing if it never did.
  std::optional<Time> whenTested(Stretch Branch) const;
  Setting setting(llvm::StringRef Macro, Time At) const;

  /// Becomes the walk that started with these macros changed. Where they choose between branches
  /// that hold only code, the rest of the file is not walked again.
  void change(const Macros &Changes) { revise(Changes); }

  /// The same for as long as `Look` runs, which is given the branches that went on or off.
  auto supposing(const Macros &Changes, auto Look) {
    Revision Made = revise(Changes);
    auto Seen = Look(std::as_const(Made.Turned));
    takeBack(std::move(Made));
    return Seen;
  }

  const uint32_t Main;

private:
  struct Visits {
    unsigned Count = 0;
    /// The branches with a directive other than a conditional.
    llvm::BitVector Steering;
  };
  struct Record {
    Time Now = 0;
    std::set<Stretch> On, Stops;
    llvm::DenseMap<llvm::StringRef, llvm::SmallVector<Setting, 1>> History;
    llvm::DenseMap<Stretch, Time> Tested;
    std::map<uint32_t, Visits> Entered;
    /// By macro, the branches whose condition has looked at it.
    llvm::StringMap<llvm::SmallVector<Stretch, 1>> Readers;
  };
  struct Revision {
    Macros Before;
    std::set<Stretch> Turned;
    /// Set if the whole was walked again.
    std::optional<Record> Replaced;
  };
  /// The branches of one conditional with those inside it, as a range of indices.
  struct Conditional {
    uint32_t File, First, End;
    auto operator<=>(const Conditional &) const = default;
  };

  void enter(uint32_t File, unsigned Depth);
  bool decide(Stretch Branch, Time At, llvm::BitVector &Settled);
  void includeInstalledApi();
  void set(llvm::StringRef Macro, std::optional<llvm::StringRef> Value, std::optional<Stretch> By);

  Revision revise(const Macros &Changes);
  void takeBack(Revision Made);
  std::optional<Conditional> plainConditionalOf(Stretch Branch) const;
  void decideAgain(const Conditional &Whole, std::set<Stretch> &Turned);

  const llvm::ArrayRef<SourceFile> Files;
  Macros Start;
  Record Course;
};

} // namespace cllint::tool
