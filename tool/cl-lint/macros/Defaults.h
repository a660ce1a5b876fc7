// The macros that any build of the project's OpenCL code would have, for the files of which no
// build is known. All get the same, or the layout of their structs could differ.
#pragma once

#include "input/Jobs.h"
#include "macros/Search.h"

namespace cllint::tool {

/// `Outside` has the macros that a parse of the file has found in the compiler and the installed
/// headers. Before any parse, the usual ones are assumed.
Premises premisesOf(const Project &P, const JobPlanner &Jobs, size_t File,
                    const Configuration &Under, const Macros &Outside = {});

/// They bring in the templates of generated headers, the standard and the OpenCL headers, and the
/// code under the project's switch for OpenCL.
Macros defaultMacros(const Project &P, const JobPlanner &Jobs, llvm::ArrayRef<size_t> Files);

/// The changes under which a file no longer reaches the #errors at these places.
Macros macrosAvoiding(llvm::ArrayRef<Position> Errors, const Project &P, Premises Given);

} // namespace cllint::tool
