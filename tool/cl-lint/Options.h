// The command line.
#pragma once

#include "Workers.h"
#include "engine/Analysis.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace cllint::tool {

enum class Format : uint8_t { Text, Json, Sarif, GitHub, GitLab };

struct Options {
  std::vector<std::string> Paths;
  /// What came after `--`, if it was there.
  std::optional<std::vector<std::string>> CompilerFlags;
  std::string BuildPath;
  std::string Checks;
  std::vector<std::string> CheckOptions;
  std::string Explain;
  Format As = Format::Text;
  std::string Output, Baseline, WriteBaseline, Diff, ExportFixes;
  std::vector<Category> FailOn;
  bool Fix = false;
  bool ReportUnusedNolint = false;
  bool ListChecks = false;
  bool DumpIR = false;
  bool RequireComplete = false;
  bool Verbose = false;
  bool Statistics = false;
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

/// An error whose text is the one line that the user sees.
llvm::Error failure(const llvm::Twine &Cause);

/// "did you mean 'x'?" if one of the names is close to what was given, or else nothing.
std::string suggestion(llvm::StringRef Given, llvm::ArrayRef<llvm::StringRef> Names);

} // namespace cllint::tool
