#include "system/Tree.h"

#include "support/Nearness.h"
#include "system/Git.h"
#include "system/Templates.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"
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
         ((Has("CMakeCache.txt") || Has(".ninja_log")) && !Has("CMakeLists.txt"));
}

/// Empty outside a checkout.
llvm::StringSet<> listedByGit(llvm::StringRef Folder, llvm::ArrayRef<llvm::StringRef> Which) {
  std::vector<llvm::StringRef> Command{"ls-files", "-z"};
  llvm::append_range(Command, Which);
  const std::string Listed = llvm::expectedToOptional(git(Folder, Command)).value_or("");
  llvm::StringSet<> Paths;
  for (const llvm::StringRef Entry : llvm::split(Listed, '\0'))
    Paths.insert((Folder + "/" + Entry.rtrim('/')).str());
  return Paths;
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
      if (const llvm::StringRef Name = path::filename(At->path()); Name.starts_with(".")) {
        if (Type == fs::file_type::directory_file && Name != ".git")
          Problems.PassedOver.push_back(At->path());
        continue;
      }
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
  if (Extension == ".c" || Extension == ".m")
    return FileKind::C;
  if (llvm::is_contained({".c", ".cc", ".cp", ".cpp", ".cxx", ".c++"}, Lower))
    return FileKind::Cxx;
  if (llvm::is_contained(
          {".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tpp", ".tcc", ".txx", ".cuh"},
          Lower))
    return FileKind::Header;
  return dialectOfFile(Path) == Dialect::None ? FileKind::Other : FileKind::Cxx;
}

Dialect dialectOfFile(llvm::StringRef Path) {
  return llvm::StringSwitch<Dialect>(path::extension(Path))
      .Case(".cu", Dialect::Cuda)
      .Case(".cuh", Dialect::Cuda)
      .Case(".hip", Dialect::Cuda)
      .Case(".m", Dialect::ObjectiveC)
      .Case(".mm", Dialect::ObjectiveC)
      .Case(".cppm", Dialect::Module)
      .Case(".ccm", Dialect::Module)
      .Case(".cxxm", Dialect::Module)
      .Case(".ixx", Dialect::Module)
      .Default(Dialect::None);
}

bool isCommonHeader(llvm::StringRef Name) {
  static constexpr llvm::StringRef Names[] = {
      "assert.h", "ctype.h",   "errno.h",    "fcntl.h",    "float.h",     "inttypes.h", "limits.h",
      "math.h",   "stdarg.h",  "stdbool.h",  "stddef.h",   "stdint.h",    "stdio.h",    "stdlib.h",
      "string.h", "strings.h", "sys/stat.h", "sys/time.h", "sys/types.h", "time.h",     "unistd.h"};
  return llvm::is_contained(Names, Name);
}

Listing listSources(llvm::StringRef Folder) {
  const llvm::StringSet<> Ignored =
      listedByGit(Folder, {"--others", "--ignored", "--exclude-standard", "--directory"});
  Listing Found;
  walk(
      Folder,
      [&](llvm::StringRef Inner) {
        const bool IsBuilt = isBuildFolder(Inner);
        if (IsBuilt)
          Found.PassedOver.push_back(Inner.str());
        return !IsBuilt && !Ignored.contains(Inner);
      },
      [&](llvm::StringRef File, llvm::StringRef Real) {
        if (kindOfFile(File) != FileKind::Other && !Ignored.contains(File))
          Found.Files.push_back(Real.str());
        return true;
      },
      Found);
  const llvm::StringSet<> Tracked = listedByGit(Folder, {"--cached", "--recurse-submodules"});
  llvm::sort(Found.Files);
  const std::vector<std::string> Walked = Found.Files;
  for (const llvm::StringRef File : Tracked.keys())
    // macOS keeps the attributes of a.c in ._a.c.
    if (llvm::SmallString<256> Real; kindOfFile(File) != FileKind::Other &&
                                     !llvm::binary_search(Walked, File) &&
                                     !path::filename(File).starts_with("._") &&
                                     !fs::real_path(File, Real) && fs::is_regular_file(Real))
      Found.Files.emplace_back(Real);
  llvm::sort(Found.Files);
  llvm::sort(Found.PassedOver);
  return Found;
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
  for (auto &Named : *Files)
    llvm::sort(Named.second);
}

void HeaderIndex::change(const std::string &File, bool Exists) {
  prepare();
  std::vector<std::string> &Named = (*Files)[path::filename(File).lower()];
  const auto At = llvm::lower_bound(Named, File);
  if (Exists == (At != Named.end() && *At == File))
    return;
  Exists ? Named.insert(At, File) : Named.erase(At);
  BySpelling.clear();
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
  const auto [Entry, IsNew] = BySpelling.try_emplace(Wanted);
  auto &[Paths, Best] = Entry->second;
  const std::string Tail = "/" + Wanted.str();
  // The right case of letters wins over nearness.
  for (const bool AnyCase : {false, true})
    if (IsNew && Paths.empty())
      llvm::copy_if(Named->second, std::back_inserter(Paths), [&](llvm::StringRef File) {
        return AnyCase ? File.ends_with_insensitive(Tail) : File.ends_with(Tail);
      });
  const llvm::ArrayRef<std::string> Near = nearestTo(From, llvm::ArrayRef(Paths), std::identity());
  if (Near.empty())
    return std::nullopt;
  const auto [Choice, IsOpen] = Best.try_emplace({Near.data() - Paths.data(), Near.size()});
  if (IsOpen)
    Choice->second =
        std::ranges::min_element(Near, {}, [](llvm::StringRef File) { return File.count('/'); }) -
        Paths.data();
  return Paths[Choice->second];
}

bool HeaderIndex::publishes(llvm::StringRef Spelled) const {
  if (!Spelled.contains('/') || isCommonHeader(Spelled))
    return false;
  prepare();
  const auto Named = Files->find(path::filename(Spelled).lower());
  return Named != Files->end() && llvm::any_of(Roots, [&](const std::string &Root) {
           return llvm::binary_search(Named->second, Root + "/include/" + Spelled.str());
         });
}

std::optional<std::string> HeaderIndex::findTemplate(llvm::StringRef Spelled,
                                                     llvm::StringRef From) const {
  // A build may put the header into any folder.
  for (const llvm::StringRef Header : {Spelled, path::filename(Spelled)})
    for (const std::string &Name : templateNames(Header))
      if (std::optional<std::string> Found =
              isHeaderTemplate(Name) && !isCommonHeader(Spelled) ? find(Name, From) : std::nullopt)
        return Found;
  return std::nullopt;
}

} // namespace cllint::tool
