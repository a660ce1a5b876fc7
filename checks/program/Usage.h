// Facts about the whole program that decide where a finding belongs, and whether a fix is safe.
#pragma once

#include "program/CallGraph.h"
#include "llvm/ADT/ArrayRef.h"
#include <map>
#include <optional>

namespace cllint::program {

class Usage {
public:
  Usage(const ir::Module &Program, const CallGraph &Graph);

  /// True if just one place calls the function, or any instance of its template, by name.
  bool hasOneCaller(const ir::Function &F) const;
  /// True if it is registered as a callback that must not block, or is called from one.
  bool runsInCallback(const ir::Function &F) const { return InCallback[&F - First]; }
  /// True if only such callbacks lead to it.
  bool runsOnlyInCallbacks(const ir::Function &F) const { return !Elsewhere[&F - First]; }
  /// True if some function calls it by name.
  bool isCalled(const ir::Function &F) const { return OnlyCalls.contains(F.Where); }

  /// The API functions that are called at a place: a macro or a binding may call several.
  llvm::ArrayRef<const api::Function *> apiAt(ir::Location Where) const;

  /// The kinds of object that some function gets from a query, and also releases.
  EnumSet<api::ObjectKind> ReleasedThroughQueries;
  /// Somewhere, the host completes a user event, which commands may be waiting for.
  bool SignalsUserEvents = false;
  /// Some memory object may be created with flags that forbid the host to write it.
  bool ForbidsHostWrites = false;
  /// Some text names the extension with which an acquire waits for OpenGL.
  bool NamesOpenGLEvents = false;

private:
  const ir::Function *First;
  /// By the place of a function's definition, that of its one call; nothing if it has several.
  std::map<ir::Location, std::optional<ir::Location>> OnlyCalls;
  std::map<ir::Location, llvm::SmallVector<const api::Function *, 1>> ApiCalls;
  std::vector<bool> InCallback, Elsewhere;
};

} // namespace cllint::program
