#include "input/ScanCache.h"

namespace cllint::tool {

Scans::Scans(const Project &Of) : Stored(Of.Stored), Key(Stored.key(Of.Asked)) {
  if (const std::optional<Cache::Entry> Found = Stored.load(Key, *llvm::vfs::getRealFileSystem()))
    if (auto Unpacked = Stored.unpack<decltype(Known)>(Found->Result))
      Known = std::move(*Unpacked);
}

Scan Scans::scan(llvm::StringRef Text, uint64_t Hash, llvm::ArrayRef<Name> CallingMacros) {
  for (const Name Each : CallingMacros)
    Hash = Hash * 31 + Each;
  const auto Found = Known.find(Hash);
  std::optional<Scan> Old =
      Found == Known.end() ? std::nullopt : Stored.unpack<Scan>(Found->second);
  Scan Result = Old ? std::move(*Old) : scanText(Text, CallingMacros);
  if (Stored.isOn()) {
    Blob Packed = Old ? Found->second : Stored.pack(Result);
    const std::scoped_lock Alone(Lock);
    Used[Hash] = std::move(Packed);
    HasNew |= !Old;
  }
  return Result;
}

void Scans::store() const {
  if (HasNew)
    Stored.store(Key, {{}, Stored.pack(Used)});
}

} // namespace cllint::tool
