// Follows the directives of a file, and of the project's headers that it includes, as the
// preprocessor would. It needs no parse, so many sets of macros can be tried.
#pragma once

#include "input/Macros.h"
#include "input/Project.h"
#include "llvm/ADT/DenseMap.h"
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

  Walk(const Project &P, size_t Main, Macros Start);
  Walk(const Walk &) = delete;

  bool isOn(Stretch Which) const { return On.contains(Which); }
  /// When its conditional first came to the branch; nothing if it never did.
  std::optional<Time> whenTested(Stretch Branch) const;
  Setting setting(llvm::StringRef Macro, Time At) const;

  std::set<Stretch> On;
  /// Those with an #error that was reached.
  std::set<Stretch> Stops;

private:
  void enter(uint32_t File, unsigned Depth);
  void includeInstalledApi();
  void set(llvm::StringRef Macro, std::optional<llvm::StringRef> Value, std::optional<Stretch> By);

  const Project &P;
  const Macros Start;
  Time Now = 0;
  llvm::DenseMap<llvm::StringRef, llvm::SmallVector<Setting, 1>> History;
  llvm::DenseMap<Stretch, Time> Tested;
  llvm::DenseMap<uint32_t, unsigned> Entries;
};

} // namespace cllint::tool
