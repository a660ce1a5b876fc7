// Runs Clang on one file, and gets as much from it as can be understood.
#pragma once

#include "cache/Inputs.h"
#include "engine/Finding.h"
#include "input/Jobs.h"
#include "ir/Fields.h"

namespace cllint::tool {

struct Problems {
  /// The first header that was not found.
  std::string MissingHeader;
  /// The compiler's first error, and its place if it has one.
  std::string FirstError;
  Position ErrorAt;
  /// A call does not fit what the configuration says of its wrapper.
  std::string Misfit;
  /// Clang never got to the end of the file, or never started.
  bool Failed = false;
};

void fields(auto &Each, Problems &P) {
  Each(P.MissingHeader, P.FirstError, P.ErrorAt, P.Misfit, P.Failed);
}

struct Parsed {
  /// Which of the jobs it is for.
  size_t Member = 0;
  ir::Module Module;
  Problems Met;
  std::vector<Input> Inputs;
};

/// Runs in a worker. For several jobs, which have the same flags, it parses the headers once and
/// then returns in a branch of the worker for each job that they suit.
Parsed parse(llvm::ArrayRef<Job> Jobs, llvm::ArrayRef<std::string> Headers, const Project &In,
             const WorkLimits &Limits);

} // namespace cllint::tool
