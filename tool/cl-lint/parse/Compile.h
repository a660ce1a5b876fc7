// Runs Clang on one file, and gets as much from it as can be understood.
#pragma once

#include "cache/Inputs.h"
#include "input/Jobs.h"
#include "ir/Archived.h"
#include "parse/Record.h"
#include "report/Finding.h"

namespace cllint::tool {

struct Problems {
  /// The headers that were not found, each at its first #include.
  std::vector<Complaint> Missing;
  /// The first of each line, in the compiler's order; a fatal one comes first of all.
  std::vector<Complaint> Errors;
  /// The #errors that were reached.
  std::vector<Position> Stops;
  /// A call does not fit what the configuration says of its wrapper.
  std::string Misfit;
  /// Clang never got to the end of the file, or never started.
  bool Failed = false;

  bool isClean() const { return Missing.empty() && Errors.empty(); }
};

void fields(auto &Each, Problems &P) { Each(P.Missing, P.Errors, P.Stops, P.Misfit, P.Failed); }

struct Parsed {
  ir::Module Module;
  Problems Met;
  FilesRead Read;
  /// The macros of the compiler and the installed headers that the project's conditions name.
  Macros Outside;
  std::vector<Input> Inputs;
};

/// True if the user's own code has an `Api` instruction for a call that is written there.
bool callsApi(const ir::Module &M);

/// Runs in a worker, which has to end soon after, since the AST is never freed.
Parsed parse(const Job &ToDo, const Project &In);

class Attempt;
/// The result of an attempt that has run, or of a later one with the flags that it shows to be
/// missing.
Parsed conclude(Attempt &First);

} // namespace cllint::tool
