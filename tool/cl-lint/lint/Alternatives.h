// Analyses what each further configuration changes, and says of a finding which macros it needs.
#pragma once

#include "lint/Parses.h"
#include "lint/Waves.h"

namespace cllint::tool {

/// Adds to the result for the usual configuration what only the other one shows.
void analyseAlternative(const Alternative &Other, const Parses &Parsed, const Analyser &Analyse,
                        const Project &P, const Cache &Stored, Analysed &Into);

/// For the findings in code that only the inferred macros have turned on.
void noteDefaultMacros(std::vector<Finding> &Findings, const Parses &Parsed, const Project &P);

} // namespace cllint::tool
