// Runs the program with the layer in it.
#pragma once

#include "launcher/Options.h"

#include <functional>
#include <string_view>

namespace run::launcher {

/// Hands each message of the program and its children to Receive, and passes on the signals that
/// this process is sent. Gives the status as waitpid does.
int runProgram(const Options &Given, const std::function<void(std::string_view)> &Receive);

/// Ends this process as the program has ended, with its status or by its signal.
[[noreturn]] void endLike(int Status);

} // namespace run::launcher
