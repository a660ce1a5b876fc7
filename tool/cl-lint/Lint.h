// One run: parse, link, analyse.
#pragma once

#include "input/Project.h"
#include "output/Summary.h"

namespace cllint::tool {

struct Outcome {
  std::vector<Finding> Findings;
  Summary Seen;
};

Outcome lint(const Project &P, const Options &Given, llvm::ArrayRef<engine::EnabledCheck> Checks);

/// Parses one part of the files into the cache, and says what it did.
llvm::Error fillShard(const Project &P, const Options &Given, llvm::raw_ostream &Log);

} // namespace cllint::tool
