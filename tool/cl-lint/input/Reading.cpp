#include "input/Reading.h"

#include "input/Installed.h"
#include "input/ScanCache.h"
#include "system/Disk.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"

namespace cllint::tool {
namespace {

constexpr unsigned DeepestNesting = 1000;

/// False if the file may be any kind of data, for all that its name says.
bool mustBeSource(const SourceFile &File) {
  return File.Is == SourceFile::Named ||
         (File.Kind != FileKind::Fragment && dialectOfFile(File.Path) == Dialect::None);
}

std::string refusalOf(const SourceFile &File, llvm::StringRef Text) {
  if (File.Text.Nesting > DeepestNesting && (File.Is == SourceFile::Named || File.mentionsOpenCL()))
    return "its brackets nest deeper than the limit of " + std::to_string(DeepestNesting);
  if (!File.Text.IsBinary)
    return "";
  std::string Letters = Text.str();
  std::erase(Letters, '\0');
  if (scanText(Letters).MentionsOpenCL)
    return "it is not text, or is UTF-16 without a byte order mark; save it as UTF-8";
  return mustBeSource(File) && (File.Is == SourceFile::Named || !File.isHeader()) ? "it is not text"
                                                                                  : "";
}

class SourceReader {
public:
  SourceReader(Project &P, std::map<std::string, SourceFile> Listed)
      : P(P), Files(std::move(Listed)), Known(P), MayUseIndex(Files.size() > 1) {}

  void run() {
    std::vector<SourceFile *> Round;
    for (auto &[Path, File] : Files) {
      if (P.Settings.excludes(Path))
        File.Is = SourceFile::Context;
      Round.push_back(&File);
    }
    for (; !Round.empty(); Round = std::exchange(Added, {})) {
      forEach(Round, [&](SourceFile &File) { scan(File, {}); });
      for (const SourceFile *File : Round)
        for (const Scan::Include &Each : File->Text.Includes)
          Targets[File->Path].push_back(resolve(Each, *File));
    }
    P.Files.clear();
    for (SourceFile &Each : llvm::make_second_range(Files))
      P.Files.push_back(std::move(Each));
    llvm::for_each(P.Files, [&](SourceFile &File) { connect(File); });
    findMacroCalls();
    findInstalledHeaders();
    Known.store();
  }

private:
  /// The threads end with the pool, before any worker is forked.
  void forEach(llvm::ArrayRef<SourceFile *> Some, llvm::function_ref<void(SourceFile &)> Work) {
    llvm::DefaultThreadPool Pool(llvm::hardware_concurrency(P.Threads));
    for (SourceFile *File : Some)
      if (File->Refusal.empty())
        Pool.async([&, File] { Work(*File); });
    Pool.wait();
  }

  void scan(SourceFile &File, llvm::ArrayRef<Name> CallingMacros) {
    llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> Text = readText(File.Path);
    if (!Text) {
      const std::string Cause = toString(Text.takeError());
      File.Refusal = File.Kind == FileKind::Fragment ? "" : Cause;
      return;
    }
    File.Hash = portableHash((*Text)->getBuffer(), P.Root);
    File.Text = Known.scan((*Text)->getBuffer(), File.Hash, CallingMacros);
    File.Refusal = refusalOf(File, (*Text)->getBuffer());
  }

  std::string realFile(const llvm::Twine &Path) const {
    llvm::SmallString<256> Real;
    const auto Status = Disk->status(Path);
    return Status && Status->isRegularFile() && !Disk->getRealPath(Path, Real) ? Real.str().str()
                                                                               : "";
  }

  /// A run on one file does not pay for an index of the whole tree.
  std::string locate(const Scan::Include &Named, const SourceFile &From) {
    std::string Beside = (llvm::sys::path::parent_path(From.Path) + "/" + Named.Name).str();
    if (!Named.IsAngled && Files.contains(Beside))
      return Beside;
    if (std::string Real = Named.IsAngled ? "" : realFile(Beside); !Real.empty())
      return Real;
    if (const auto Found = MayUseIndex ? P.Headers.find(Named.Name, From.Path) : std::nullopt)
      return Files.contains(*Found) ? *Found : realFile(*Found);
    const auto [Outer, IsNew] = Outside.try_emplace(Named.Name);
    for (const std::string &Folder : P.OuterFolders)
      if (IsNew && Outer->second.empty())
        Outer->second = realFile(Folder + "/" + Named.Name);
    if (const auto Template = Outer->second.empty() && (MayUseIndex || !Named.IsAngled)
                                  ? P.Headers.findTemplate(Named.Name, From.Path)
                                  : std::nullopt)
      return realFile(*Template);
    return Outer->second;
  }

