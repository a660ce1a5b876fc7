// One file of the input, as its text shows it.
#pragma once

#include "input/Scan.h"
#include "system/Tree.h"

namespace cllint::tool {

struct SourceFile {
  enum Role : uint8_t {
    /// Excluded, or outside the PATHs. It is read only for what the other files use of it.
    Context,
    /// Found under a PATH.
    Found,
    /// Named on the command line, so parsed whatever it holds.
    Named,
  };
  /// The real path.
  std::string Path;
  FileKind Kind = FileKind::Other;
  Role Is = Found;
  /// Another file includes it.
  bool IsIncluded = false;
  /// Why it cannot be analysed, if that is clear already.
  std::string Refusal = {};
  Scan Text = {};
  /// Of its contents.
  uint64_t Hash = 0;
  /// It includes an installed library that calls OpenCL.
  bool UsesWrappers = false;

  bool isHeader() const { return Kind == FileKind::Header || Kind == FileKind::Fragment; }
  bool mentionsOpenCL() const {
    return Text.MentionsOpenCL || (Text.MentionsKernel && !isHeader());
  }
};

} // namespace cllint::tool
