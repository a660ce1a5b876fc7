#include "input/Relocation.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>

namespace cllint::tool {

bool isWindowsPath(llvm::StringRef Path) {
  return !Path.starts_with("/") &&
         llvm::sys::path::is_absolute(Path, llvm::sys::path::Style::windows);
}

std::optional<Relocation> Relocation::find(llvm::ArrayRef<std::string> Files,
                                           llvm::ArrayRef<std::string> Roots) {
  std::map<std::pair<std::string, std::string>, size_t> Votes;
  for (const std::string &Root : Roots)
    for (const llvm::StringRef File : Files)
      for (size_t At = File.find('/', 1); At != llvm::StringRef::npos; At = File.find('/', At + 1))
        if (llvm::sys::fs::is_regular_file(Root + File.substr(At))) {
          ++Votes[{File.take_front(At).str(), Root}];
          break;
        }
  const auto Best = llvm::max_element(Votes, llvm::less_second());
  if (Best == Votes.end())
    return std::nullopt;
  return Relocation{Best->first.first, Best->first.second};
}

std::string Relocation::apply(llvm::StringRef Word) const {
  const bool OnWindows = isWindowsPath(From + "/");
  const std::string Slashed =
      OnWindows ? llvm::sys::path::convert_to_slash(Word, llvm::sys::path::Style::windows) + "/"
                : Word.str() + "/";
  const llvm::StringRef Text = Slashed;
  const size_t At = OnWindows ? Text.find_insensitive(From + "/") : Text.find(From + "/");
  // Only an option, such as -I or /FI, may come before the path.
  if (At == llvm::StringRef::npos || Text.take_front(At).substr(OnWindows).contains('/'))
    return Word.str();
  return (Text.take_front(At) + To + Text.substr(At + From.size()).drop_back()).str();
}

} // namespace cllint::tool
