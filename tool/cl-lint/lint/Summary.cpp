#include "lint/Summary.h"

#include "common/Choices.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::tool {

std::string counted(size_t Count, llvm::StringRef Noun) {
  return std::to_string(Count) + " " + Noun.str() + (Count == 1 ? "" : "s");
}

std::pair<size_t, size_t> Summary::depth(opencl::Depth::Command Of) const {
  return {
      llvm::count_if(Depths, [&](const auto &Each) { return Each.Of == Of && Each.Loss.empty(); }),
      std::ranges::count(Depths, Of, &opencl::Depth::Of)};
}

std::vector<Identity> Summary::staleEntries() const {
  std::vector<Identity> Entries;
  for (auto Each = Stale.begin(); Each != Stale.end();) {
    const auto Next = std::find_if(Each + 1, Stale.end(), [&](const Identity &Other) {
      return Other.Check != UncheckedCode || Other != *Each;
    });
    Entries.push_back(*Each);
    if (Each->Check == UncheckedCode)
      Entries.back().Message = counted(Next - Each, "unchecked call") + " (" + Each->Code + ")";
    Each = Next;
  }
  return Entries;
}

std::string whyUnresolved(const opencl::KernelUse &Kernel) {
  return Kernel.Name.empty() ? "its name is not known" : "'" + Kernel.Name + "': " + Kernel.Why;
}

} // namespace cllint::tool
