// What a program is taken to mean by the way that it treats a failed call.
#pragma once

#include "api/Api.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::assumptions {

/// True for the calls that a program still makes on its way out. One that makes any other call
/// after a failure is taken to be trying something else, and that path is not followed.
inline bool cleansUp(api::Action Does) {
  using enum api::Action;
  return llvm::is_contained(
      {Query, Retain, Release, Flush, Finish, Wait, Unmap, SvmUnmap, SvmFree, SignalEvent}, Does);
}

/// CL_PROFILING_INFO_NOT_AVAILABLE. A program that looks for it is taken to ask early on purpose.
inline constexpr int64_t NoTimestampYet = -7;

/// The errors that only a wrong call gives: the CL_INVALID_ ones, and `NoTimestampYet`. A program
/// that demands one is taken to be a test, whose call is wrong on purpose.
inline bool blamesCaller(int64_t Error) {
  return (Error <= -30 && Error > -1000) || Error == NoTimestampYet;
}

} // namespace cllint::assumptions
