// All that is known of the input before anything is parsed.
#pragma once

#include "Options.h"
#include "input/Config.h"
#include "input/Database.h"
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
  /// The files of the project that it includes, by index.
  std::vector<size_t> Includes = {};
};

struct Project {
  static llvm::Expected<Project> open(const Options &Given);

  /// The file and all that it includes, by index.
  std::vector<size_t> closure(size_t File) const;
  kernels::Files kernelFiles() const;

  /// Sorted by path.
  std::vector<SourceFile> Files;
  HeaderIndex Headers{{}};
  Database Commands;
  Config Settings;
  std::string WorkingFolder;
};

} // namespace cllint::tool
