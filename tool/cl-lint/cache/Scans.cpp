#include "cache/Scans.h"

namespace cllint::tool {

Scans::Scans(const Project &Of) : Stored(Of.Stored), Key(Stored.key(Of.Asked)) {
  if (const std::optional<Cache::Entry> Found = Stored.load(Key, *llvm::vfs::getRealFileSystem()))
    if (auto Unpacked = Stored.unpack<decltype(Known)>(Found->Result))
      Known = std::move(*Unpacked);
}

Scan Scans::scan(llvm::StringRef Text, uint64_t Hash) {
  if (const auto Found = Known.find(Hash); Found != Known.end())
    if (std::optional<Scan> Old = Stored.unpack<Scan>(Found->second))
      return std::move(*Old);
  HasNew = true;
  return scanText(Text);
}

void Scans::store(llvm::ArrayRef<SourceFile> Files) const {
  if (!HasNew || !Stored.isOn())
    return;
  std::map<uint64_t, ir::Blob> All;
  for (const SourceFile &Each : Files)
    if (const auto Found = Known.find(Each.Hash); Each.Hash)
      All[Each.Hash] = Found != Known.end() ? Found->second : Stored.pack(Each.Text);
  Stored.store(Key, {{}, Stored.pack(All)});
}

} // namespace cllint::tool
