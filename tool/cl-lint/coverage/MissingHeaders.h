// The headers that were not found, by what they cost.
#pragma once

#include "parse/Record.h"

namespace cllint::tool {

struct MissingHeader {
  std::string Name;
  /// In the files that were parsed without it: all OpenCL calls, and those that were not checked.
  size_t Calls = 0, Unchecked = 0;
};

class MissingHeaders {
public:
  /// For one file.
  void add(llvm::ArrayRef<Complaint> Missing, size_t Unchecked, size_t Checked);
  /// The costliest first. Those that no file with a call lacks are left out.
  std::vector<MissingHeader> ranked() const;

private:
  std::map<std::string, MissingHeader> ByName;
};

} // namespace cllint::tool
