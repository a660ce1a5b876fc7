// How to parse each file: with the user's flags, the build's, or flags inferred from the tree.
#pragma once

#include "input/Project.h"
#include <map>

namespace cllint::tool {

struct Job {
  std::string File;
  std::string Directory;
  std::vector<std::string> Flags;
  /// No include path is known, so the project's own headers come before the system's.
  bool IsInferred = false;
  /// For flags that leave the file's OpenCL code out: the macros that would bring it in.
  std::vector<std::string> Guards = {};
  /// The configuration's flags, which come last.
  std::vector<std::string> ExtraArgs = {};
  auto operator<=>(const Job &) const = default;
};

void fields(auto &Each, Job &J) {
  Each(J.File, J.Directory, J.Flags, J.IsInferred, J.Guards, J.ExtraArgs);
}

class JobPlanner {
public:
  JobPlanner(const Project &P, const Options &Given);
  Job plan(size_t File) const;

private:
  std::vector<std::string> guardsOf(const SourceFile &File) const;
  FileKind language(size_t File) const;

  const Project &P;
  const Options &Given;
  /// All files get the same, or the layout of their structs could differ.
  std::vector<std::string> ProjectGuards;
};

} // namespace cllint::tool
