#include "input/Project.h"

#include "common/Encoding.h"
#include "common/Paths.h"
#include "input/CompilerFlags.h"
#include "input/Reading.h"
#include "system/Disk.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <set>

namespace cllint::tool {
namespace {

namespace fs = llvm::sys::fs;

llvm::StringSet<> linesOf(llvm::StringRef Bytes) {
  const std::string Text = normalizeText(Bytes).value_or(Bytes.str());
  llvm::StringSet<> Lines;
  for (const llvm::StringRef Line : llvm::split(Text, '\n'))
    Lines.insert(Line.trim());
  return Lines;
}

/// For each file that has gone since the revision, the new one that has most of its lines, if that
/// is more than half. Git itself sees no rename to an untracked file.
std::map<std::string, const SourceFile *> renames(const Project &Today, const Overlay &Old) {
  llvm::StringMap<std::vector<size_t>> Holders;
  for (const auto &[Index, File] : llvm::enumerate(Today.Files))
    if (const auto Then = Old.changed().find(File.Path);
        Then != Old.changed().end() && !Then->second && File.Refusal.empty())
      if (const auto Text = llvm::MemoryBuffer::getFile(File.Path))
        for (const auto &Line : linesOf((*Text)->getBuffer()))
          Holders[Line.getKey()].push_back(Index);
  std::map<std::string, const SourceFile *> Found;
  for (const auto &[Path, Existed] : Old.changed()) {
    if (!Existed || kindOfFile(Path) == FileKind::Other || fs::exists(Path))
      continue;
    const auto Text = llvm::expectedToOptional(readText(Path));
    const llvm::StringSet<> Lines = linesOf(Text ? (*Text)->getBuffer() : "");
    std::map<size_t, size_t> Shared;
    for (const auto &Line : Lines)
      for (const size_t Index : Holders[Line.getKey()])
        ++Shared[Index];
    const auto Best = llvm::max_element(Shared, llvm::less_second());
    if (Best != Shared.end() && Best->second * 2 > Lines.size())
      Found[Path] = &Today.Files[Best->first];
  }
  return Found;
}

class Opener {
public:
  explicit Opener(const Options &Given) : Given(Given) {}

  llvm::Expected<Project> run() {
    if (currentFolder().empty())
      return failure("cannot find the current folder");
    P.Threads = Given.Limits.Processes;
    for (const std::string &Path : Given.Paths)
      if (llvm::Error Refused = addPath(Path))
        return Refused;
    if (llvm::Error Broken = loadDatabases())
      return Broken;
    for (const std::string &Path : llvm::make_first_range(Files))
      if (llvm::Error Broken = P.Settings.addFile(Path))
        return Broken;
    if (llvm::Error Refused = Cache::open(Given, P.Root).moveInto(P.Stored))
      return Refused;
    findHeaderFolders();
    readFiles(P, std::move(Files));
    return std::move(P);
  }

private:
  llvm::Error addPath(const std::string &Path) {
    llvm::SmallString<256> Real;
    if (const std::error_code Error = fs::real_path(Path, Real))
      return failure("cannot read '" + Path + "': " + Error.message());
    const bool IsFolder = fs::is_directory(Real);
    const llvm::StringRef Folder = IsFolder ? Real.str() : llvm::sys::path::parent_path(Real);
    const std::string Root = projectRoot(Real, IsFolder);
    if (P.Asked.empty())
      P.Root =
          !fs::exists(Root + "/.git") && isWithin(Root, currentFolder()) ? currentFolder() : Root;
    P.Asked.emplace_back(Real);
    if (!llvm::is_contained(P.Roots, Root))
      P.Roots.push_back(Root);
    if (!Given.CompilerFlags && Given.BuildPath.empty())
      if (const std::optional<std::string> Found = Database::locate(Folder, Root))
        Databases.insert(*Found);
    if (llvm::Error Refused = IsFolder ? addFolder(Path, Real) : addFile(Path, Real))
      return Refused;
    return P.Settings.addFolder(Folder);
  }

  llvm::Error addFile(const std::string &Path, llvm::StringRef Real) {
    const FileKind Kind = std::max(kindOfFile(Real), kindOfFile(Path));
    if (Kind == FileKind::Other && !Given.setsLanguage())
      return failure("'" + Path +
                     "' is not a C or C++ file; if it is one, add '-- -x c' or '-- -x c++'");
    Files[Real.str()] = {Real.str(), Kind, SourceFile::Named};
    return llvm::Error::success();
  }

  llvm::Error addFolder(const std::string &Path, llvm::StringRef Real) {
    Listing Found = listSources(Real);
    if (Found.Files.empty() && Found.Unreadable.empty())
      return failure("there is no C or C++ file in '" + Path + "'");
    for (const std::string &File : Found.Files)
      Files.try_emplace(File, SourceFile{File, kindOfFile(File)});
    for (auto &[Inner, Cause] : Found.Unreadable)
      Files[Inner] = {.Path = Inner, .Refusal = std::move(Cause)};
    // The output is the same with a cache as without.
    llvm::copy_if(Found.PassedOver, std::back_inserter(P.PassedOver), [&](const std::string &Each) {
      return !llvm::sys::fs::equivalent(Each, Given.CacheFolder);
    });
    return llvm::Error::success();
  }

