// Finds the files that open with the same headers, so that those can be parsed once for all of
// them. This is only a forecast from the text; parse/Sharing.h holds each file to it.
#pragma once

#include "input/Jobs.h"
#include "parse/Sharing.h"

namespace cllint::tool {

struct Family {
  /// Each as an #include would spell it, with its quotes or brackets. Empty for a file on its own.
  std::vector<std::string> Headers;
  /// By index in the project.
  std::vector<size_t> Members;
  /// In place of the headers, the key under which an earlier run has kept them.
  std::string Precompiled = {};
  /// What they all define before the headers.
  Definitions Defined = {};

  bool isAlone() const { return Headers.empty() && Precompiled.empty(); }
};

/// Puts each file into one family of at most `Largest`. Those with the most work come first.
std::vector<Family> findFamilies(const Project &P, const std::map<size_t, Job> &Jobs,
                                 size_t Largest);

} // namespace cllint::tool
