#include "input/Project.h"

#include "cache/Scans.h"
#include "input/Encoding.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"
#include <map>
#include <set>

namespace cllint::tool {
namespace {

namespace fs = llvm::sys::fs;

constexpr unsigned DeepestNesting = 1000;

void scanFile(SourceFile &File, llvm::StringRef Root, Scans &Known) {
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> Text = readText(File.Path);
  if (!Text) {
    File.Refusal = toString(Text.takeError());
    return;
  }
  File.Hash = portableHash((*Text)->getBuffer(), Root);
  File.Text = Known.scan((*Text)->getBuffer(), File.Hash);
  if (File.Text.IsBinary && (File.IsExplicit || File.Kind != FileKind::Header))
    File.Refusal = "it is not text";
  else if (File.Text.Nesting > DeepestNesting && (File.IsExplicit || File.mentionsOpenCL()))
    File.Refusal = "its brackets nest deeper than the limit of " + std::to_string(DeepestNesting);
}

void connectIncludes(Project &P) {
  llvm::StringMap<size_t> ByPath;
  for (const auto &[Index, File] : llvm::enumerate(P.Files))
    ByPath[File.Path] = Index;
  for (SourceFile &File : P.Files) {
    for (Scan::Include &Each : File.Text.Includes) {
      const std::optional<std::string> Found = P.Headers.find(Each.Name, File.Path);
      if (const auto Known = Found ? ByPath.find(*Found) : ByPath.end();
          Known != ByPath.end() && *Found != File.Path) {
        Each.File = Known->second;
        P.Files[Known->second].IsIncluded = true;
      }
    }
  }
}

void fill(Project &P, std::map<std::string, SourceFile> Files) {
  P.Files.clear();
  P.Excluded =
      std::erase_if(Files, [&](const auto &Each) { return P.Settings.excludes(Each.first); });
  for (auto &[Path, File] : Files)
    P.Files.push_back(std::move(File));
  Scans Known(P);
  // The threads end with the pool, before any worker is forked.
  llvm::DefaultThreadPool Pool(llvm::hardware_concurrency(P.Threads));
  for (SourceFile &File : P.Files)
    if (File.Refusal.empty())
      Pool.async([&] { scanFile(File, P.Root, Known); });
  Pool.wait();
  Known.store(P.Files);
  if (P.Files.size() > 1)
    connectIncludes(P);
}

bool isWithin(llvm::StringRef Path, llvm::StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) && (Path.empty() || Path.starts_with("/"));
}

llvm::StringSet<> linesOf(llvm::StringRef Bytes) {
  const std::string Text = normalizeText(Bytes).value_or(Bytes.str());
  llvm::StringSet<> Lines;
  for (const llvm::StringRef Line : llvm::split(Text, '\n'))
    Lines.insert(Line.trim());
  return Lines;
}

/// For each file that has gone since the revision, the new one that has most of its lines, if that
/// is more than half. Git itself sees no rename to an untracked file.
std::map<std::string, const SourceFile *> renames(const Project &Today, const Revision &Old) {
  llvm::StringMap<std::vector<size_t>> Holders;
  for (const auto &[Index, File] : llvm::enumerate(Today.Files))
    if (const auto Then = Old.Files.find(File.Path);
        Then != Old.Files.end() && !Then->second && File.Refusal.empty())
      if (const auto Text = llvm::MemoryBuffer::getFile(File.Path))
        for (const auto &Line : linesOf((*Text)->getBuffer()))
          Holders[Line.getKey()].push_back(Index);
  std::map<std::string, const SourceFile *> Found;
  for (const auto &[Path, Existed] : Old.Files) {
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

/// A report must never take the place of what it is about.
llvm::Error refuseOverwrites(const Options &Given) {
  llvm::StringSet<> Written;
  for (const std::string &Output : {Given.Output, Given.ExportFixes, Given.WriteBaseline}) {
    llvm::SmallString<256> Whole(Output);
    if (Output.empty() || fs::make_absolute(Whole))
      continue;
    llvm::sys::path::remove_dots(Whole, true);
    if (!Written.insert(Whole).second)
      return failure("two options would both write '" + Output + "'");
  }
  for (const std::string &Output : {Given.Output, Given.ExportFixes}) {
    llvm::SmallString<256> Real;
    if (Output.empty() || fs::real_path(Output, Real))
      continue;
    const llvm::StringRef Name = llvm::sys::path::filename(Real);
    if (kindOfFile(Real) != FileKind::Other || kernels::isKernelFile(Real) ||
        Name == ".cl-lint.yaml" || Name == "compile_commands.json" ||
        fs::equivalent(Real, Given.Baseline) || fs::equivalent(Real, Given.WriteBaseline))
      return failure("will not write a report over '" + Output + "', which is one of the inputs");
  }
  return llvm::Error::success();
}

} // namespace

llvm::Expected<Project> Project::open(const Options &Given) {
  if (llvm::Error Refused = refuseOverwrites(Given))
    return Refused;
  Project P;
  llvm::SmallString<256> Real;
  if (const std::error_code Error = fs::real_path(".", Real))
    return failure("cannot find the current folder: " + Error.message());
  P.WorkingFolder = Real.str();
  P.Threads = Given.Limits.Processes;

  std::map<std::string, SourceFile> Files;
  std::set<std::string> Roots, Databases;
  std::string FirstFolder;
  for (const std::string &Path : Given.Paths) {
    if (const std::error_code Error = fs::real_path(Path, Real))
      return failure("cannot read '" + Path + "': " + Error.message());
    const bool IsFolder = fs::is_directory(Real);
    const llvm::StringRef Folder = IsFolder ? Real.str() : llvm::sys::path::parent_path(Real);
    const std::string Root = *Roots.insert(projectRoot(Real, IsFolder)).first;
    if (P.Asked.empty()) {
      FirstFolder = Folder;
      P.Root =
          !fs::exists(Root + "/.git") && isWithin(Root, P.WorkingFolder) ? P.WorkingFolder : Root;
    }
    P.Asked.emplace_back(Real);
    if (!Given.CompilerFlags && Given.BuildPath.empty())
      if (const std::optional<std::string> Found = Database::locate(Folder, Root))
        Databases.insert(*Found);
    if (!IsFolder) {
      if (kindOfFile(Path) == FileKind::Other && kindOfFile(Real) == FileKind::Other &&
          !Given.setsLanguage())
        return failure("'" + Path +
                       "' is not a C or C++ file; if it is one, add '-- -x c' or '-- -x c++'");
      Files[Real.str().str()] = {Real.str().str(), std::max(kindOfFile(Real), kindOfFile(Path)),
                                 true};
      continue;
    }
    Listing Found = listSources(Real);
    if (Found.Files.empty() && Found.Unreadable.empty())
      return failure("there is no C or C++ file in '" + Path + "'");
    for (const std::string &File : Found.Files)
      Files.try_emplace(File, SourceFile{File, kindOfFile(File)});
    for (auto &[Inner, Cause] : Found.Unreadable)
      Files[Inner] = {.Path = Inner, .Refusal = std::move(Cause)};
  }

  if (!Given.BuildPath.empty() && !Given.CompilerFlags)
    Databases.insert(Given.BuildPath);
  for (const std::string &Each : Databases)
    if (llvm::Error Broken = P.Commands.load(Each))
      return Broken;
  if (llvm::Error Broken = findConfig(FirstFolder).moveInto(P.Settings))
    return Broken;

  Roots.insert(P.Settings.Kernels.Folders.begin(), P.Settings.Kernels.Folders.end());
  P.Headers = HeaderIndex({Roots.begin(), Roots.end()});
  if (llvm::Error Refused = Cache::open(Given, P.Root).moveInto(P.Stored))
    return Refused;
  fill(P, std::move(Files));
  return P;
}

Project Project::at(const Revision &Old) const {
  Project Then = *this;
  std::map<std::string, SourceFile> Listed;
  for (const SourceFile &Each : Files)
    Listed[Each.Path] = {Each.Path, Each.Kind, Each.IsExplicit};
  for (const auto &[Path, Exists] : Old.Files) {
    Then.Headers.change(Path, Exists);
    if (!Exists)
      Listed.erase(Path);
    else if (kindOfFile(Path) != FileKind::Other && covers(Path))
      Listed.try_emplace(Path, SourceFile{Path, kindOfFile(Path)});
  }
  // Today's PATHs and database know a renamed file only by its new name.
  for (const auto &[Path, Now] : renames(*this, Old)) {
    Listed[Path] = {Path, kindOfFile(Path), Now->IsExplicit};
    Then.Commands.share(Now->Path, Path);
  }
  fill(Then, std::move(Listed));
  return Then;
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
