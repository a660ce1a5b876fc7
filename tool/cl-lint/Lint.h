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

} // namespace cllint::tool
