// Results that outlive a run. An entry's name is a hash of what was asked for; it holds what the
// work read besides, and is used only if all of that is as it was. Paths count from the project's
// root.
#pragma once

#include "cache/Inputs.h"
#include "options/Options.h"
#include "support/Archive.h"
#include "llvm/ADT/StringMap.h"

namespace cllint::tool {

class Cache {
public:
  struct Entry {
    std::vector<Input> Inputs;
    Blob Result;
  };

  /// Fails only for a folder that the user has asked for; without one, the cache is then off.
  static llvm::Expected<Cache> open(const Options &Given, llvm::StringRef Root);

  bool isOn() const { return !Folder.empty(); }

  template <typename... Parts> std::string key(const Parts &...Of) const {
    Writer Out(Root);
    Out(Build, Of...);
    return nameFor(Out.Bytes);
  }
  template <typename T> Blob pack(const T &Value) const { return {serialize(Value, Root)}; }
  template <typename T> std::optional<T> unpack(const Blob &Packed) const {
    return deserialize<T>(Packed.Bytes, Root);
  }

  /// Nothing if the entry is missing, damaged or out of date.
  std::optional<Entry> load(llvm::StringRef Key, llvm::vfs::FileSystem &Disk);
  /// Readers see the whole entry or none of it. False if it could not be written.
  bool store(llvm::StringRef Key, Entry New) const;
  /// Makes an entry one of the first to be removed, until it is used.
  void demote(llvm::StringRef Key) const;
  /// Removes the entries that were used longest ago, until the rest fit the limit.
  void prune() const;

private:
  static std::string nameFor(llvm::StringRef Request);
  bool holds(const Input &Old, llvm::vfs::FileSystem &Disk);

  std::string Folder, Root;
  /// Tells this program, and the Clang that it runs with, from any other.
  std::string Build;
  uint64_t MostBytes = 0;
  /// By question and path, what the disk has said in this run.
  std::array<llvm::StringMap<uint64_t>, Input::Listing + 1> Answers;
};

void fields(auto &Each, Cache::Entry &E) { Each(E.Inputs, E.Result); }

} // namespace cllint::tool
