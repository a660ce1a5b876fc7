// The command line.
#pragma once

#include "common/Choices.h"
#include "common/Errors.h"
#include "report/Finding.h"
#include "system/Workers.h"
#include <optional>

namespace cllint::tool {

enum class Format : uint8_t { Text, Json, Sarif, GitHub, GitLab, Html };

struct Options {
  std::vector<std::string> Paths;
  /// What came after `--`, if it was there.
  std::optional<std::vector<std::string>> CompilerFlags;
  std::string BuildPath;
  Choices Checks;
  std::string Explain;
  /// The function to trace.
  std::string Trace;
  Format As = Format::Text;
  std::string Output, Baseline, WriteBaseline, Diff, ExportFixes;
  std::vector<Category> FailOn;
  /// The baseline is to lose its stale entries.
  bool PruneBaseline = false;
  bool Fix = false;
  bool ReportUnusedNolint = false;
  bool ListChecks = false;
  bool DumpIR = false;
  bool RequireComplete = false;
  bool Verbose = false;
  bool Quiet = false;
  bool Statistics = false;
  bool CacheStatistics = false;
  bool Serves = false;
  WorkLimits Limits;
  /// Empty for the user's own.
  std::string CacheFolder;
  bool NoCache = false;
  unsigned CacheMiB = 0;
  struct Part {
    /// From 1.
    unsigned Index = 0, Count = 0;
  };
  std::optional<Part> Shard;

  /// True if the compiler flags have `-x`.
  bool setsLanguage() const;
};

/// Prints the help or the version, and exits, if either is asked for.
llvm::Expected<Options> parseOptions(llvm::ArrayRef<const char *> Words);

} // namespace cllint::tool
