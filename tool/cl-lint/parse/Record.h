// What the compiler read of each file, and what it complained of.
#pragma once

#include "input/Macros.h"
#include "input/Project.h"
#include "report/Finding.h"
#include "system/Lines.h"
#include <functional>
#include <map>

namespace clang {
class Preprocessor;
class SourceLocation;
class SourceManager;
} // namespace clang

namespace cllint::tool {

struct Complaint {
  Position Where;
  /// The compiler's message, or the name of a header that was not found.
  std::string Text;
  /// Of an error: it is about a name that nothing declares.
  bool IsUnknownName = false;
};

struct FileRead {
  /// As `portableHash`; 0 if the file changed between two readings.
  uint64_t Hash = 0;
  /// What was under an #if that is off, each time that the file was read. Sorted.
  std::vector<LineRange> Skipped;

  /// Leaves what holds for both readings.
  void merge(const FileRead &Other);
};

/// By real path. System headers are left out.
using FilesRead = std::map<std::string, FileRead>;
void merge(FilesRead &Into, const FilesRead &More);

void fields(auto &Each, Complaint &C) { Each(C.Where, C.Text, C.IsUnknownName); }
void fields(auto &Each, FileRead &F) { Each(F.Hash, F.Skipped); }

/// The result gives what the preprocessor has read so far.
std::function<FilesRead()> recordFiles(clang::Preprocessor &PP, llvm::StringRef Root);

/// After the parse of one of the project's files: as `Parsed::Outside`.
Macros outsideMacros(clang::Preprocessor &PP, const Project &P, llvm::StringRef File);

/// In the file that a macro is used in, and whatever `#line` says.
Position positionOf(clang::SourceLocation At, const clang::SourceManager &Sources);

} // namespace cllint::tool
