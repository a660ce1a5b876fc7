// What a run has to say, and the formats that it can say it in.
#pragma once

#include "gate/Identity.h"
#include "output/Sources.h"
#include "output/Summary.h"

namespace cllint::tool {

struct Reported {
  Finding What;
  Identity Is;
  std::string Fingerprint;
  /// Its category is one of --fail-on.
  bool Fails = true;
};

struct Report {
  /// The folder that paths are relative to, in every format but text.
  std::string Root;
  std::vector<Reported> Findings;
  Summary Seen;

  /// A file outside the root keeps its whole path.
  std::string relative(llvm::StringRef File) const {
    File.consume_front(llvm::StringRef(Root).rtrim('/').str() + "/");
    return File.str();
  }
};

void printJson(const Report &All, llvm::raw_ostream &Out);
void printSarif(const Report &All, llvm::ArrayRef<engine::EnabledCheck> Checks, Sources &Text,
                llvm::raw_ostream &Out);
void printGitHub(const Report &All, Sources &Text, llvm::raw_ostream &Out);
void printGitLab(const Report &All, llvm::raw_ostream &Out);

} // namespace cllint::tool
