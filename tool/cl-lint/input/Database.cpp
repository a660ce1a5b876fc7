#include "input/Database.h"

#include "common/Encoding.h"
#include "common/Errors.h"
#include "common/Paths.h"
#include "input/CompilerFlags.h"
#include "input/Relocation.h"
#include "system/JsonFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace cllint::tool {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

constexpr llvm::StringRef FileName = "compile_commands.json", FlagsName = "compile_flags.txt";
constexpr uint64_t LargestDatabase = uint64_t{512} << 20;

struct RawEntry {
  std::string Directory, File;
  std::optional<std::string> Command;
  std::optional<std::vector<std::string>> Arguments;
};

bool fromJSON(const llvm::json::Value &Given, RawEntry &Into, llvm::json::Path At) {
  llvm::json::ObjectMapper Fields(Given, At);
  if (!Fields || !Fields.map("directory", Into.Directory) || !Fields.map("file", Into.File) ||
      !Fields.map("command", Into.Command) || !Fields.map("arguments", Into.Arguments))
    return false;
  if (!Into.Command && !Into.Arguments)
    At.report("expected \"command\" or \"arguments\"");
  return Into.Command || Into.Arguments;
}

std::vector<std::string> foldersIn(llvm::StringRef Folder) {
  std::vector<std::string> Found;
  std::error_code Error;
  for (fs::directory_iterator At(Folder, Error), End; !Error && At != End; At.increment(Error))
    if (!path::filename(At->path()).starts_with(".") && fs::is_directory(At->path()))
      Found.push_back(At->path());
  llvm::sort(Found);
  return Found;
}

std::optional<std::string> locateNear(llvm::StringRef Folder) {
  std::vector<std::string> Places{Folder.str()};
  for (const std::string &Inner : foldersIn(Folder)) {
    // Any other folder with a database is more likely a project of its own.
    const std::string Name = path::filename(Inner).lower();
    if (llvm::StringRef(Name).contains("build") || Name == "out" ||
        fs::exists(Inner + "/CMakeCache.txt") || fs::exists(Inner + "/meson-info")) {
      Places.push_back(Inner);
      llvm::append_range(Places, foldersIn(Inner));
    }
  }
  for (const std::string &Place : Places)
    if (fs::exists(Place + "/" + FileName))
      return Place + "/" + FileName.str();
  const std::string Flags = (Folder + "/" + FlagsName).str();
  return fs::exists(Flags) ? std::optional(Flags) : std::nullopt;
}

/// Makes its paths absolute, with forward slashes, and splits its command.
void complete(RawEntry &Each, llvm::StringRef Home) {
  const bool OnWindows = isWindowsPath(Each.Directory);
  const auto Resolve = [](std::string &Path, llvm::StringRef From) {
    llvm::SmallString<256> Whole(path::convert_to_slash(Path, path::Style::windows));
    if (!isWindowsPath(Whole) && !path::is_absolute(Whole))
      Whole = (From + "/" + Whole).str();
    Path = Whole.str();
  };
  Resolve(Each.Directory, Home);
  Resolve(Each.File, Each.Directory);
  if (!Each.Arguments)
    Each.Arguments = splitCommand(*Each.Command, OnWindows);
}

/// Empty for a file that is gone, whose entry does no harm.
std::string realFileOf(const RawEntry &Each) {
  llvm::SmallString<256> Real;
  return fs::real_path(Each.File, Real) ? "" : Real.str().str();
}

bool relocate(std::vector<RawEntry> &All, llvm::ArrayRef<std::string> Roots) {
  std::vector<std::string> Files;
  for (const RawEntry &Each : All) {
    llvm::SmallString<256> Plain(Each.File);
    path::remove_dots(Plain, true);
    Files.emplace_back(Plain);
  }
  const std::optional<Relocation> Move = Relocation::find(Files, Roots);
  if (!Move)
    return false;
  for (const auto &[Each, File] : llvm::zip_equal(All, Files)) {
    Each.File = Move->apply(File);
    Each.Directory = Move->apply(Each.Directory);
    for (std::string &Word : *Each.Arguments)
      Word = Move->apply(Word);
  }
  return true;
}

std::string realFolderOf(llvm::StringRef File) {
  llvm::SmallString<256> Real;
  return fs::real_path(path::has_parent_path(File) ? path::parent_path(File) : ".", Real)
             ? ""
             : Real.str().str();
}

} // namespace

