// A file's own bytes, and edits to them. UTF-16 is edited as UTF-8, and then encoded as it was.
#pragma once

#include "output/Report.h"

namespace cllint::tool {

class Document {
public:
  /// It takes no edit unless it is as the run has read it, and lies in the project.
  Document(const std::string &Path, const Report &Run);

  size_t offset(const Position &At) const;
  /// False if the edit does not fit, or touches one that is waiting.
  bool add(const Edit &Fix);
  /// Makes the edits that are waiting. Later ones are for the text that this leaves.
  void apply();
  /// With the edits that were applied.
  std::string bytes() const;

  bool isWide() const { return !Mark.empty(); }
  size_t edits() const { return Applied; }
  /// True if the disk no longer has what the run read.
  bool isOutdated() const;

private:
  std::string Path, Original, Text, Mark;
  Lines Table{""};
  bool WasAnalysed = false, IsInProject = false;
  /// By offset.
  std::map<size_t, Edit> Waiting;
  size_t Applied = 0;
};

class Documents : public std::map<std::string, Document> {
public:
  Document &of(const std::string &Path, const Report &Run) {
    return try_emplace(Path, Path, Run).first->second;
  }
};

} // namespace cllint::tool
