// All that is known of the input before anything is parsed.
#pragma once

#include "cache/Cache.h"
#include "common/Configs.h"
#include "input/Database.h"
#include "input/SourceFile.h"
#include "options/Options.h"
#include "system/Overlay.h"
#include "system/Tree.h"

namespace cllint::tool {

struct Project {
  static llvm::Expected<Project> open(const Options &Given);

  /// The project after the changes, with today's configuration. A `ScopedOverlay` must show them.
  Project with(const Overlay &Changes) const;
  /// True for a path that is, or lies below, one of the PATHs.
  bool covers(llvm::StringRef File) const;
  /// Null if it is none of the files.
  const SourceFile *find(llvm::StringRef Path) const;
  /// The file and all that it includes, by index.
  std::vector<size_t> closure(size_t File) const;

  /// Sorted by path.
  std::vector<SourceFile> Files;
  HeaderIndex Headers{{}};
  Database Commands;
  Configs Settings;
  /// The real paths of the PATHs, and the checkout or folder of each.
  std::vector<std::string> Asked, Roots;
  /// The git checkout of the first; failing that, the current folder if it holds it, or its own.
  std::string Root;
  /// The include paths that lead out of the roots.
  std::vector<std::string> OuterFolders;
  /// Those of -isystem, and those that pkg-config gives for the headers that are nowhere else.
  std::vector<std::string> SystemFolders, PackageFolders;
  std::vector<std::string> PassedOver;
  /// A cache remembers what the disk has said, so each use of it takes a copy.
  Cache Stored;
  unsigned Threads = 1;
};

} // namespace cllint::tool
