#include "input/Jobs.h"

#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

namespace cllint::tool {

llvm::Expected<std::vector<Job>> planJobs(const Options &Given) {
  namespace fs = llvm::sys::fs;
  std::set<std::string> Files;
  for (const std::string &Path : Given.Paths) {
    llvm::SmallString<256> Real;
    if (const std::error_code Error = fs::real_path(Path, Real))
      return failure("cannot read '" + Path + "': " + Error.message());
    if (!fs::is_directory(Real)) {
      Files.insert(Real.str().str());
      continue;
    }
    std::error_code Error;
    for (fs::recursive_directory_iterator At(Real, Error), End; At != End && !Error;
         At.increment(Error))
      if (llvm::is_contained({".c", ".cc", ".cpp", ".cxx"}, llvm::sys::path::extension(At->path())))
        Files.insert(At->path());
  }
  std::unique_ptr<clang::tooling::CompilationDatabase> Database;
  if (!Given.BuildPath.empty() && !Given.CompilerFlags) {
    std::string Cause;
    const std::string Path = Given.BuildPath + "/compile_commands.json";
    Database = clang::tooling::JSONCompilationDatabase::loadFromFile(
        Path, Cause, clang::tooling::JSONCommandLineSyntax::AutoDetect);
    if (!Database)
      return failure("cannot use '" + Path + "': " + Cause);
  }
  llvm::SmallString<256> Here;
  if (const std::error_code Error = fs::current_path(Here))
    return failure("cannot find the current folder: " + Error.message());
  std::vector<Job> Jobs;
  for (const std::string &File : Files) {
    if (const auto Known = Database ? Database->getCompileCommands(File)
                                    : std::vector<clang::tooling::CompileCommand>();
        !Known.empty()) {
      Jobs.push_back({File, Known.front().Directory, Known.front().CommandLine});
      continue;
    }
    Job &New = Jobs.emplace_back(Job{File, Here.str().str(), {"clang"}});
    llvm::append_range(New.Command, Given.CompilerFlags.value_or(std::vector<std::string>()));
    New.Command.push_back(File);
  }
  return Jobs;
}

} // namespace cllint::tool
