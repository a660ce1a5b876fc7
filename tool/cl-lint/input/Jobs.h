// How to parse each file: with the user's flags, the build's, or flags inferred from the tree.
#pragma once

#include "input/Macros.h"
#include "input/Project.h"

namespace cllint::tool {

/// One way to compile the project.
struct Configuration {
  /// For the files whose flags are inferred.
  Macros Set;
  /// For all files.
  Macros Varied = {};
  /// Which of a file's entries in the database to take.
  size_t Entry = 0;
};

struct Job {
  std::string File;
  std::string Directory;
  std::vector<std::string> Flags;
  /// No include path is known, so the project's own headers come before the system's.
  bool IsInferred = false;
  /// The macros of another platform, which only the project's own files see.
  Macros Switched = {};
  /// The configuration's flags, which come last.
  std::vector<std::string> ExtraArgs = {};
  auto operator<=>(const Job &) const = default;
};

void fields(auto &Each, Job &J) {
  Each(J.File, J.Directory, J.Flags, J.IsInferred, J.Switched, J.ExtraArgs);
}

class JobPlanner {
public:
  JobPlanner(const Project &P, const Options &Given);

  Job plan(size_t File, const Configuration &Under) const;
  bool isInferred(size_t File) const;
  /// Those that the user has set or unset for the file, after -- or under ExtraArgs.
  Macros usersMacros(size_t File) const;
  /// How many entries the database has for the file.
  size_t entries(size_t File) const;

private:
  Job askedJob(size_t File) const;
  Job builtJob(size_t File, const Configuration &Under) const;
  FileKind language(size_t File) const;

  const Project &P;
  const Options &Given;
  const bool CatchesBindingErrors;
};

} // namespace cllint::tool
