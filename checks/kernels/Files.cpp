#include "kernels/Files.h"

#include "support/Nearness.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace cllint::kernels {
namespace {

namespace path = llvm::sys::path;

/// How many folders above the host's file a program may be run from.
constexpr int MostFoldersUp = 2;

bool isInName(char Letter) { return llvm::isAlnum(Letter) || Letter == '_'; }

llvm::StringRef skipParentheses(llvm::StringRef Text) {
  int Depth = 0;
  return Text.drop_until([&](char Each) { return (Depth += (Each == '(') - (Each == ')')) == 0; })
      .substr(1);
}

} // namespace

bool isKernelFile(llvm::StringRef Path) {
  return llvm::is_contained({".cl", ".ocl", ".clc", ".opencl"}, path::extension(Path));
}

void forEachProcedure(llvm::StringRef Text, llvm::function_ref<void(llvm::StringRef)> Each) {
  // StringRef's own search builds a table for each call.
  for (size_t At = 0; (At = std::string_view(Text).find("void", At)) < Text.size(); At += 4) {
    llvm::StringRef Rest = Text.substr(At + 4), Name;
    // `kernel` and attributes may come after the type.
    do {
      Rest = Rest.ltrim();
      Name = Rest.take_while(isInName);
      Rest = Rest.drop_front(Name.size()).ltrim();
      if (Name == "__attribute__")
        Rest = skipParentheses(Rest);
    } while (Name == "__attribute__" || Name == "kernel" || Name == "__kernel");
    if (!Name.empty() && Rest.starts_with("("))
      Each(Name);
  }
}

Files::Files(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> From, SettingsFinder SettingsFor,
             std::vector<std::string> KernelFiles, std::vector<std::string> Headers,
             std::vector<std::string> Switched)
    : Disk(std::move(From)), SettingsFor(std::move(SettingsFor)), Kernels(std::move(KernelFiles)),
      Switched(std::move(Switched)) {
  for (const std::string &Each : llvm::concat<const std::string>(Kernels, Headers))
    ByName[path::filename(Each)].push_back(Each);
}

void Files::prepare() const {
  if (ByKernel)
    return;
  ByKernel.emplace();
  for (const std::string &File : Kernels)
    if (const auto Read = Disk->getBufferForFile(File)) {
      forEachProcedure((*Read)->getBuffer(), [&](llvm::StringRef Name) {
        if (std::vector<std::string> &Known = (*ByKernel)[Name];
            Known.empty() || Known.back() != File)
          Known.push_back(File);
      });
      for (const std::string &Macro : Switched)
        if ((*Read)->getBuffer().contains(Macro))
          Shared.insert(Macro);
    }
}

const std::set<std::string> &Files::sharedSwitches() const {
  prepare();
  return Shared;
}

llvm::ArrayRef<std::string> Files::defining(llvm::StringRef Name) const {
  prepare();
  const auto Found = ByKernel->find(Name);
  return Found == ByKernel->end() ? llvm::ArrayRef<std::string>() : llvm::ArrayRef(Found->second);
}

std::vector<llvm::StringRef> Files::names() const {
  prepare();
  return ByKernel ? std::vector<llvm::StringRef>(ByKernel->keys().begin(), ByKernel->keys().end())
                  : std::vector<llvm::StringRef>();
}

size_t Files::nearness(llvm::StringRef File, llvm::StringRef Host) const {
  constexpr size_t Configured = size_t{1} << 20;
  const auto Holds = [&](const std::string &Folder) { return File.starts_with(Folder + "/"); };
  const bool Beside = path::parent_path(File) == path::parent_path(Host);
  return (llvm::any_of(SettingsFor(Host).Folders, Holds) ? Configured : 0) +
         2 * sharedFolders(File, Host) + Beside;
}

std::vector<std::string> Files::named(llvm::StringRef Spelled, llvm::StringRef Host) const {
  std::string Path = path::convert_to_slash(Spelled, path::Style::windows);
  std::vector<std::string> Found;
  const auto Try = [&](const llvm::Twine &Candidate) {
    llvm::SmallString<256> Real;
    if (const auto Status = Disk->status(Candidate);
        Status && Status->isRegularFile() && !Disk->getRealPath(Candidate, Real))
      Found.emplace_back(Real);
    return !Found.empty();
  };
  if (llvm::any_of(SettingsFor(Host).Folders,
                   [&](const std::string &Folder) { return Try(Folder + "/" + Path); }) ||
      Try(path::parent_path(Host) + "/" + Path) ||
      (isKernelFile(Path) && path::is_absolute(Path) && Try(Path)))
    return Found;

  // The folder that the program runs in is not known, so the longest matching end decides.
  std::pair<size_t, size_t> Best;
  for (const std::string &Each : ByName.lookup(path::filename(Path))) {
    const auto Differs =
        std::mismatch(path::rbegin(Path), path::rend(Path), path::rbegin(Each), path::rend(Each));
    const std::pair<size_t, size_t> Score(std::distance(path::rbegin(Path), Differs.first),
                                          nearness(Each, Host));
    if (Score > Best)
      Found.clear();
    if (Score >= Best)
      Found.push_back(Each);
    Best = std::max(Best, Score);
  }
  llvm::StringRef Folder = path::parent_path(Host);
  for (int Up = 0; Up < MostFoldersUp && Found.empty(); ++Up)
    Try((Folder = path::parent_path(Folder)) + "/" + Path);
  return Found;
}

} // namespace cllint::kernels
