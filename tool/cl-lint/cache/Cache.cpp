#include "cache/Cache.h"

#include "system/VirtualFolders.h"
#include "clang/Basic/Version.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"
#include <sys/time.h>

namespace cllint::tool {
namespace {

namespace fs = llvm::sys::fs;

constexpr llvm::StringRef Prefix = "cl-lint-";
/// An entry, or the temporary file that a killed writer leaves. The folder may hold anything else.
constexpr llvm::StringRef OwnName = R"(^cl-lint-[0-9a-f]{32}(\.[0-9a-f]{8})?$)";
constexpr size_t ChecksumSize = 32;
constexpr std::chrono::days LongestUnused{30};

std::string checksum(llvm::StringRef Bytes) {
  const llvm::XXH128_hash_t Hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Bytes));
  return llvm::utohexstr(Hash.high64, true, ChecksumSize / 2) +
         llvm::utohexstr(Hash.low64, true, ChecksumSize / 2);
}

/// The linker's ID of this program, which is far quicker to read than all its bytes.
std::string identify(const llvm::MemoryBuffer &Program) {
  const auto Object =
      llvm::expectedToOptional(llvm::object::ObjectFile::createELFObjectFile(Program));
  const llvm::object::BuildIDRef Id =
      Object ? llvm::object::getBuildID(Object->get()) : llvm::object::BuildIDRef();
  return Id.empty() ? checksum(Program.getBuffer()) : llvm::toHex(Id);
}

} // namespace

llvm::Expected<Cache> Cache::open(const Options &Given, llvm::StringRef Root) {
  Cache New;
  New.Root = Root;
  New.MostBytes = uint64_t{Given.CacheMiB} << 20;
  llvm::SmallString<256> Folder(Given.CacheFolder);
  if (Folder.empty() && llvm::sys::path::cache_directory(Folder))
    Folder += "/cl-lint";
  if (Given.NoCache)
    return New;
  const auto Program = llvm::MemoryBuffer::getFile("/proc/self/exe", false, false);
  std::error_code Error = Program ? fs::create_directories(Folder) : Program.getError();
  if (!Error && !fs::is_directory(Folder))
    Error = std::make_error_code(std::errc::not_a_directory);
  if (Error && (!Given.CacheFolder.empty() || Given.Shard))
    return failure("cannot use '" + Folder + "' for the cache: " + Error.message());
  if (!Error) {
    New.Folder = Folder.str();
    New.Build = identify(**Program) + clang::getClangFullVersion();
  }
  return New;
}

std::string Cache::nameFor(llvm::StringRef Request) { return Prefix.str() + checksum(Request); }

bool Cache::holds(const Input &Old, llvm::vfs::FileSystem &Disk) {
  // What the virtual folders hold depends on the file that asks.
  if (llvm::StringRef(Old.Path).starts_with(folders::Root))
    return answer(Old.Asked, Old.Path, Disk, Root) == Old.Answer;
  const auto [Known, IsNew] = Answers.at(Old.Asked).try_emplace(Old.Path);
  if (IsNew)
    Known->second = answer(Old.Asked, Old.Path, Disk, Root);
  return Known->second == Old.Answer;
}

std::optional<Cache::Entry> Cache::load(llvm::StringRef Key, llvm::vfs::FileSystem &Disk) {
  const std::string Path = Folder + "/" + Key.str();
  if (!isOn() || !fs::is_regular_file(Path))
    return std::nullopt;
  const auto File = llvm::MemoryBuffer::getFile(Path, false, false, /*IsVolatile=*/true);
  const llvm::StringRef Bytes = File ? (*File)->getBuffer() : "", Body = Bytes.substr(ChecksumSize);
  if (Bytes.take_front(ChecksumSize) != checksum(Key.str() + checksum(Body)))
    return std::nullopt;
  std::optional<Entry> Found = deserialize<Entry>(Body, Root);
  if (!Found || !llvm::all_of(Found->Inputs, [&](const Input &Each) { return holds(Each, Disk); }))
    return std::nullopt;
  // Pruning goes by the time of the last use, which few file systems keep by themselves.
  utimes(Path.c_str(), nullptr);
  return Found;
}

bool Cache::store(llvm::StringRef Key, Entry New) const {
  if (!isOn())
    return false;
  llvm::sort(New.Inputs);
  New.Inputs.erase(llvm::unique(New.Inputs), New.Inputs.end());
  const std::string Body = serialize(New, Root), Path = Folder + "/" + Key.str();
  llvm::SmallString<256> Temporary;
  int Descriptor = -1;
  if (fs::createUniqueFile(Path + ".%%%%%%%%", Descriptor, Temporary))
    return false;
  llvm::raw_fd_ostream Out(Descriptor, true);
  Out << checksum(Key.str() + checksum(Body)) << Body;
  Out.close();
  const bool Stored = !Out.has_error() && !fs::rename(Temporary, Path);
  Out.clear_error();
  if (!Stored)
    std::ignore = fs::remove(Temporary);
  return Stored;
}

void Cache::demote(llvm::StringRef Key) const {
  const timeval Then{llvm::sys::toTimeT(std::chrono::system_clock::now() - LongestUnused / 2), 0};
  utimes((Folder + "/" + Key.str()).c_str(), std::array{Then, Then}.data());
}

void Cache::prune() const {
  if (!isOn())
    return;
  const llvm::Regex Own(OwnName);
  std::vector<std::tuple<llvm::sys::TimePoint<>, std::string, uint64_t>> Entries;
  uint64_t Bytes = 0;
  std::error_code Error;
  for (fs::directory_iterator At(Folder, Error, /*follow_symlinks=*/false), End;
       !Error && At != End; At.increment(Error))
    if (const auto Status = At->status(); Status && fs::is_regular_file(*Status) &&
                                          Own.match(llvm::sys::path::filename(At->path()))) {
      Entries.emplace_back(Status->getLastModificationTime(), At->path(), Status->getSize());
      Bytes += Status->getSize();
    }
  uint64_t Most = MostBytes ? MostBytes : UINT64_MAX;
  if (const llvm::ErrorOr<fs::space_info> Space = fs::disk_space(Folder))
    Most = std::min(Most, (Bytes + Space->available) / 4 * 3);
  llvm::sort(Entries);
  for (const auto &[Used, Path, Size] : Entries)
    if ((Bytes > Most || Used < std::chrono::system_clock::now() - LongestUnused) &&
        !fs::remove(Path))
      Bytes -= Size;
}

} // namespace cllint::tool
