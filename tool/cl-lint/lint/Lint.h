// One run: parse, link, analyse.
#pragma once

#include "coverage/Unchecked.h"
#include "input/Project.h"
#include "lint/Summary.h"
#include "opencl/EnabledCheck.h"

namespace cllint::tool {

/// What a run has made of the files, beyond what it reports.
struct Extent {
  FilesRead Read;
  /// The kernels' sources and headers.
  std::vector<std::string> Kernels;
  /// By file, as `Account::Doubtful`.
  std::map<std::string, std::vector<LineRange>> Doubtful;
  /// By main file.
  std::map<std::string, size_t> Errors;
};

struct Outcome {
  std::vector<Finding> Findings;
  std::vector<Gap> Gaps;
  Summary Seen;
  Extent Reach;
};

Outcome lint(const Project &P, const Options &Given, llvm::ArrayRef<opencl::EnabledCheck> Checks);

/// Prints the linked program, and tells which files are not in it.
Summary dumpProgram(const Project &P, const Options &Given, llvm::raw_ostream &Out);

/// Parses one part of the files into the cache, and says what it did.
llvm::Error fillShard(const Project &P, const Options &Given, llvm::raw_ostream &Log);

} // namespace cllint::tool
