// RUN: %expect unchecked-error %s
// std::ignore is the C++ spelling of a cast to void.

#include "Inputs/common.h"
#include <tuple>

void ignoredOnPurpose() { std::ignore = clFinish(Queue); }
