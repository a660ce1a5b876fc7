// Runs tasks in processes of their own, so that a crash or a runaway takes nothing else with it.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace cllint::tool {

struct WorkLimits {
  unsigned Processes = 1;
  unsigned Seconds = 0;
  unsigned MemoryMiB = 0;
};

/// Calls `Task` in a child for each index, and `Done` here with the bytes that it returned or the
/// reason why it did not. The calling process must have one thread.
void runTasks(size_t Count, const WorkLimits &Limits, llvm::function_ref<std::string(size_t)> Task,
              llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done);

/// Inside a task: runs the rest of it in a copy of the process, with a time limit of its own. Gives
/// true there, and false here. Copies run side by side where other tasks leave cores idle, and
/// their bytes are joined in any order.
bool branchTask(const WorkLimits &Limits);
/// Ends a task, or a copy of it, with no more bytes, once its own copies have ended.
[[noreturn]] void endTask();

} // namespace cllint::tool
