#include "input/Revision.h"

#include "common/Errors.h"
#include "common/Paths.h"
#include "system/Git.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include <set>

namespace cllint::tool {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;

bool isCheckout(StringRef Folder) { return fs::exists(Folder + "/.git"); }

/// The commit's ID, or nothing if git has none of that name.
llvm::Expected<std::string> findCommit(StringRef Root, StringRef Name) {
  llvm::Expected<std::string> Commit = git(
      Root, {"rev-parse", "--verify", "--quiet", "--end-of-options", (Name + "^{commit}").str()});
  if (Commit)
    return StringRef(*Commit).trim().str();
  const std::string Cause = toString(Commit.takeError());
  return Cause.empty() ? llvm::Expected<std::string>("") : failure(Cause);
}

class RevisionReader {
public:
  Revision Old;
  std::set<std::string> Visited;

  llvm::Error readCheckout(const std::string &Root, StringRef Commit) {
    Visited.insert(Root);
    std::set<std::string> Suspects;
    std::string Tree;
    if (llvm::Error Failed = listSuspects(Root, Commit, Suspects))
      return Failed;
    if (llvm::Error Failed = git(Root, {"ls-tree", "-r", "-z", Commit}).moveInto(Tree))
      return Failed;
    std::vector<Blob> Wanted;
    for (const StringRef Line : llvm::split(Tree, '\0')) {
      // "MODE TYPE ID", a tab, and the path.
      const auto [Entry, Name] = Line.split('\t');
      const Blob Each{(Root + "/" + Name).str(), Entry.rsplit(' ').second, Entry.starts_with("12")};
      if (Entry.starts_with("16")) {
        Suspects.erase(Each.Path);
        if (llvm::Error Failed = readSubmodule(Each.Path, Each.Id))
          return Failed;
        continue;
      }
      if (Entry.starts_with("10"))
        Old.Files.insert(Each.Path);
      if (Suspects.erase(Each.Path))
        Wanted.push_back(Each);
    }
    for (const std::string &New : Suspects)
      if (fs::get_file_type(New, /*Follow=*/false) != fs::file_type::directory_file)
        Old.Changes.remove(New);
    return readBlobs(Root, Wanted);
  }

private:
  struct Blob {
    std::string Path;
    StringRef Id;
    bool IsLink;
  };

  /// The paths that may differ from the commit's.
  static llvm::Error listSuspects(const std::string &Root, StringRef Commit,
                                  std::set<std::string> &Into) {
    std::string Changed, Known;
    if (llvm::Error Failed = git(Root, {"diff-index", "--name-only", "-z", "--no-renames",
                                        "--ignore-submodules", Commit, "--"})
                                 .moveInto(Changed))
      return Failed;
    if (llvm::Error Failed =
            git(Root, {"ls-files", "-z", "-v", "--cached", "--others", "--exclude-standard"})
                .moveInto(Known))
      return Failed;
    for (const StringRef Name : llvm::split(Changed, '\0'))
      if (!Name.empty())
        Into.insert((Root + "/" + Name).str());
    // Any tag but H is for a file that git does not track, or has been told not to look at.
    for (const StringRef Line : llvm::split(Known, '\0'))
      if (const std::string Path = (Root + "/" + Line.substr(2).rtrim('/')).str();
          !Line.empty() && !Line.starts_with("H") && (!Line.starts_with("S") || fs::exists(Path)))
        Into.insert(Path);
    return llvm::Error::success();
  }

  llvm::Error readSubmodule(const std::string &Folder, StringRef Commit) {
    if (!isCheckout(Folder) || fs::is_symlink_file(Folder))
      return llvm::Error::success();
    llvm::Expected<std::string> Found = findCommit(Folder, Commit);
    if (!Found)
      return Found.takeError();
    if (!Found->empty())
      return readCheckout(Folder, *Found);
    Visited.insert(Folder);
    Old.Unfetched.push_back(Folder);
    return llvm::Error::success();
  }

  llvm::Error readBlobs(StringRef Root, llvm::ArrayRef<Blob> Wanted) {
    std::string Ids, Contents;
    for (const Blob &Each : Wanted)
      Ids += (Each.Id + "\n").str();
    if (llvm::Error Failed =
            git(Root, {"cat-file", "--batch=%(objectsize)"}, Ids).moveInto(Contents))
      return Failed;
    StringRef Rest = Contents;
    for (const Blob &Each : Wanted) {
      size_t Size = 0;
      if (Rest.consumeInteger(10, Size) || !Rest.consume_front("\n"))
        return failure("git lacks the contents of '" + Each.Path + "'");
      const StringRef Bytes = std::exchange(Rest, Rest.substr(Size + 1)).take_front(Size);
      if (Each.IsLink)
        Old.Changes.link(Each.Path, Bytes);
      else if (!holds(Each.Path, Bytes))
        Old.Changes.write(Each.Path, Bytes);
    }
    return llvm::Error::success();
  }

  /// Git lists a file whose time alone has changed.
  static bool holds(const std::string &Path, StringRef Bytes) {
    if (fs::get_file_type(Path, /*Follow=*/false) != fs::file_type::regular_file)
      return false;
    const auto Now = llvm::MemoryBuffer::getFile(Path);
    return Now && (*Now)->getBuffer() == Bytes;
  }
};

llvm::Expected<Revision> readAll(llvm::ArrayRef<std::string> Roots, StringRef Name) {
  if (!isCheckout(Roots.front()))
    return failure("'" + Roots.front() + "' is not in a git repository");
  RevisionReader All;
  // A checkout sorts before its submodules.
  for (const std::string &Root : std::set(Roots.begin(), Roots.end())) {
    if (!isCheckout(Root) || All.Visited.contains(Root))
      continue;
    llvm::Expected<std::string> Commit = findCommit(Root, Name);
    if (!Commit)
      return Commit.takeError();
    if (Commit->empty())
      return failure("git has no such revision" +
                     (Root == Roots.front() ? "" : " in '" + displayPath(Root) + "'") +
                     "; a shallow clone may have to fetch it");
    if (llvm::Error Failed = All.readCheckout(Root, *Commit))
      return Failed;
  }
  return std::move(All.Old);
}

} // namespace

llvm::Expected<Revision> Revision::read(llvm::ArrayRef<std::string> Roots, StringRef Name) {
  llvm::Expected<Revision> Old = readAll(Roots, Name);
  if (!Old)
    return failure("cannot compare with '" + Name + "': " + toString(Old.takeError()));
  return Old;
}

} // namespace cllint::tool
