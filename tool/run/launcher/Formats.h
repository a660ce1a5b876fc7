#pragma once

#include "launcher/Run.h"

namespace run::launcher {

/// With no control characters, which a terminal would obey.
std::string printable(std::string_view Text);

std::string textOf(const Finding &Found);
/// The counts of repeated findings, the verdicts on static ones, and what was not checked.
std::string summaryOf(const Run &Ended, const Options &Given);

/// Status is the program's, as waitpid gives it.
std::string jsonOf(const Run &Ended, const Options &Given, int Status);
std::string sarifOf(const Run &Ended, int Status);

} // namespace run::launcher
