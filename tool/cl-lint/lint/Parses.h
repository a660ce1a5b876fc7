// Parses the files that matter: under the usual macros, and then under each other configuration
// that has code which those do not show.
#pragma once

#include "coverage/Ledger.h"
#include "macros/Variations.h"
#include <deque>

namespace cllint::tool {

/// A configuration other than the usual one.
struct Alternative {
  Variation Plan;
  Units Parsed = {};
};

class Parses {
public:
  Parses(const Project &P, const Options &Given, Cache &Stored);

  void parseUsual();
  void parseAlternatives();

  /// The units that make up the program under that configuration, or under the usual one.
  std::vector<const Unit *> program(const Alternative *Under = nullptr) const;
  Premises premises(size_t File, const Configuration &Under) const;

  const JobPlanner Jobs;
  const std::vector<size_t> Relevant;
  Configuration Usual;
  Units All;
  std::deque<Alternative> Others;
  Ledger Calls;
  /// By path, why a file could not be analysed.
  std::map<std::string, std::string> Failures;
  /// By main file.
  std::map<std::string, size_t> Errors;

private:
  void parse(const std::vector<size_t> &Files);
  void avoidErrorDirectives(const std::vector<size_t> &Files);
  bool record(size_t Index, const Unit &Parsed);
  std::vector<size_t> uncoveredHeaders() const;
  std::vector<HiddenBranch> hiddenBranches() const;
  bool addsToEarlierEntries(size_t File, size_t Entry) const;
  bool breaksBuild(const Variation &Plan, size_t File, const Problems &Met) const;
  void add(Variation Plan);

  const Project &P;
  const Options &Given;
  Cache &Stored;
};

/// Why a parse was not clean, and what would mend it.
std::string firstProblem(const Problems &Met);

} // namespace cllint::tool
