#include "common/Configs.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace cllint::tool {
namespace {

using llvm::StringRef;
using llvm::sys::path::parent_path;

constexpr StringRef Names[] = {".cl-lint.yaml", ".cl-lint.yml"};

} // namespace

bool isConfigName(StringRef Name) { return llvm::is_contained(Names, Name); }

llvm::Error Configs::search(StringRef Folder) {
  if (!Searched.insert(Folder).second)
    return llvm::Error::success();
  for (const StringRef Name : Names) {
    const std::string Path = (Folder.rtrim('/') + "/" + Name).str();
    if (!llvm::sys::fs::exists(Path))
      continue;
    if (const auto [Entry, IsNew] = ByFolder.try_emplace(Folder.str()); !IsNew)
      Shadowed.push_back(Path);
    else if (llvm::Error Broken = Config::read(Path).moveInto(Entry->second))
      return Broken;
  }
  return llvm::Error::success();
}

llvm::Error Configs::addFolder(StringRef Folder) {
  StringRef Home = Folder;
  for (; !Home.empty(); Home = parent_path(Home)) {
    if (llvm::Error Broken = search(Home))
      return Broken;
    if (ByFolder.contains(Home))
      break;
  }
  const auto Entry = ByFolder.try_emplace((Home.empty() ? Folder : Home).str()).first;
  if (First.empty())
    First = Entry->first;
  return llvm::Error::success();
}

llvm::Error Configs::addFile(StringRef File) {
  const StringRef Folder = parent_path(File);
  if (Folder.empty() || Searched.contains(Folder))
    return llvm::Error::success();
  if (llvm::Error Broken = addFile(Folder))
    return Broken;
  return excludes(Folder) ? llvm::Error::success() : search(Folder);
}

const Config &Configs::of(StringRef File) const {
  for (; !File.empty(); File = parent_path(File))
    if (const auto Found = ByFolder.find(File); Found != ByFolder.end())
      return Found->second;
  return ByFolder.at(First);
}

bool Configs::excludes(StringRef File) const {
  for (StringRef Folder = parent_path(File); !Folder.empty(); Folder = parent_path(Folder))
    if (const auto Found = ByFolder.find(Folder);
        Found != ByFolder.end() && Found->second.excludes(File))
      return true;
  return false;
}

} // namespace cllint::tool
