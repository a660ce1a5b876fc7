// A faster way to what `parse` gives: the headers that several files open with are parsed once, or
// loaded from an earlier run. A file that this does not suit gets no result, and is parsed plainly.
#pragma once

#include "parse/Compile.h"
#include "parse/Precompiled.h"

namespace cllint::tool {

/// What comes before the files: headers to parse, or headers that were parsed.
struct Prelude {
  Definitions Defined;
  llvm::ArrayRef<std::string> Headers = {};
  /// Is given them in a branch of its own, if they are C++ and have no error.
  std::function<void(const Precompiled &, std::vector<Input>)> Keep = nullptr;
  const Precompiled *Kept = nullptr;
};

/// Runs in a worker, and returns in a branch of it for each job that the prelude suits, with that
/// job's index. The jobs have the same flags.
std::pair<size_t, Parsed> parseAfter(const Prelude &Common, llvm::ArrayRef<Job> Jobs,
                                     const Project &In, const WorkLimits &Limits);

} // namespace cllint::tool