  std::string resolve(const Scan::Include &Named, const SourceFile &From) {
    std::string Path = locate(Named, From);
    if (Path.empty() || Path == From.Path)
      return "";
    if (const auto [Entry, IsNew] = Files.try_emplace(Path); IsNew) {
      // A header under a PATH that was not listed is ignored by git, or was made by a build.
      const bool IsFragment = kindOfFile(Path) == FileKind::Other;
      const bool IsAsked = IsFragment && From.Is != SourceFile::Context && P.covers(Path) &&
                           !kernels::isKernelFile(Path) && !P.Settings.excludes(Path);
      Entry->second = {Path, IsFragment ? FileKind::Fragment : FileKind::Header,
                       IsAsked ? SourceFile::Found : SourceFile::Context};
      Added.push_back(&Entry->second);
    }
    return Path;
  }

  void connect(SourceFile &File) {
    for (const auto &[Each, Path] : llvm::zip(File.Text.Includes, Targets[File.Path]))
      if (const SourceFile *Included = P.find(Path)) {
        Each.File = Included - P.Files.data();
        P.Files[*Each.File].IsIncluded |= File.Is != SourceFile::Context || File.isHeader();
      }
  }

  void findInstalledHeaders() {
    InstalledHeaders Installed(P.SystemFolders);
    for (SourceFile &File : P.Files)
      for (const Scan::Include &Each : File.Text.Includes)
        if (!Each.File && !Each.IsOpenCL && !isCommonHeader(Each.Name) &&
            !Installed.find(Each.Name).empty() && !Each.Name.starts_with("CL/"))
          File.UsesWrappers |= Installed.wrapsOpenCL(Each.Name);
    P.PackageFolders = Installed.packageFolders();
  }

  /// Those that a file can see: the macros that make a call, and the macros that use one of them.
  std::vector<Name> callingMacros(size_t File) const {
    const std::vector<size_t> Visible = P.closure(File);
    llvm::DenseSet<Name> Calling;
    for (bool Grew = llvm::any_of(Visible, [&](size_t Each) { return DefinesCall[Each]; }); Grew;) {
      Grew = false;
      for (const size_t Each : Visible)
        for (const Scan::Definition &Macro : P.Files[Each].Text.Definitions)
          if (Macro.IsMacro && (Macro.HasCall || llvm::any_of(Macro.Uses, [&](Name Used) {
                                  return Calling.contains(Used);
                                })))
            Grew |= Calling.insert(Macro.Called).second;
    }
    std::vector<Name> Sorted(Calling.begin(), Calling.end());
    llvm::sort(Sorted);
    return Sorted;
  }

  /// A file may have no OpenCL in its text but the name of a macro.
  void findMacroCalls() {
    std::vector<SourceFile *> Asked;
    for (SourceFile &File : P.Files) {
      DefinesCall.push_back(llvm::any_of(File.Text.Definitions, [](const Scan::Definition &Each) {
        return Each.IsMacro && Each.HasCall;
      }));
      if (File.Is != SourceFile::Context)
        Asked.push_back(&File);
    }
    if (!llvm::is_contained(DefinesCall, true))
      return;
    std::vector<std::vector<Name>> Macros(P.Files.size());
    forEach(Asked, [&](SourceFile &File) {
      Macros[&File - P.Files.data()] = callingMacros(&File - P.Files.data());
    });
    llvm::erase_if(Asked, [&](SourceFile *File) { return Macros[File - P.Files.data()].empty(); });
    forEach(Asked, [&](SourceFile &File) { scan(File, Macros[&File - P.Files.data()]); });
    for (SourceFile *File : Asked)
      connect(*File);
  }

  Project &P;
  std::map<std::string, SourceFile> Files;
  Scans Known;
  const bool MayUseIndex;
  const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk = textFileSystem();
  /// The files that are yet to be scanned.
  std::vector<SourceFile *> Added;
  /// By file, the path that each of its includes leads to; and by name, that of an outer header.
  llvm::StringMap<std::vector<std::string>> Targets;
  llvm::StringMap<std::string> Outside;
  /// By index.
  std::vector<bool> DefinesCall;
};

} // namespace

void readFiles(Project &P, std::map<std::string, SourceFile> Listed) {
  SourceReader(P, std::move(Listed)).run();
}

} // namespace cllint::tool
