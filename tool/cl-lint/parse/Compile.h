// Runs Clang on one file, and gets as much from it as can be understood.
#pragma once

#include "cache/Inputs.h"
#include "input/Jobs.h"
#include "ir/Archived.h"
#include "parse/Precompiled.h"
#include "report/Finding.h"

namespace cllint::tool {

struct Problems {
  /// The headers that were not found, each at its first #include.
  std::vector<Complaint> Missing;
  /// The first of each line, in the compiler's order; a fatal one comes first of all.
  std::vector<Complaint> Errors;
  /// A call does not fit what the configuration says of its wrapper.
  std::string Misfit;
  /// Clang never got to the end of the file, or never started.
  bool Failed = false;

  bool isClean() const { return Missing.empty() && Errors.empty(); }
};

void fields(auto &Each, Problems &P) { Each(P.Missing, P.Errors, P.Misfit, P.Failed); }

struct Parsed {
  /// Which of the jobs it is for.
  size_t Member = 0;
  ir::Module Module;
  Problems Met;
  FilesRead Read;
  std::vector<Input> Inputs;
};

/// What comes before the files: headers to parse, headers that were parsed, or neither.
struct Prelude {
  llvm::ArrayRef<std::string> Headers = {};
  /// Is given them in a branch of its own, if they are C++ and have no error.
  std::function<void(const Precompiled &, std::vector<Input>)> Keep = nullptr;
  const Precompiled *Kept = nullptr;

  bool exists() const { return !Headers.empty() || Kept; }
};

/// True if the user's own code has an `Api` instruction for a call that is written there.
bool callsApi(const ir::Module &M);

/// Runs in a worker. The jobs have the same flags. After a prelude, it returns in a branch of the
/// worker for each job that the prelude suits.
Parsed parse(llvm::ArrayRef<Job> Jobs, const Prelude &Common, const Project &In,
             const WorkLimits &Limits);

} // namespace cllint::tool