  /// What the build compiles is linted wherever it lies under a PATH, and whatever its suffix.
  llvm::Error loadDatabases() {
    const bool IsNamed = !Given.BuildPath.empty() && !Given.CompilerFlags;
    if (IsNamed)
      Databases.insert(Given.BuildPath);
    std::vector<std::string> Roots = P.Roots;
    if (!llvm::is_contained(Roots, P.Root))
      Roots.push_back(P.Root);
    // One that was found may well be that of a larger project.
    for (const std::string &Each : Databases)
      if (llvm::Error Broken = P.Commands.load(Each, Roots, !IsNamed))
        return Broken;
    for (const auto &[File, Entries] : P.Commands.entries()) {
      if (!P.covers(File) || Files.contains(File.str()))
        continue;
      FileKind Kind = kindOfFile(File);
      if (Kind == FileKind::Other)
        Kind = flagsForParsing(Entries.front().Command, Entries.front().Directory).Language;
      if (Kind != FileKind::Other)
        Files[File.str()] = {File.str(), Kind};
    }
    return llvm::Error::success();
  }

  void addIncludePaths(llvm::ArrayRef<std::string> Flags, llvm::StringRef From) {
    for (const std::string &Each : includePaths(Flags)) {
      llvm::SmallString<256> Whole(Each), Real;
      makeAbsolute(From, Whole);
      if (IncludePaths.insert(Whole).second && !fs::real_path(Whole, Real) &&
          llvm::none_of(P.Roots, [&](llvm::StringRef Root) { return isWithin(Real, Root); }))
        P.OuterFolders.emplace_back(Real);
    }
    for (const std::string &Each : includePaths(Flags, /*OfSystem=*/true)) {
      llvm::SmallString<256> Whole(Each);
      makeAbsolute(From, Whole);
      if (!llvm::is_contained(P.SystemFolders, Whole))
        P.SystemFolders.emplace_back(Whole);
    }
  }

  void findHeaderFolders() {
    std::set<std::string> Indexed(P.Roots.begin(), P.Roots.end());
    for (const Config &Each : llvm::make_second_range(P.Settings.all())) {
      Indexed.insert(Each.Kernels.Folders.begin(), Each.Kernels.Folders.end());
      addIncludePaths(Each.ExtraArgs, currentFolder());
    }
    P.Headers = HeaderIndex({Indexed.begin(), Indexed.end()});
    if (Given.CompilerFlags)
      addIncludePaths(*Given.CompilerFlags, currentFolder());
    for (const auto &[File, Entries] : P.Commands.entries())
      for (const Database::Entry &Each : Entries)
        addIncludePaths(Each.Command, Each.Directory);
    for (const Database::Entry &Each : llvm::make_second_range(P.Commands.commonFlags()))
      addIncludePaths(Each.Command, Each.Directory);
    llvm::sort(P.OuterFolders);
    // The index passes over hidden folders, in which git may track headers.
    for (const auto &[Path, File] : Files)
      if (File.isHeader() && llvm::StringRef(Path)
                                 .drop_front(isWithin(Path, P.Root) ? P.Root.size() : 0)
                                 .contains("/."))
        P.Headers.change(Path, true);
  }

  const Options &Given;
  Project P;
  std::map<std::string, SourceFile> Files;
  std::set<std::string> Databases;
  llvm::StringSet<> IncludePaths;
};

} // namespace

llvm::Expected<Project> Project::open(const Options &Given) { return Opener(Given).run(); }

Project Project::with(const Overlay &Changes) const {
  Project Then = *this;
  std::map<std::string, SourceFile> Listed;
  for (const SourceFile &Each : Files)
    if (Each.Kind != FileKind::Fragment && (Each.Is != SourceFile::Context || !Each.isHeader()))
      Listed[Each.Path] = {Each.Path, Each.Kind, Each.Is};
  for (const auto &[Path, Exists] : Changes.changed()) {
    Then.Headers.change(Path, textFileSystem()->exists(Path));
    if (!Exists)
      Listed.erase(Path);
    else if (kindOfFile(Path) != FileKind::Other && covers(Path))
      Listed.try_emplace(Path, SourceFile{Path, kindOfFile(Path)});
  }
  // Today's PATHs and database know a renamed file only by its new name.
  for (const auto &[Path, Now] : renames(*this, Changes)) {
    Listed[Path] = {Path, kindOfFile(Path), Now->Is};
    Then.Commands.share(Now->Path, Path);
  }
  readFiles(Then, std::move(Listed));
  return Then;
}

const SourceFile *Project::find(llvm::StringRef Path) const {
  const auto Found =
      llvm::partition_point(Files, [&](const SourceFile &Each) { return Each.Path < Path; });
  return Found != Files.end() && Found->Path == Path ? &*Found : nullptr;
}

bool Project::covers(llvm::StringRef File) const {
  return llvm::any_of(Asked, [&](const std::string &Each) { return isWithin(File, Each); });
}

std::vector<size_t> Project::closure(size_t File) const {
  std::vector<size_t> Found{File};
  llvm::DenseSet<size_t> Seen{File};
  for (size_t At = 0; At < Found.size(); ++At)
    for (const Scan::Include &Next : Files[Found[At]].Text.Includes)
      if (Next.File && Seen.insert(*Next.File).second)
        Found.push_back(*Next.File);
  return Found;
}

} // namespace cllint::tool
