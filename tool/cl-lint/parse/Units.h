// Gets each file's module: from the cache, or from a worker.
#pragma once

#include "cache/Cache.h"
#include "parse/Compile.h"
#include "report/Finding.h"

namespace cllint::tool {

/// What the driver has to know of a module without unpacking it.
struct Unit {
  /// As `ir::WrittenCall`.
  struct Call {
    ir::WrittenCall::Reading Is = ir::WrittenCall::OpenCL;
    std::string Name;
    Position Where, Typed;
  };
  Problems Met;
  FilesRead Read;
  /// As in `Parsed`.
  Macros Outside;
  std::vector<Call> Calls;
  /// By file, the functions that were lowered.
  std::map<std::string, std::vector<LineRange>> Functions;
  /// Some call is in the project's own code, and some creates a kernel.
  bool HasCall = false, MakesKernels = false;
  Blob Module;
  /// How this run came by it, which is not stored.
  enum Origin : uint8_t { ParsedAlone, ParsedAfterSharedHeaders, Cached } From = ParsedAlone;
};

void fields(auto &Each, Unit::Call &C) { Each(C.Is, C.Name, C.Where, C.Typed); }
void fields(auto &Each, Unit &U) {
  Each(U.Met, U.Read, U.Outside, U.Calls, U.Functions, U.HasCall, U.MakesKernels, U.Module);
}

struct Units {
  /// By index in the project.
  std::map<size_t, Unit> Done;
  /// Why a worker gave no result.
  std::map<size_t, std::string> Failures;
  /// The parses that could not be stored.
  size_t Unstored = 0;

  size_t count(Unit::Origin From) const;
};

void parseFiles(llvm::ArrayRef<size_t> Files, const Configuration &Under, const Project &P,
                const Options &Given, Cache &Stored, Units &Into);

} // namespace cllint::tool
