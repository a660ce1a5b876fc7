// The results of single roots, kept in the cache with what they rest on. One entry holds those of
// one file's roots, as the latest run left them.
#pragma once

#include "cache/Cache.h"
#include "interpreter/Analysis.h"
#include "program/Fingerprints.h"

namespace cllint::tool {

struct RootResult {
  interpreter::Result Found;
  /// A hash of what the catalog of kernels has answered.
  uint64_t Answers = 0;
};

void fields(auto &Each, RootResult &R) { Each(R.Found, R.Answers); }

class Memos {
public:
  /// `Setting` tells this analysis from those with other checks, or under other macros.
  Memos(const interpreter::Analysis &Of, Cache &Stored, llvm::StringRef Root, std::string Setting);

  /// The earlier result, at today's lines, if the host code that it rests on is unchanged. It holds
  /// if the catalog's answers are too.
  std::optional<RootResult> recall(const interpreter::Task &Root);
  /// Before the wave is absorbed.
  void keep(const interpreter::Task &Root, RootResult Result);
  void store() const;

private:
  struct Shelf {
    /// By the premises of their tasks.
    std::map<uint64_t, Blob> Earlier, Current;
    bool HasNews = false;
  };

  Shelf &shelfOf(llvm::StringRef File);
  uint64_t fingerprint(llvm::ArrayRef<uint32_t> Functions, llvm::ArrayRef<uint32_t> Globals);

  const interpreter::Analysis &Of;
  const ir::Module &Code;
  Cache &Stored;
  const std::string Setting;
  program::Fingerprints Prints;
  /// By a part of its hash, each text that may be OpenCL C.
  std::map<uint32_t, ir::TextId> Literals;
  std::map<std::string, Shelf> Shelves;
};

} // namespace cllint::tool
