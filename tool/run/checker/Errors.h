// What the error code of a failed call says.
#pragma once

#include "protocol/Checks.h"

#include <CL/cl.h>
#include <string>

namespace run::checker {

std::string errorName(cl_int Status);

/// The check whose fault gives that error.
Check checkFor(std::string_view Function, cl_int Status);

/// True if the error is how the driver says that it lacks something.
bool isAnswer(std::string_view Function, cl_int Status);

} // namespace run::checker
