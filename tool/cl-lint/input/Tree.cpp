#include "input/Tree.h"

#include "input/Git.h"
#include "ir/Link.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <deque>

namespace cllint::tool {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// A home folder is no project; the index stops here, having seen the shallowest files.
constexpr size_t MostIndexed = 300'000;

bool isBuildFolder(llvm::StringRef Folder) {
  const auto Has = [&](llvm::StringRef Name) { return fs::exists(Folder + "/" + Name); };
  // A build inside the source folder leaves its marks among the sources.
  return path::filename(Folder) == "CMakeFiles" || path::filename(Folder) == "node_modules" ||
         Has("meson-info") ||
         ((Has("CMakeCache.txt") || Has("build.ninja")) && !Has("CMakeLists.txt"));
}

llvm::StringSet<> ignoredByGit(llvm::StringRef Folder) {
  llvm::StringSet<> Ignored;
  const std::string Listed =
      llvm::expectedToOptional(git(Folder, {"ls-files", "-z", "--others", "--ignored",
                                            "--exclude-standard", "--directory"}))
          .value_or("");
  for (const llvm::StringRef Entry : llvm::split(Listed, '\0'))
    Ignored.insert((Folder + "/" + Entry.rtrim('/')).str());
  return Ignored;
}

/// Visits the files below a folder, shallowest first, with the real path of each. `Each` and
/// `Enters` also get the path as it was found.
void walk(llvm::StringRef Folder, llvm::function_ref<bool(llvm::StringRef)> Enters,
          llvm::function_ref<bool(llvm::StringRef, llvm::StringRef)> Each, Listing &Problems) {
  llvm::StringSet<> Seen{Folder};
  for (std::deque<std::string> Waiting{Folder.str()}; !Waiting.empty(); Waiting.pop_front()) {
    std::error_code Error;
    for (fs::directory_iterator At(Waiting.front(), Error, false), End; !Error && At != End;
         At.increment(Error)) {
      llvm::SmallString<256> Real(At->path());
      fs::file_type Type = At->type();
      if (Type == fs::file_type::symlink_file || Type == fs::file_type::type_unknown)
        Type = fs::real_path(At->path(), Real) ? fs::file_type::file_not_found
                                               : fs::get_file_type(Real);
      if (path::filename(At->path()).starts_with("."))
        continue;
      if (Type == fs::file_type::regular_file && !Each(At->path(), Real))
        return;
      // A link to a folder above would take in the project's neighbours.
      if (Type == fs::file_type::directory_file && !Folder.starts_with((Real + "/").str()) &&
          Real != "/" && Enters(At->path()) && Seen.insert(Real).second)
        Waiting.push_back(Real.str().str());
    }
    if (Error)
      Problems.Unreadable.emplace_back(Waiting.front(), Error.message());
  }
}

} // namespace

FileKind kindOfFile(llvm::StringRef Path) {
  const llvm::StringRef Extension = path::extension(Path);
  const std::string Lower = Extension.lower();
  if (Extension == ".c")
    return FileKind::C;
  if (llvm::is_contained({".c", ".cc", ".cp", ".cpp", ".cxx", ".c++"}, Lower))
    return FileKind::Cxx;
  if (llvm::is_contained({".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tpp", ".tcc"},
                         Lower))
    return FileKind::Header;
  return FileKind::Other;
}

Listing listSources(llvm::StringRef Folder) {
  const llvm::StringSet<> Ignored = ignoredByGit(Folder);
  Listing Found;
  walk(
      Folder,
      [&](llvm::StringRef Inner) { return !Ignored.contains(Inner) && !isBuildFolder(Inner); },
      [&](llvm::StringRef File, llvm::StringRef Real) {
        if (kindOfFile(File) != FileKind::Other && !Ignored.contains(File))
          Found.Files.push_back(Real.str());
        return true;
      },
      Found);
  llvm::sort(Found.Files);
  return Found;
}

std::string projectRoot(llvm::StringRef Path, bool IsFolder) {
  const llvm::StringRef Own = IsFolder ? Path : path::parent_path(Path);
  for (llvm::StringRef Above = Own; !Above.empty(); Above = path::parent_path(Above))
    if (fs::exists(Above + "/.git"))
      return Above.str();
  llvm::SmallString<256> Here;
  const bool Below = !fs::real_path(".", Here) && Own.starts_with((Here + "/").str());
  return Below && !IsFolder ? Here.str().str() : Own.str();
}

void HeaderIndex::prepare() const {
  if (Files)
    return;
  Files.emplace();
  size_t Count = 0;
  Listing Ignored;
  for (const std::string &Root : Roots)
    walk(
        Root, [](llvm::StringRef Inner) { return path::filename(Inner) != "node_modules"; },
        [&](llvm::StringRef File, llvm::StringRef) {
          if (path::has_extension(File))
            (*Files)[path::filename(File).lower()].push_back(File.str());
          return ++Count < MostIndexed;
        },
        Ignored);
}

void HeaderIndex::change(const std::string &File, bool Exists) {
  prepare();
  std::vector<std::string> &Named = (*Files)[path::filename(File).lower()];
  llvm::erase(Named, File);
  if (Exists)
    Named.push_back(File);
}

std::vector<std::string> HeaderIndex::all(llvm::function_ref<bool(llvm::StringRef)> Test) const {
  prepare();
  std::vector<std::string> Found;
  for (const auto &Named : *Files)
    llvm::copy_if(Named.second, std::back_inserter(Found), Test);
  llvm::sort(Found);
  Found.erase(llvm::unique(Found), Found.end());
  return Found;
}

std::optional<std::string> HeaderIndex::find(llvm::StringRef Spelled, llvm::StringRef From) const {
  prepare();
  llvm::SmallString<128> Slashed(path::convert_to_slash(Spelled, path::Style::windows));
  path::remove_dots(Slashed, true);
  llvm::StringRef Wanted = Slashed;
  while (Wanted.consume_front("../")) {
  }
  const auto Named = Files->find(path::filename(Wanted).lower());
  if (Named == Files->end())
    return std::nullopt;
  const std::string Tail = "/" + Wanted.str();
  const auto Rank = [&](llvm::StringRef File) {
    return std::tuple(!File.ends_with(Tail), -static_cast<ptrdiff_t>(ir::sharedFolders(File, From)),
                      File.count('/'), File);
  };
  std::optional<std::string> Best;
  for (const std::string &File : Named->second)
    if (llvm::StringRef(File).ends_with_insensitive(Tail) && (!Best || Rank(File) < Rank(*Best)))
      Best = File;
  return Best;
}

void makeAbsolute(llvm::StringRef Folder, llvm::SmallVectorImpl<char> &Path) {
  if (llvm::sys::path::is_absolute(Path))
    return;
  llvm::SmallString<256> Whole(Folder);
  llvm::sys::path::append(Whole, Path);
  Path.assign(Whole);
}

} // namespace cllint::tool