std::optional<std::string> Database::locate(llvm::StringRef Folder, llvm::StringRef Root) {
  for (; !Folder.empty(); Folder = path::parent_path(Folder)) {
    if (Folder.starts_with(Root)) {
      if (std::optional<std::string> Found = locateNear(Folder))
        return Found;
    } else if (fs::exists(Root + "/.git")) {
      break;
    } else if (fs::exists(Folder + "/" + FileName)) {
      return (Folder + "/" + FileName).str();
    }
  }
  return std::nullopt;
}

llvm::Error Database::load(llvm::StringRef Given, llvm::ArrayRef<std::string> Roots,
                           bool MayBeWider) {
  std::string Path = Given.str();
  if (const std::string Folder = Given.rtrim('/').str() + "/"; fs::is_directory(Given))
    Path = Folder +
           (!fs::exists(Folder + FileName) && fs::exists(Folder + FlagsName) ? FlagsName : FileName)
               .str();
  Paths.push_back(Path);
  if (llvm::Error Broken = path::filename(Path) == FlagsName
                               ? loadFlags(Path, Roots)
                               : loadCommands(Path, Roots, MayBeWider))
    return failure("cannot use '" + displayPath(Path) + "': " + toString(std::move(Broken)));
  return llvm::Error::success();
}

llvm::Error Database::loadFlags(const std::string &Path, llvm::ArrayRef<std::string> Roots) {
  llvm::Expected<std::string> Text = readUnicode(Path, LargestDatabase);
  if (!Text)
    return Text.takeError();
  Entry Flags{realFolderOf(Path), {"cc"}};
  for (const llvm::StringRef Line : llvm::split(*Text, '\n'))
    if (!Line.trim().empty())
      Flags.Command.push_back(Line.trim().str());
  Common[Flags.Directory] = Flags;
  // One that -p names may lie anywhere.
  for (const std::string &Root : Roots)
    if (Paths.size() == 1)
      Common.try_emplace(Root, Flags);
  return llvm::Error::success();
}

llvm::Error Database::loadCommands(const std::string &Path, llvm::ArrayRef<std::string> Roots,
                                   bool MayBeWider) {
  llvm::Expected<llvm::json::Value> Whole = readJson(Path, LargestDatabase);
  if (!Whole)
    return Whole.takeError();
  std::vector<RawEntry> Parsed;
  if (llvm::json::Path::Root At("entry"); !fromJSON(*Whole, Parsed, At))
    return At.getError();
  const std::string Home = realFolderOf(Path), Example = Parsed.empty() ? "" : Parsed.front().File;
  for (RawEntry &Each : Parsed)
    complete(Each, Home);
  const auto IsOurs = [&](llvm::StringRef File) {
    return llvm::any_of(Roots, [&](llvm::StringRef Root) { return isWithin(File, Root); });
  };
  const auto Lists = [&](llvm::function_ref<bool(llvm::StringRef)> Test) {
    return llvm::any_of(Parsed, [&](const RawEntry &Each) { return Test(realFileOf(Each)); });
  };
  const bool IsWider = MayBeWider && Lists([](llvm::StringRef File) { return !File.empty(); });
  if (!Lists(IsOurs) && !((!IsWider || IsOurs(Home)) && relocate(Parsed, Roots)) && !IsWider)
    return failure((Parsed.empty()
                        ? "it lists no file"
                        : "it lists no file of this project, but such as '" + Example + "'") +
                   "; generate it again here, or end the command with -- to do without it");
  for (RawEntry &Each : Parsed)
    if (const std::string Real = realFileOf(Each); !Real.empty())
      Entries[Real].push_back({std::move(Each.Directory), std::move(*Each.Arguments)});
  return llvm::Error::success();
}

llvm::ArrayRef<Database::Entry> Database::find(llvm::StringRef File) const {
  if (const auto Found = Entries.find(File); Found != Entries.end())
    return Found->second;
  for (const auto &[Folder, Flags] : llvm::reverse(Common))
    if (isWithin(File, Folder))
      return Flags;
  return {};
}

void Database::share(llvm::StringRef File, llvm::StringRef With) {
  if (Entries.contains(File))
    Entries.try_emplace(With, Entries.lookup(File));
}

} // namespace cllint::tool
