#include "input/Database.h"

#include "common/Errors.h"
#include "common/Paths.h"
#include "input/CompilerFlags.h"
#include "system/JsonFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace cllint::tool {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

constexpr llvm::StringRef FileName = "compile_commands.json";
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
  return std::nullopt;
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

llvm::Error Database::load(llvm::StringRef Given, llvm::ArrayRef<std::string> Within) {
  const std::string Path =
      fs::is_directory(Given) ? (Given.rtrim('/') + "/" + FileName).str() : Given.str();
  const auto Broken = [&](const std::string &Cause) {
    return failure("cannot use '" + displayPath(Path) + "': " + Cause);
  };
  llvm::Expected<llvm::json::Value> Whole = readJson(Path, LargestDatabase);
  if (!Whole)
    return Broken(toString(Whole.takeError()));
  std::vector<RawEntry> Parsed;
  if (llvm::json::Path::Root At("entry"); !fromJSON(*Whole, Parsed, At))
    return Broken(toString(At.getError()));

  bool Matches = false;
  for (RawEntry &Each : Parsed) {
    llvm::SmallString<256> Directory(Each.Directory), Real;
    llvm::SmallString<256> File(path::convert_to_slash(Each.File, path::Style::windows));
    llvm::SmallString<256> Home(path::parent_path(Path));
    if (!fs::make_absolute(Home))
      makeAbsolute(Home, Directory);
    makeAbsolute(Directory, File);
    // An entry for a file that is gone does no harm.
    if (fs::real_path(File, Real))
      continue;
    Matches |= llvm::any_of(Within, [&](llvm::StringRef Folder) { return isWithin(Real, Folder); });
    Entries.try_emplace(Real,
                        Entry{Directory.str().str(), Each.Arguments ? std::move(*Each.Arguments)
                                                                    : splitCommand(*Each.Command)});
  }
  Paths.push_back(Path);
  if (!Matches)
    return Broken((Parsed.empty() ? "it lists no file"
                                  : "it lists no file of this project, but such as '" +
                                        Parsed.front().File + "'") +
                  "; generate it again here, or end the command with -- to do without it");
  return llvm::Error::success();
}

const Database::Entry *Database::find(llvm::StringRef File) const {
  const auto Found = Entries.find(File);
  return Found == Entries.end() ? nullptr : &Found->second;
}

void Database::share(llvm::StringRef File, llvm::StringRef With) {
  if (const Entry *Found = find(File))
    Entries.try_emplace(With, *Found);
}

} // namespace cllint::tool
