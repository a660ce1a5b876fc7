// From an address in a module to functions, files and lines, with elfutils.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

struct Dwfl_Module;

namespace run::launcher {

struct Frame {
  std::string Module;
  uint64_t Address = 0;
  /// Empty, or 0, where the module does not say.
  std::string Function, File;
  int Line = 0, Column = 0;

  /// False in the system's libraries and headers, and in the C++ bindings.
  bool isUsers() const;
  /// "file:line:column", or else "module+address".
  std::string place() const;
};

/// A path as messages show it: from the current folder, if it lies below that.
std::string shownPath(const std::string &Path);

class Symbols {
public:
  /// The innermost first, where functions were inlined.
  const std::vector<Frame> &framesAt(const std::string &Module, uint64_t Address);

private:
  Dwfl_Module *open(const std::string &Path);

  std::map<std::string, Dwfl_Module *> Modules;
  std::map<std::pair<std::string, uint64_t>, std::vector<Frame>> Known;
};

} // namespace run::launcher
