#include "input/Installed.h"

#include "input/CompilerFlags.h"
#include "input/Scan.h"
#include "system/Disk.h"
#include "system/Programs.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

namespace cllint::tool {
namespace {

using llvm::StringRef;

/// The headers of a library that are read in search of OpenCL.
constexpr size_t MostProbed = 12;

/// Empty if pkg-config is not installed, or fails.
std::string askPkgConfig(std::vector<StringRef> Arguments) {
  Arguments.insert(Arguments.begin(), "pkg-config");
  return llvm::expectedToOptional(runProgram(Arguments)).value_or("");
}

std::vector<std::string> foldersOf(StringRef Package) {
  return includePaths(splitCommand(askPkgConfig({"--cflags-only-I", "--", Package}), false));
}

/// "glib" for glib-2.0, libglib and glib-object.h; "gtk" for gtk/gtk.h.
std::string stemOf(StringRef Name) {
  const std::string Lower = Name.lower();
  StringRef Stem = Lower;
  Stem.consume_front("lib");
  return Stem.take_while(llvm::isAlpha).str();
}

} // namespace

InstalledHeaders::InstalledHeaders(std::vector<std::string> Folders) : Usual(std::move(Folders)) {
  const llvm::Triple Host(llvm::sys::getProcessTriple());
  Usual.insert(Usual.end(),
               {CL_LINT_RESOURCE_DIR "/include", "/usr/local/include",
                ("/usr/include/" + Host.getArchName() + "-linux-gnu").str(), "/usr/include"});
}

std::string InstalledHeaders::find(StringRef Name) {
  const auto [Known, IsNew] = Paths.try_emplace(Name);
  if (!IsNew)
    return Known->second;
  for (const std::string &Folder : Usual)
    if (llvm::sys::fs::is_regular_file(Folder + "/" + Name))
      return Known->second = Folder + "/" + Name.str();
  return Known->second = Name.contains('.') ? findPackaged(Name) : "";
}

/// Only the packages whose names resemble the header's are asked, since each costs a process.
std::string InstalledHeaders::findPackaged(StringRef Name) {
  if (!Packages) {
    Packages.emplace();
    const std::string Listed = askPkgConfig({"--list-all"});
    for (const StringRef Line : llvm::split(Listed, '\n'))
      Packages->emplace_back(Line.split(' ').first, std::vector<std::string>());
    llvm::sort(*Packages, std::greater());
  }
  const std::string Wanted = stemOf(Name);
  for (auto &[Package, Folders] : *Packages) {
    const std::string Own = stemOf(Package);
    if (Own.size() < 2 || Wanted.size() < 2 ||
        (!Own.starts_with(Wanted) && !Wanted.starts_with(Own)))
      continue;
    if (Folders.empty())
      Folders = foldersOf(Package);
    for (const std::string &Folder : Folders)
      if (llvm::sys::fs::is_regular_file(Folder + "/" + Name)) {
        Needed.insert(Folders.begin(), Folders.end());
        return Folder + "/" + Name.str();
      }
  }
  return "";
}

std::vector<std::string> InstalledHeaders::packageFolders() const {
  return {Needed.begin(), Needed.end()};
}

bool InstalledHeaders::wrapsOpenCL(StringRef Name) {
  if (const auto Known = Wrappers.find(Name); Known != Wrappers.end())
    return Known->second;
  // The library's other headers lie below a folder of this one's name, or else beside it.
  const StringRef Stem = Name.rsplit('.').first;
  const StringRef Within = llvm::sys::fs::is_directory(StringRef(find(Name)).rsplit('.').first)
                               ? Stem
                               : llvm::sys::path::parent_path(Name);
  std::vector<std::string> Waiting{Name.str()};
  std::set<std::string> Seen;
  while (!Waiting.empty() && Seen.size() < MostProbed) {
    const std::string Next = std::move(Waiting.back());
    Waiting.pop_back();
    const auto Text = llvm::expectedToOptional(readText(find(Next)));
    if (!Seen.insert(Next).second || !Text)
      continue;
    const Scan Header = scanText((*Text)->getBuffer());
    if (Header.MentionsOpenCL)
      return Wrappers[Name] = true;
    for (const Scan::Include &Each : Header.Includes)
      if (!Within.empty() && StringRef(Each.Name).starts_with(Within))
        Waiting.push_back(Each.Name);
  }
  return Wrappers[Name] = false;
}

} // namespace cllint::tool
