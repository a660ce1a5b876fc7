// The text of the files that findings point into.
#pragma once

#include "report/Finding.h"
#include "system/Lines.h"
#include <memory>

namespace cllint::tool {

class Sources {
public:
  Sources();
  ~Sources();

  /// Without its line end; empty if the file cannot be read, or ends before it.
  llvm::StringRef line(const Position &At);
  /// The column in characters, where a position has it in bytes.
  uint32_t character(const Position &At);
  /// The call or expression that starts there, with no comments and only the spaces that it needs.
  std::string expression(const Position &At);
  /// How many bytes of its line the name, the access or the call that starts there takes.
  size_t extent(const Position &At);
  /// Those lines in the same form; empty if the file cannot be read.
  llvm::StringRef code(const std::string &File, LineRange Lines);
  /// False if the file at most declares, calls or mentions a function of that unqualified name.
  bool mayDefine(const std::string &File, llvm::StringRef Name);
  /// True if a NOLINT comment covers the finding at any place of its route, by clang-tidy's rules.
  bool isSuppressed(const Finding &F);
  /// The files in which `isSuppressed` met a NOLINTBEGIN or NOLINTEND without its partner.
  std::vector<std::pair<std::string, std::string>> unmatchedBlocks() const;

private:
  struct Files;
  std::unique_ptr<Files> Open;
};

} // namespace cllint::tool
