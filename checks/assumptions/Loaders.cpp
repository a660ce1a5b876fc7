#include "assumptions/Loaders.h"

#include "kernels/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cllint::assumptions {

std::optional<LoadedKernel> kernelLoadedWith(llvm::ArrayRef<llvm::StringRef> Strings) {
  const auto IsName = [](llvm::StringRef Text) {
    return !Text.empty() &&
           llvm::all_of(Text, [](char Each) { return llvm::isAlnum(Each) || Each == '_'; });
  };
  if (llvm::count_if(Strings, kernels::isKernelFile) != 1 || llvm::count_if(Strings, IsName) != 1)
    return std::nullopt;
  return LoadedKernel{
      static_cast<size_t>(llvm::find_if(Strings, kernels::isKernelFile) - Strings.begin()),
      static_cast<size_t>(llvm::find_if(Strings, IsName) - Strings.begin())};
}

} // namespace cllint::assumptions
