// What a run has to say, and the formats that it can say it in.
#pragma once

#include "lint/Identity.h"
#include "lint/Lint.h"
#include "output/Sources.h"
#include "llvm/Support/JSON.h"

namespace cllint::tool {

struct Reported {
  Finding What;
  Identity Is;
  /// The findings that it counts as in a baseline: for unchecked code, one for each call.
  size_t Count = 1;
  /// What it would be at each place of its route.
  std::vector<Identity> Along = {};
  std::string Fingerprint = {};
  /// Its category is one of --fail-on.
  bool Fails = true;
};

struct Report {
  /// The folder that paths are relative to, in every format but text.
  std::string Root;
  std::vector<Reported> Findings;
  Summary Seen;
  Extent Reach;

  /// A file outside the root keeps its whole path.
  std::string relative(llvm::StringRef File) const {
    File.consume_front(llvm::StringRef(Root).rtrim('/').str() + "/");
    return File.str();
  }
  std::string absolute(llvm::StringRef File) const {
    return File.starts_with("/") ? File.str() : Root + "/" + File.str();
  }
};

/// The counts of calls and of commands, as members of an object.
void writeCounts(const Summary &Seen, llvm::json::OStream &J);
void printJson(const Report &All, llvm::raw_ostream &Out);
void printSarif(const Report &All, llvm::ArrayRef<opencl::EnabledCheck> Checks, Sources &Text,
                llvm::raw_ostream &Out);
void printGitHub(const Report &All, Sources &Text, llvm::raw_ostream &Out);
void printGitLab(const Report &All, llvm::raw_ostream &Out);
void printHtml(const Report &All, Sources &Text, llvm::raw_ostream &Out);

} // namespace cllint::tool
