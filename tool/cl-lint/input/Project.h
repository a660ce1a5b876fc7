// All that is known of the input before anything is parsed.
#pragma once

#include "Options.h"
#include "cache/Cache.h"
#include "input/Config.h"
#include "input/Database.h"
#include "input/Revision.h"
#include "input/Scan.h"
#include "input/Tree.h"
#include "kernels/Files.h"

namespace cllint::tool {

struct SourceFile {
  /// The real path.
  std::string Path;
  FileKind Kind = FileKind::Other;
  /// Named on the command line, so parsed whatever it holds.
  bool IsExplicit = false;
  /// Another file includes it.
  bool IsIncluded = false;
  /// Why it cannot be analysed, if that is clear already.
  std::string Refusal = {};
  Scan Text = {};
  /// Of its contents.
  uint64_t Hash = 0;

  bool mentionsOpenCL() const {
    return Text.MentionsOpenCL || (Text.MentionsKernel && Kind != FileKind::Header);
  }
};

struct Project {
  static llvm::Expected<Project> open(const Options &Given);

  /// The project as the revision has it, with today's configuration. A `ScopedRevision` must show
  /// it.
  Project at(const Revision &Old) const;
  /// True for a path that is, or lies below, one of the PATHs.
  bool covers(llvm::StringRef File) const;
  /// The file and all that it includes, by index.
  std::vector<size_t> closure(size_t File) const;

  /// Sorted by path.
  std::vector<SourceFile> Files;
  HeaderIndex Headers{{}};
  Database Commands;
  Config Settings;
  std::string WorkingFolder;
  /// The real paths of the PATHs.
  std::vector<std::string> Asked;
  /// The git checkout of the first; failing that, the current folder if it holds it, or its own.
  std::string Root;
  /// A cache remembers what the disk has said, so each use of it takes a copy.
  Cache Stored;
  size_t Excluded = 0;
  unsigned Threads = 1;
};

} // namespace cllint::tool
