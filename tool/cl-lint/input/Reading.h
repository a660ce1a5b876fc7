// Scans a project's files, and all that they include, wherever that lies.
#pragma once

#include "input/Project.h"

namespace cllint::tool {

/// Sets the project's files to those that are listed, by path, and those that they include.
void readFiles(Project &P, std::map<std::string, SourceFile> Listed);

} // namespace cllint::tool
